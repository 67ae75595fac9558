#include "app/tune_options.hpp"

#include "app/code_config.hpp"
#include "app/run_option.hpp"
#include "app/scene_code.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

constexpr double millisecondsInADay = 86'400'000;

Result<> readProgram(const Run& run, std::vector<TypedValues> typed, TuneRequest& request)
{
    auto sweep = timeoutOf(run.request).and_then([&](double timeout) {
        return readRunOption(run, std::move(typed), timeout);
    });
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
    if (request.budget && !kind.isTimed())
        return fail(
            fmt::format("the cost of {} is estimated, not timed; time your own code with --adapter or --run",
                        kind.name),
            "--budget");
    return listedValuesFor(kind, typed).map([&](std::vector<ListedValues> listed) {
        request.options.listed = std::move(listed);
    });
}

Result<> readCodeSweep(const Run& run, std::span<const TypedValues> typed, TuneRequest& request)
{
    auto listed = listedValuesFor(run.code->adapter, typed);
    if (!listed)
        return fail(listed.error());
    request.options.listed = std::move(*listed);
    if (run.output.path().empty() || !namesAdapter(run.request))
        return {};
    return configTargetFor(run, request.options.listed).map([&](const TargetChoice& choice) {
        request.configTarget = choice;
    });
}

} // namespace

std::vector<Option> tuneOptions()
{
    return withCodeOptions({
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
    });
}

Result<TuneRequest> readTuneOptions(const Run& run)
{
    TuneRequest request;
    Result<> outcome;
    const auto read = [&](const std::string& name, auto& destination, const auto& parse) {
        run.read(outcome, name, destination, parse);
    };
    using Text = std::string_view;
    read("--objective", request.options.objective, [](Text text) { return objectiveNames.parse(text); });
    read("--max-missed", request.options.maxMissed,
         [](Text text) { return parseAmountBetween(text, 0, 100); });
    read("--budget", request.budget,
         [](Text text) { return parseAmountBetween(text, 0, millisecondsInADay); });
    return outcome.and_then([&] { return typedValuesOf(run.request); })
        .and_then([&](std::vector<TypedValues> typed) {
            if (run.code)
                return readCodeSweep(run, typed, request);
            return run.options.contains("--run") ? readProgram(run, std::move(typed), request)
                                                 : readTargetSweep(run, typed, request);
        })
        .map([&] { return std::move(request); });
}

} // namespace gridtune::app
