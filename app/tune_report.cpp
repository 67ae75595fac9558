#include "app/tune_report.hpp"

#include "app/drop_in_option.hpp"
#include "app/text_layout.hpp"
#include "app/tune_scenes.hpp"
#include "app/tune_table.hpp"
#include "core/formats/parameter_text.hpp"
#include "core/replay/language.hpp"
#include "core/tuning/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gridtune::app {
namespace {

constexpr std::size_t optionIndent = 7;

std::string subjectText(const Sweep& sweep)
{
    if (sweep.unit == Unit::Reported)
        return fmt::format("Implementation: your program\nCosts:          {}\n", sourceOf(sweep));
    return fmt::format("Implementation: {}\nCosts:          {}; the {} of {}\n",
                       sweep.code ? sweep.code->name : sweep.target->title, sourceOf(sweep),
                       sweep.options.objective == Objective::Mean ? "mean" : "95th percentile",
                       framesOf(sweep));
}

/// "max_depth to 5 and cell_limit to 64", of those that differ from the current setting.
std::string changesText(const Tuning& tuning, const TuningOption& option)
{
    std::vector<std::string> changes;
    for (const Parameter& parameter : tuning.sweep.parameters) {
        const ParameterValue& value = valueOf(parameter, option.choice.setting);
        const bool isSaidInWords = option.kind == OptionKind::Upkeep && parameter.name == upkeepName;
        if (!isSaidInWords && value != valueOf(parameter, tuning.recommendation.current.setting))
            changes.push_back(fmt::format("{} to {}", parameter.name, value.text()));
    }
    return fmt::format("{}", fmt::join(changes, " and "));
}

/// What to do in the game.
std::string instructionOf(const Tuning& tuning, const TuningOption& option)
{
    if (option.kind == OptionKind::Target)
        return fmt::format("Use this in place of yours. {}", kindOf(option.choice).description);
    if (option.kind == OptionKind::DropIn)
        return fmt::format("Use this file in place of {}, and {}.", subjectOf(tuning.sweep),
                           updatesInPlace(option.choice.setting) ? "move only what moved"
                                                                 : "clear and fill it in each frame");
    const std::string changes = changesText(tuning, option);
    if (option.kind == OptionKind::Setting)
        return fmt::format("Set {}.", changes);
    return fmt::format("{}{}.",
                       updatesInPlace(option.choice.setting)
                           ? "Keep the structure between frames, and update only what appeared, moved or left"
                           : "Clear the structure and insert every object in each frame",
                       changes.empty() ? "" : ". Set " + changes);
}

DropIn dropInOf(const TimedCode& code, const TargetChoice& choice)
{
    return findDropIn(code.language, choice.target, code.dimensions).value();
}

/// It is on one line, however long, so that it can be copied.
std::string exportLine(const TimedCode& code, const TargetChoice& choice, const Request& request,
                       std::size_t indent)
{
    return fmt::format("{:{}}{}\n", "", indent,
                       exportCommandFor(request, *dropInOf(code, choice).language, choice));
}

std::string howToApply(const Tuning& tuning, const TuningOption& option, const Request& request)
{
    std::string text = paragraph(instructionOf(tuning, option), optionIndent);
    const double now = tuning.recommendation.current.cost;
    // The table of the scenes has the costs of the recommended setting.
    if (option.kind != OptionKind::Setting)
        text += sceneCostLines(tuning.sweep, option, optionIndent);
    if (tuning.sweep.code && !tuning.sweep.isJoint() && now > nearBestRatio * option.cost)
        text += paragraph(fmt::format("It saves {} a frame.", millisecondsText(now - option.cost, true)),
                          optionIndent);
    if (option.misses.missed > 0)
        text += paragraph(fmt::format("It misses {}.", missesText(option.misses)), optionIndent);
    if (option.kind == OptionKind::DropIn)
        text += exportLine(*tuning.sweep.code, option.choice, request, optionIndent);
    else if (tuning.sweep.unit != Unit::Reported)
        text +=
            fmt::format("{:{}}In gridtune: {}\n", "", optionIndent,
                        tuning.sweep.code ? optionsFor(option.choice.setting)
                                          : optionsFor(option.choice, tuning.recommendation.current.setting));
    return text;
}

TextRow currentRow(const Tuning& tuning)
{
    const Sweep& sweep = tuning.sweep;
    const SweepRow& current = tuning.recommendation.current;
    const std::string setting = settingText(sweep.parameters, current.setting);
    return {"Now", setting.empty() ? "no parameters" : setting,
            current.works() ? costText(sweep, current.cost) : "no result"};
}

TextRow optionRow(const Tuning& tuning, const TuningOption& option, std::size_t rank)
{
    std::string title = titleOf(tuning, option);
    if (option.kind == OptionKind::Target || option.kind == OptionKind::DropIn) {
        const std::string setting = settingText(kindOf(option.choice).parameters, option.choice.setting);
        title += setting.empty() ? "" : ", " + setting;
    }
    const std::string gain = gainText(tuning, option.cost);
    return {fmt::format("{}.", rank), title, costText(tuning.sweep, option.cost),
            gain.empty() ? "" : gain + " as fast"};
}

std::string optionsText(const Tuning& tuning, const Request& request)
{
    const auto& [sweep, recommendation] = tuning;
    const std::vector<TuningOption>& options = recommendation.options;
    std::vector<TextRow> rows{currentRow(tuning)};
    for (const TuningOption& option : options)
        rows.push_back(optionRow(tuning, option, rows.size()));
    const std::vector<std::string> lines = alignedLines(rows, 2, 2);

    std::string text = fmt::format("  {}\n", lines.front());
    if (!recommendation.current.works())
        text += paragraph(recommendation.current.problem, optionIndent);
    for (std::size_t i = 0; i < options.size(); ++i)
        text += fmt::format("\n  {}\n{}", lines[i + 1], howToApply(tuning, options[i], request));
    return text;
}

/// The least cost of the code that was tuned, and the upkeep if that is not the present one.
std::string bestCostText(const Tuning& tuning)
{
    const SweepRow& best = tuning.recommendation.recommended;
    for (const TuningOption& option : tuning.recommendation.alternatives) {
        if (option.kind == OptionKind::Upkeep && option.cost < best.cost &&
            option.misses.missed <= best.misses().missed)
            return fmt::format("{}, with {}={}", costText(tuning.sweep, option.cost), upkeepName,
                               updatesInPlace(option.choice.setting) ? updateWord : rebuildWord);
    }
    return costText(tuning.sweep, best.cost);
}

/// The code beside the drop-ins of its language. Empty if there are none.
std::string dropInsText(const Tuning& tuning, const Request& request)
{
    const auto& [sweep, recommendation] = tuning;
    std::vector<TuningOption> dropIns = recommendation.alternatives;
    std::erase_if(dropIns, [](const TuningOption& option) { return option.kind != OptionKind::DropIn; });
    if (dropIns.empty())
        return {};
    const TimedCode& code = *sweep.code;
    const auto nameOf = [&](const TuningOption& option) {
        return sourceOf(dropInOf(code, option.choice), code.dimensions).name;
    };
    std::string costs =
        fmt::format("{} at its best: {}", code.dropIn ? "This drop-in" : "Your code", bestCostText(tuning));
    for (const TuningOption& option : dropIns)
        costs += fmt::format("; {}: {}", nameOf(option), costText(sweep, option.cost));
    // An option has its command beside it.
    if (code.dropIn ||
        std::ranges::count(recommendation.options, OptionKind::DropIn, &TuningOption::kind) > 0)
        return '\n' + paragraph(costs + '.');
    return '\n' + paragraph(costs + '.') + paragraph(fmt::format("To write {}:", nameOf(dropIns.front()))) +
           exportLine(code, dropIns.front().choice, request, 2);
}

/// Empty unless a drop-in was tuned and is not being written.
std::string exportHint(const Tuning& tuning, const Request& request)
{
    const std::optional<TimedCode>& code = tuning.sweep.code;
    if (!code || !code->dropIn || !request.output.empty())
        return {};
    const TargetChoice choice{std::string(code->dropIn->target->name),
                              tuning.recommendation.recommended.setting};
    return '\n' + paragraph(fmt::format("To write {} at the recommended setting:", code->name)) +
           exportLine(*code, choice, request, 2);
}

std::string runtimeOf(const TuningOption& best)
{
    if (best.measured)
        return "timed here";
    return kindOf(best.choice).runtime == Runtime::JavaScript ? "for Node.js" : "for C++";
}

/// Empty unless the costs are estimates.
std::string adapterHint(const Sweep& sweep)
{
    if (sweep.unit != Unit::Relative)
        return {};
    const BuiltInAdapter* builtIn = findBuiltInAdapter(sweep.target->name);
    return '\n' +
           paragraph(
               builtIn ? fmt::format(
                             "With --adapter {}, run in your game's folder, gridtune times the real library.",
                             builtIn->name)
                       : "With --adapter FILE, gridtune times your own code in place of this model.");
}

} // namespace

std::string tuningText(const Tuning& tuning, const Request& request)
{
    std::string text = subjectText(tuning.sweep) + '\n' + paragraph(headlineOf(tuning));
    for (const std::string& note : notesOn(tuning))
        text += paragraph(note);
    return text + '\n' + optionsText(tuning, request) + scenesTable(tuning) + dropInsText(tuning, request) +
           settingsTable(tuning) + adapterHint(tuning.sweep) + exportHint(tuning, request);
}

std::string targetMenuText(std::span<const TuningOption> bestOfEach, std::size_t sceneCount)
{
    std::vector<TextRow> rows{
        {"--target", "Its best setting", sceneCount > 1 ? "A frame of the costliest scene" : "A frame"}};
    for (const TuningOption& best : bestOfEach) {
        const TargetKind& kind = kindOf(best.choice);
        const std::string setting = settingText(kind.parameters, best.choice.setting);
        rows.push_back({std::string(kind.name), setting.empty() ? "nothing to set" : setting,
                        fmt::format("{} {}", millisecondsText(best.cost, best.measured), runtimeOf(best))});
    }
    const std::vector<std::string> lines = alignedLines(rows, 3);

    std::string text = paragraph("Which implementation does your game use? The best setting for one can make "
                                 "another several times slower.") +
                       fmt::format("\n  {}\n", lines.front());
    for (std::size_t i = 0; i < bestOfEach.size(); ++i) {
        const TuningOption& best = bestOfEach[i];
        std::string about(kindOf(best.choice).description);
        if (best.misses.missed > 0)
            about += fmt::format(" It misses {}.", missesText(best.misses));
        text += fmt::format("\n  {}\n{}", lines[i + 1], paragraph(about, 6));
    }
    return text + '\n' +
           paragraph("Run this again with --target NAME for a recommendation. If yours is none of these, "
                     "--adapter FILE times and checks your own code, and --run times a whole program. "
                     "If you have none yet, --drop-in LANGUAGE tunes one that you can copy.");
}

} // namespace gridtune::app
