#include "app/run_option.hpp"

#include "app/user_program.hpp"
#include "core/formats/benchmark_text.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

constexpr std::string_view fileGap = "file";

/// Null if there is none. A program's names match only as they are written.
const Parameter* parameterCalled(std::string_view name, const TargetKind& kind)
{
    const auto found = std::ranges::find(kind.parameters, name, &Parameter::name);
    return found == kind.parameters.end() ? nullptr : &*found;
}

tl::unexpected<Error> lackOfValues(const std::string& gap)
{
    return fail(fmt::format("{{{0}}} has no values; list them with --sweep {0}=V1,V2, or write {{{{{0}}}}} "
                            "if the braces are your program's",
                            gap),
                "--run");
}

/// A parameter that the command uses.
struct ProgramParameter {
    Parameter parameter;
    ParameterValue current{};
    bool isTargets = false;
    /// How the user typed a value, by its plain text. "1.50" and "007" reach the program as they are.
    std::map<std::string, std::string> spellings{};

    std::string textOf(const Setting& setting) const
    {
        const std::string plain = valueOf(parameter, setting).text();
        const auto typed = spellings.find(plain);
        return typed == spellings.end() ? plain : typed->second;
    }
};

class RunOptionReader {
public:
    RunOptionReader(const Run& run, BenchmarkCommand command, std::vector<TypedValues> typed)
        : m_run(run), m_command(std::move(command)), m_typed(std::move(typed))
    {
    }

    Result<ProgramSweep> read(double seconds)
    {
        for (const std::string& gap : gaps()) {
            if (const auto added = addGap(gap); !added)
                return fail(added.error());
        }
        if (m_used.empty())
            return fail(
                "the command needs a {NAME} for each parameter, as in './bench {depth} {limit} {file}'",
                "--run");
        if (m_run.scenes.size() > 1 && (!m_command.uses(std::string(fileGap)) || hasValues(fileGap)))
            return fail("with several scenes, the command needs {file}, which becomes the file of each",
                        "--run");
        return checkAllAreUsed().and_then([&] { return sweepOf(seconds); });
    }

private:
    const TypedValues* listOf(std::string_view name) const
    {
        const auto found = std::ranges::find(m_typed, name, &TypedValues::name);
        return found == m_typed.end() ? nullptr : &*found;
    }

    const Assignment* assignmentOf(std::string_view name) const
    {
        const auto& all = m_run.request.overrides.parameters;
        const auto last = std::ranges::find(all.rbegin(), all.rend(), name, &Assignment::name);
        return last == all.rend() ? nullptr : &*last;
    }

    bool hasValues(std::string_view name) const { return listOf(name) || assignmentOf(name); }

    const Parameter* targetsParameter(std::string_view name) const
    {
        return m_run.scene ? parameterCalled(name, kindOf(m_run.scene->grid)) : nullptr;
    }

    const ProgramParameter* used(std::string_view name) const
    {
        const auto found =
            std::ranges::find(m_used, name, [](const ProgramParameter& own) { return own.parameter.name; });
        return found == m_used.end() ? nullptr : &*found;
    }

    /// What stands between braces. Those with lists come first, so that the lists give the order of the axes.
    std::vector<std::string> gaps() const
    {
        std::vector<std::string> names;
        std::ranges::transform(m_typed, std::back_inserter(names), &TypedValues::name);
        std::ranges::transform(m_run.request.overrides.parameters, std::back_inserter(names),
                               &Assignment::name);
        names.insert(names.end(), {"depth", "limit", std::string(fileGap)});
        std::erase_if(names, [&](const std::string& name) { return !m_command.uses(name); });
        std::ranges::move(m_command.gaps(), std::back_inserter(names));
        return names;
    }

    Result<> addGap(const std::string& gap)
    {
        if (gap == fileGap && !hasValues(gap))
            return m_run.scene ? Result<>() : fail("the command has {file}, but no FILE is given", "--run");
        const std::string name =
            hasValues(gap) ? gap : std::string(parameterBehind("--" + gap).value_or(gap));
        m_namesByGap[gap] = name;
        if (used(name))
            return {};
        if (const Parameter* parameter = targetsParameter(name)) {
            m_used.push_back({*parameter, valueOf(*parameter, m_run.scene->grid.setting), true});
            return {};
        }
        return (hasValues(name) ? ownParameter(name) : treeParameter(name, gap))
            .map([&](ProgramParameter own) { m_used.push_back(std::move(own)); });
    }

    /// {depth} and {limit} have the usual values of a tree, even with no scene.
    static Result<ProgramParameter> treeParameter(const std::string& name, const std::string& gap)
    {
        const Parameter* parameter = parameterCalled(name, kindOf({}));
        if (!parameter || parameter->sweep.empty())
            return lackOfValues(gap);
        return ProgramParameter{*parameter, parameter->sweep.front()};
    }

    Result<ProgramParameter> ownParameter(const std::string& name) const
    {
        ProgramParameter own{{.name = name, .label = name, .noun = name}};
        const auto valueOfText = [&](const std::string& text) {
            return parseValue(own.parameter, text).value();
        };
        const TypedValues* listed = listOf(name);
        const TypedValues list = listed ? *listed : TypedValues();
        for (const std::string& text : list.texts) {
            const std::string& first =
                own.spellings.try_emplace(valueOfText(text).text(), text).first->second;
            if (first != text)
                return fail(fmt::format("{} and {} are the same number", inQuotes(first), inQuotes(text)),
                            placeOf(list.option, own.parameter));
        }
        const Assignment* assignment = assignmentOf(name);
        const std::string& current = assignment ? assignment->text : list.texts.at(0);
        own.current = own.parameter.initial = valueOfText(current);
        own.spellings.try_emplace(own.current.text(), current);
        return own;
    }

    /// A single value for a parameter of the target needs no gap, since it decides the counts.
    Result<> checkAllAreUsed() const
    {
        const auto refuse = [](const std::string& name, const std::string& option) {
            return fail(fmt::format("the command of --run has no {}, so its value would make no difference",
                                    inQuotes('{' + name + '}')),
                        option);
        };
        for (const TypedValues& list : m_typed) {
            if (!used(list.name) && (list.texts.size() > 1 || !targetsParameter(list.name)))
                return refuse(list.name, list.option);
        }
        for (const Assignment& assignment : m_run.request.overrides.parameters) {
            if (!used(assignment.name) && !targetsParameter(assignment.name))
                return refuse(assignment.name, assignment.option);
        }
        return {};
    }

    /// The tuner finds lengths to try only where it sweeps the scene's target itself.
    Result<> checkLengthsHaveValues() const
    {
        for (const ProgramParameter& own : m_used) {
            if (own.parameter.scale == Parameter::Scale::Length && !hasValues(own.parameter.name))
                return lackOfValues(own.parameter.name);
        }
        return {};
    }

    /// The target's other parameters stay as they are in the scene, so that its counts can be given.
    void takeTargetsParameters(ProgramSweep& sweep) const
    {
        sweep.program.parameters = kindOf(m_run.scene->grid).parameters;
        sweep.program.current = settingOf(m_run.scene->grid);
        for (const Parameter& parameter : sweep.program.parameters) {
            if (parameter.isSwept() && !used(parameter.name) && !listOf(parameter.name))
                sweep.listed.push_back({parameter.name, {valueOf(parameter, sweep.program.current)}});
        }
    }

    Result<ProgramSweep> sweepOf(double seconds) const
    {
        ProgramSweep sweep;
        sweep.program.run = runnerOf(seconds);
        for (const ProgramParameter& own : m_used) {
            sweep.program.parameters.push_back(own.parameter);
            sweep.program.current.set(own.parameter.name, own.current);
            if (!own.isTargets && !sweep.ownName)
                sweep.ownName = own.parameter.name;
        }
        if (!sweep.ownName)
            takeTargetsParameters(sweep);
        else if (const auto checked = checkLengthsHaveValues(); !checked)
            return fail(checked.error());
        for (Parameter& parameter : sweep.program.parameters) {
            // The program takes it as an argument, so its code need not change.
            parameter.changesCode = parameter.changesCode && !used(parameter.name);
            if (!listOf(parameter.name))
                continue;
            auto values = checkValues(parameter, *listOf(parameter.name));
            if (!values)
                return fail(values.error());
            sweep.listed.push_back(std::move(*values));
        }
        return sweep;
    }

    decltype(UserProgram::run) runnerOf(double seconds) const
    {
        std::map<std::string, ProgramParameter> byGap;
        for (const auto& [gap, name] : m_namesByGap)
            byGap.emplace(gap, *used(name));
        return [byGap, command = m_command, seconds](const Setting& setting, const std::string& file) {
            std::map<std::string, std::string> values{{std::string(fileGap), file}};
            for (const auto& [gap, parameter] : byGap)
                values[gap] = parameter.textOf(setting);
            return costOfProgram(command.wordsFor(values), seconds);
        };
    }

    const Run& m_run;
    BenchmarkCommand m_command;
    std::vector<TypedValues> m_typed;
    std::vector<ProgramParameter> m_used;
    std::map<std::string, std::string> m_namesByGap;
};

} // namespace

Result<ProgramSweep> readRunOption(const Run& run, std::vector<TypedValues> typed, double seconds)
{
    auto command = BenchmarkCommand::parse(run.options.at("--run"));
    if (!command)
        return fail(command.error().cause, "--run");
    return RunOptionReader(run, std::move(*command), std::move(typed)).read(seconds);
}

} // namespace gridtune::app
