#include "core/tuning/misses.hpp"

#include "core/tuning/counting.hpp"
#include "core/tuning/workload.hpp"

namespace gridtune {

Result<Misses> missesOf(TunedScenes scenes, const Monitor& monitor)
{
    const TargetChoice choice = scenes.front().scene->grid;
    const TargetKind& kind = kindOf(choice);
    if (!kind.canMiss)
        return Misses{};
    // Every frame is used, so their loads do not matter.
    for (TunedScene& tuned : scenes)
        tuned.frameLoads.assign(tuned.scene->frameCount(), 1);
    const auto workload = Workload::of(scenes, Objective::Mean, monitor);
    if (!workload)
        return fail(workload.error());
    std::vector<Misses> misses;
    for (const SceneSampler& sampler : workload->samplers()) {
        SweepRow row{settingOf(choice)};
        const auto checked = WorkCounter(sampler, kind, *kind.weights).checkMisses(std::array{&row}, monitor);
        if (!checked || !row.works())
            return checked ? fail(row.problem) : fail(checked.error());
        misses.push_back(row.misses());
    }
    return std::ranges::max(misses, {}, &Misses::percent);
}

} // namespace gridtune
