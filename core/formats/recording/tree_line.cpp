#include "core/formats/recording/tree_line.hpp"

#include "core/formats/layer_names.hpp"
#include "core/formats/overrides.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/words.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

/// What the options so far have said.
struct TreeLine {
    int dimensions = 2;
    RecordedTree tree{};
    std::vector<Assignment> assignments{}; ///< They wait for the target, which may follow them.
};

struct TreeOption {
    std::string_view name;
    Result<> (*take)(TreeLine& line, std::string_view option, const std::string& value);
};

Result<> takeTarget(TreeLine& line, std::string_view /*option*/, const std::string& value)
{
    return targetCalled(value).and_then([&](const TargetKind* kind) -> Result<> {
        if (line.dimensions > kind->mostDimensions)
            return fail(value + " is 2D only");
        line.tree.grid.target = kind->name;
        return {};
    });
}

Result<> takeWorld(TreeLine& line, std::string_view /*option*/, const std::string& value)
{
    return parseWorld(value).and_then([&](const Bounds& world) -> Result<> {
        if (dimensionsOf(world) != line.dimensions)
            return fail(fmt::format("the rows are read in {}D", line.dimensions));
        line.tree.world = world;
        return {};
    });
}

Result<> takeAssignment(TreeLine& line, std::string_view option, const std::string& value)
{
    return parseAssignment(option, value).map([&](const Assignment& assignment) {
        line.assignments.push_back(assignment);
        line.tree.parameters.set(assignment.name, numberOrWord(assignment.text));
    });
}

template <std::vector<std::string> RecordedTree::* Member>
Result<> takeLayer(TreeLine& line, std::string_view /*option*/, const std::string& value)
{
    (line.tree.*Member).push_back(value);
    return {};
}

/// The layers are not known yet. Of several readings, those that name no layers will have no effect.
Result<> takeCollision(TreeLine& line, std::string_view /*option*/, const std::string& value)
{
    return splitLayerPair(value).map([&](const std::vector<LayerNamePair>& readings) {
        std::ranges::copy(readings, std::back_inserter(line.tree.collisions));
    });
}

constexpr auto treeOptions = std::to_array<TreeOption>({
    {"--target", takeTarget},
    {"--world", takeWorld},
    {"--set", takeAssignment},
    {"--depth", takeAssignment},
    {"--limit", takeAssignment},
    {"--collide", takeCollision},
    {"--query-layer", takeLayer<&RecordedTree::queryLayers>},
    {"--passive-layer", takeLayer<&RecordedTree::passiveLayers>},
});

/// These are recognised only to say that they are not obeyed.
constexpr auto codeOptions = std::to_array<std::string_view>({"--adapter", "--runtime", "--run"});

/// A value that the target refuses is left out, and the others stand.
void assignAll(TargetChoice& choice, std::span<const Assignment> assignments, ImportReport& report)
{
    const TargetKind& kind = kindOf(choice);
    const auto ignore = [&](const Error& error) {
        report.refusedValues.push_back(
            {fmt::format("{} in the first line is ignored: {}", error.place, error.cause)});
    };
    for (const Assignment& assignment : assignments) {
        if (const auto assigned = assign(choice, assignment); !assigned)
            ignore(assigned.error());
    }
    if (const auto checked = checkSetting(kind.parameters, choice.setting, kind.name); !checked) {
        ignore(checked.error());
        choice.setting.erase(checked.error().place);
    }
}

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
        const auto starts = [&](std::string_view option) {
            return line.starts_with(fmt::format("# {} ", option));
        };
        if (std::ranges::any_of(treeOptions, starts, &TreeOption::name) ||
            std::ranges::any_of(codeOptions, starts))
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
    TreeLine said{dimensions};
    for (std::size_t at = 0; at < words->size(); at += 2) {
        const std::string& name = (*words)[at];
        if (std::ranges::count(codeOptions, name) > 0) {
            report.note(name + " in the first line is ignored, since a file never starts code",
                        "give it on the command line");
            continue;
        }
        const auto taken =
            findNamed<TreeOption>(treeOptions, name, "option").and_then([&](const TreeOption* option) {
                return at + 1 < words->size() ? option->take(said, name, (*words)[at + 1])
                                              : fail("it has no value");
            });
        if (!taken) {
            report.note(
                fmt::format("the first line is ignored from {} on: {}", inQuotes(name), taken.error().cause));
            break;
        }
    }
    assignAll(said.tree.grid, said.assignments, report);
    return said.tree;
}

} // namespace gridtune
