#include "core/tuning/joint_rows.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune {
namespace {

/// One that no patience would cure comes before an abandoned count.
void takeProblem(SweepRow& joint, const SweepRow& row, const std::string& sceneName)
{
    if (row.works() || (!joint.works() && (row.isAbandoned || !joint.isAbandoned)))
        return;
    joint.problem = fmt::format("in {}: {}", sceneName, row.problem);
    joint.isAbandoned = row.isAbandoned;
}

void addTotals(std::optional<Totals>& sum, const std::optional<Totals>& totals)
{
    if (!sum || !totals) {
        sum.reset();
        return;
    }
    sum->cells += totals->cells;
    sum->entries += totals->entries;
    sum->tests += totals->tests;
    sum->queryTests += totals->queryTests;
}

} // namespace

std::vector<SweepRow> sceneRowsOf(const Sweep& sweep, const Setting& setting)
{
    std::vector<SweepRow> rows;
    for (const Sweep& part : sweep.parts())
        rows.push_back(*part.find(setting));
    return rows;
}

SweepRow jointRowOf(const Sweep& sweep, std::span<const SweepRow> rows)
{
    if (!sweep.isJoint())
        return rows.front();
    SweepRow joint{.setting = rows.front().setting, .totals = Totals{}, .measured = true};
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const SweepRow& row = rows[index];
        const Sweep& part = sweep.scenes[index];
        joint.sceneRatios.push_back(row.works() ? row.cost / part.ownBest.cost : HUGE_VAL);
        takeProblem(joint, row, part.sceneName);
        addTotals(joint.totals, row.totals);
        joint.measured = joint.measured && row.measured;
        joint.framesUnchecked += row.framesUnchecked;
        if (index == 0 || row.misses().percent() > joint.sampledMisses.percent())
            joint.sampledMisses = row.misses();
        for (const std::string& warning : row.warnings) {
            if (std::ranges::count(joint.warnings, warning) == 0)
                joint.warnings.push_back(warning);
        }
    }
    if (joint.works())
        joint.cost = std::ranges::max(joint.sceneRatios);
    return joint;
}

Error inScene(const Sweep& part, Error error)
{
    if (!part.sceneName.empty() && !error.file.empty())
        error.place = fmt::format("in {}{}{}", part.sceneName, error.place.empty() ? "" : ", ", error.place);
    return error.inFile(part.sceneName);
}

} // namespace gridtune
