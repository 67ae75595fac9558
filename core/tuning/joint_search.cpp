#include "core/tuning/joint_search.hpp"

#include "core/tuning/joint_cost.hpp"
#include "core/tuning/joint_rows.hpp"
#include "core/tuning/search.hpp"
#include "core/tuning/standings.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

Result<> forEachScene(const CostSources& sources, Sweep& sweep,
                      const std::function<Result<>(CostSource&, Sweep&)>& visit)
{
    for (std::size_t scene = 0; scene < sources.size(); ++scene) {
        Sweep& part = sweep.parts()[scene];
        if (const auto done = visit(*sources[scene], part); !done)
            return fail(inScene(part, done.error()));
    }
    return {};
}

Result<> takeOwnBest(Sweep& part, const Setting& current)
{
    return Standings::of(part, current).and_then([&](const Standings& standings) -> Result<> {
        part.ownBest = standings.best();
        if (part.ownBest.cost > 0)
            return {};
        return fail(fmt::format("the least cost is {}, but scenes are compared by the ratios of their costs, "
                                "so those must be above 0",
                                part.ownBest.cost));
    });
}

void refreshRows(Sweep& sweep, const JointCost& joint)
{
    for (SweepRow& row : sweep.rows)
        joint.refresh(row);
}

} // namespace

Result<> search(const CostSources& sources, Sweep& sweep, const Setting& current, const Monitor& monitor)
{
    return startSearch(sources, sweep, current, monitor).and_then([&] {
        return finishSearch(sources, sweep, current, monitor);
    });
}

Result<> startSearch(const CostSources& sources, Sweep& sweep, const Setting& current, const Monitor& monitor)
{
    return forEachScene(sources, sweep, [&](CostSource& source, Sweep& part) {
        return startSearch(source, part, current, monitor);
    });
}

Result<> finishSearch(const CostSources& sources, Sweep& sweep, const Setting& current,
                      const Monitor& monitor)
{
    if (!sweep.isJoint())
        return finishSearch(*sources.front(), sweep, current, monitor);
    const auto findOwnBest = [&](CostSource& source, Sweep& part) {
        return finishSearch(source, part, current, monitor).and_then([&] {
            return takeOwnBest(part, current);
        });
    };
    JointCost joint(sources, sweep);
    return forEachScene(sources, sweep, findOwnBest)
        .and_then([&] { return search(joint, sweep, current, monitor); })
        .map([&] { refreshRows(sweep, joint); });
}

Result<> addToSearch(const CostSources& sources, Sweep& sweep, const Setting& added, const Setting& baseline,
                     const Monitor& monitor)
{
    if (!sweep.isJoint())
        return addToSearch(*sources.front(), sweep, added, baseline, monitor);
    const auto addToScene = [&](CostSource& source, Sweep& part) {
        return addToSearch(source, part, added, part.ownBest.setting, monitor);
    };
    return forEachScene(sources, sweep, addToScene).and_then([&] {
        if (!sweep.find(added))
            sweep.rows.push_back({added});
        JointCost joint(sources, sweep);
        refreshRows(sweep, joint);
        sweep.find(added)->isFinalist = sweep.find(added)->works();
        // All that is left is to check the setting that is now recommended.
        return addToSearch(joint, sweep, added, baseline, monitor);
    });
}

} // namespace gridtune
