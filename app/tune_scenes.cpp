#include "app/tune_scenes.hpp"

#include "app/text_layout.hpp"
#include "core/tuning/wording.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

/// "0.162 ms (1.30×)"
std::string sceneCell(const Sweep& part, const Setting& setting)
{
    const SweepRow& row = *part.find(setting);
    if (!row.works())
        return "no result";
    return fmt::format("{} ({})", costText(part, row.cost), sceneRatioText(row.cost / part.ownBest.cost));
}

} // namespace

std::string scenesTable(const Tuning& tuning)
{
    const auto& [sweep, recommendation] = tuning;
    if (!sweep.isJoint())
        return {};
    std::vector<TextRow> rows{{"Scene", "Now", "Recommended", "Its own best"}};
    for (const Sweep& part : sweep.scenes) {
        const std::string best = settingText(part.parameters, part.ownBest.setting);
        rows.push_back({part.sceneName, sceneCell(part, recommendation.current.setting),
                        sceneCell(part, recommendation.recommended.setting),
                        costText(part, part.ownBest.cost) + (best.empty() ? "" : " at " + best)});
    }
    std::string text =
        '\n' +
        paragraph(fmt::format("The cost of {} in each scene, and as a multiple of that scene's own best:",
                              subjectOf(sweep))) +
        '\n';
    for (const std::string& line : alignedLines(rows, rows.front().size(), 2))
        text += fmt::format("  {}\n", line);
    return text;
}

std::string sceneCostLines(const Sweep& sweep, const TuningOption& option, std::size_t indent)
{
    std::string text;
    for (std::size_t scene = 0; scene < sweep.scenes.size(); ++scene)
        text += fmt::format("{:{}}In {}: {}\n", "", indent, sweep.scenes[scene].sceneName,
                            sceneCostText(sweep, option, scene));
    return text;
}

} // namespace gridtune::app
