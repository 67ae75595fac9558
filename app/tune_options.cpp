#include "app/tune_options.hpp"

#include "app/run_option.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

constexpr double defaultTimeout = 60;
constexpr double aDay = 86'400;

Result<double> numberBetween(std::string_view text, double min, double max)
{
    return parseAmount(text).and_then([&](double value) -> Result<double> {
        if (value < min || value > max)
            return fail(
                fmt::format("{} is not between {} and {}", inQuotes(text), numberText(min), numberText(max)));
        return value;
    });
}

Result<> readProgram(const Run& run, std::vector<TypedValues> typed, double timeout, TuneRequest& request)
{
    auto sweep = readRunOption(run, std::move(typed), timeout);
    if (!sweep)
        return fail(sweep.error());
    if (sweep->ownName && !run.output.path().empty())
        return fail(fmt::format("a config holds a scene's world and its target's parameters, and {} is your "
                                "program's own; use --json for the result",
                                inQuotes(*sweep->ownName)),
                    "-o");
    request.program = std::move(sweep->program);
    request.options.listed = std::move(sweep->listed);
    return {};
}

Result<> readTargetSweep(const Run& run, std::span<const TypedValues> typed, TuneRequest& request)
{
    const TargetKind& kind = kindOf(run.scene->grid);
    if (run.options.contains("--timeout"))
        return fail("applies only to --run", "--timeout");
    if (request.budget && !kind.isTimed())
        return fail(
            fmt::format("the cost of {} is estimated, not timed; time your own code with --run", kind.name),
            "--budget");
    return listedValuesFor(kind, typed).map([&](std::vector<ListedValues> listed) {
        request.options.listed = std::move(listed);
    });
}

} // namespace

std::vector<Option> tuneOptions()
{
    return {
        {"--json", "Report as JSON"},
        {"--heat-map", "Also write the heat map to this .png, .svg or .csv file", "FILE", true},
        {.name = "--sweep",
         .help = "The values to try for a parameter, such as max_depth=2-5,8; repeat for more",
         .valueName = "NAME=LIST",
         .repeatable = true},
        {.name = "--depths",
         .help = "Short for --sweep max_depth=LIST",
         .valueName = "LIST",
         .repeatable = true},
        {.name = "--limits",
         .help = "Short for --sweep cell_limit=LIST",
         .valueName = "LIST",
         .repeatable = true},
        {"--objective", "The frame that a cost stands for; the mean by default", "mean|p95"},
        {"--max-missed", "The share of the collisions that may be missed; 0 by default", "PERCENT"},
        {"--budget", "End with status 1 if the current setting is slower than this", "MS"},
        {"--run", "Take each cost from your own program: './bench {NAME} {file}'", "COMMAND"},
        {"--timeout", "The most that one run of it may take; 60 by default", "SECONDS"},
    };
}

Result<TuneRequest> readTuneOptions(const Run& run)
{
    TuneRequest request;
    double timeout = defaultTimeout;
    Result<> outcome;
    const auto read = [&](const std::string& name, auto& destination, const auto& parse) {
        run.read(outcome, name, destination, parse);
    };
    using Text = std::string_view;
    read("--objective", request.options.objective, [](Text text) { return objectiveNames.parse(text); });
    read("--max-missed", request.options.maxMissed, [](Text text) { return numberBetween(text, 0, 100); });
    read("--budget", request.budget, [](Text text) { return numberBetween(text, 0, aDay * 1000); });
    read("--timeout", timeout, [](Text text) { return numberBetween(text, 0.001, aDay); });
    return outcome.and_then([&] { return typedValuesOf(run.request); })
        .and_then([&](std::vector<TypedValues> typed) {
            return run.options.contains("--run") ? readProgram(run, std::move(typed), timeout, request)
                                                 : readTargetSweep(run, typed, request);
        })
        .map([&] { return std::move(request); });
}

} // namespace gridtune::app
