#include "app/tune_options.hpp"

#include "app/user_program.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

#include <set>

namespace gridtune::app {
namespace {

constexpr std::size_t mostValues = 256;
constexpr double defaultTimeout = 60;
constexpr double aDay = 86'400;

/// "2-5,8" as 2, 3, 4, 5 and 8.
Result<std::vector<int>> parseValues(std::string_view text, int min, int max)
{
    std::set<int> values;
    for (const std::string_view part : splitAt(text, ',')) {
        const std::size_t dash = part.find('-', 1);
        const auto first = parseWholeBetween(part.substr(0, dash), min, max);
        const auto last =
            dash == std::string_view::npos ? first : parseWholeBetween(part.substr(dash + 1), min, max);
        if (!first || !last)
            return fail((first ? last : first).error().cause + "; give numbers and ranges, such as 2-5,8");
        if (*first > *last)
            return fail(inQuotes(part) + " runs backward; put the lower number first");
        for (int value = *first; value <= *last && values.size() <= mostValues; ++value)
            values.insert(value);
    }
    if (values.size() > mostValues)
        return fail(overLimit(mostValues, "values"));
    return std::vector(values.begin(), values.end());
}

Result<double> numberBetween(std::string_view text, double min, double max)
{
    return parseAmount(text).and_then([&](double value) -> Result<double> {
        if (value < min || value > max)
            return fail(
                fmt::format("{} is not between {} and {}", inQuotes(text), numberText(min), numberText(max)));
        return value;
    });
}

} // namespace

std::vector<Option> tuneOptions()
{
    return {
        {"--json", "Report as JSON"},
        {"--heat-map", "Also write the heat map to this .png, .svg or .csv file", "FILE", true},
        {"--depths", "The max depths to try; 0-12 by default", "LIST"},
        {"--limits", "The cell limits to try, such as 4,10,16; the powers of two up to 1024 by default",
         "LIST"},
        {"--objective", "The frame that a cost stands for; the mean by default", "mean|p95"},
        {"--max-missed", "The share of the collisions that may be lost; 0 by default", "PERCENT"},
        {"--budget", "End with status 1 if the current setting is slower than this", "MS"},
        {"--run", "Take each cost from your own program: './bench {depth} {limit} {file}'", "COMMAND"},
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
    read("--depths", request.options.depths, [](Text text) { return parseValues(text, 0, largestDepth); });
    read("--limits", request.options.limits,
         [](Text text) { return parseValues(text, 1, largestCellLimit); });
    read("--objective", request.options.objective, [](Text text) { return objectiveNames.parse(text); });
    read("--max-missed", request.options.maxMissed, [](Text text) { return numberBetween(text, 0, 100); });
    read("--budget", request.budget, [](Text text) { return numberBetween(text, 0, aDay * 1000); });
    read("--timeout", timeout, [](Text text) { return numberBetween(text, 0.001, aDay); });
    read("--run", request.benchmark, [&](Text text) { return userProgram(text, run.file, timeout); });
    if (!outcome)
        return fail(outcome.error());

    if (run.options.contains("--timeout") && !request.benchmark)
        return fail("applies only to --run", "--timeout");
    if (const TargetKind& kind = kindOf(run.scene->grid);
        request.budget && kind.isModel && !request.benchmark)
        return fail(
            fmt::format("the cost of {} is estimated, and has no milliseconds; time your own code with --run",
                        kind.name),
            "--budget");
    return request;
}

} // namespace gridtune::app
