#include "core/formats/recording/tree_line.hpp"

#include "core/formats/overrides.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/words.hpp"
#include "core/targets/target.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

Result<> takeTarget(RecordedTree& tree, const std::string& value, int dimensions)
{
    return findTarget(value).and_then([&](const TargetKind* kind) -> Result<> {
        if (dimensions > kind->mostDimensions)
            return fail(value + " is 2D only");
        tree.grid.target = value;
        return {};
    });
}

Result<> takeWorld(RecordedTree& tree, const std::string& value, int dimensions)
{
    return parseWorld(value).and_then([&](const Bounds& world) -> Result<> {
        if (dimensionsOf(world) != dimensions)
            return fail(fmt::format("the rows are read in {}D", dimensions));
        tree.world = world;
        return {};
    });
}

template <std::optional<int> TargetChoice::* Member, int Min, int Max>
Result<> takeWhole(RecordedTree& tree, const std::string& value, int /*dimensions*/)
{
    return parseWholeBetween(value, Min, Max).map([&](int number) { tree.grid.*Member = number; });
}

Result<> takeQueryLayer(RecordedTree& tree, const std::string& value, int /*dimensions*/)
{
    tree.queryLayers.push_back(value);
    return {};
}

struct TreeOption {
    std::string_view name;
    Result<> (*take)(RecordedTree& tree, const std::string& value, int dimensions);
};

constexpr auto treeOptions = std::to_array<TreeOption>({
    {"--target", takeTarget},
    {"--world", takeWorld},
    {"--depth", takeWhole<&TargetChoice::maxDepth, 0, largestDepth>},
    {"--limit", takeWhole<&TargetChoice::cellLimit, 1, largestCellLimit>},
    {"--query-layer", takeQueryLayer},
});

/// A spreadsheet pads a line with separators, and may quote it.
std::string_view unwrapped(std::string_view line)
{
    line = line.substr(0, line.find_last_not_of(",;\t\r ") + 1);
    return line.size() > 1 && line.starts_with('"') && line.ends_with('"') ? line.substr(1, line.size() - 2)
                                                                           : line;
}

/// It is written first, but a title or a "sep=" may have been put above it. Empty if there is none.
std::string_view findTreeLine(std::string_view text)
{
    constexpr int mostLines = 20;
    for (int count = 0; count < mostLines && !text.empty(); ++count) {
        const std::string_view whole = text.substr(0, text.find('\n'));
        const std::string_view line = unwrapped(whole);
        const auto starts = [&](const TreeOption& option) {
            return line.starts_with(fmt::format("# {} ", option.name));
        };
        if (std::ranges::any_of(treeOptions, starts))
            return line;
        text.remove_prefix(std::min(whole.size() + 1, text.size()));
    }
    return {};
}

} // namespace

RecordedTree readTreeLine(std::string_view text, int dimensions, ImportReport& report)
{
    const std::string_view line = findTreeLine(text);
    if (line.empty())
        return {};

    const auto words = splitWords(line.substr(1));
    if (!words) {
        report.note("the options in the first line are ignored: " + words.error().cause);
        return {};
    }
    RecordedTree tree;
    for (std::size_t at = 0; at < words->size(); at += 2) {
        const std::string& name = (*words)[at];
        const auto taken =
            findNamed<TreeOption>(treeOptions, name, "option").and_then([&](const TreeOption* option) {
                return at + 1 < words->size() ? option->take(tree, (*words)[at + 1], dimensions)
                                              : fail("it has no value");
            });
        if (!taken) {
            report.note(
                fmt::format("the first line is ignored from {} on: {}", inQuotes(name), taken.error().cause));
            break;
        }
    }
    return tree;
}

} // namespace gridtune
