#include "core/tuning/misses.hpp"

#include "core/tuning/counting.hpp"

namespace gridtune {

Result<Misses> missesOf(const SceneSnapshot& scene, const Monitor& monitor)
{
    const TargetKind& kind = kindOf(scene->grid);
    if (!kind.canMiss)
        return Misses{};
    const Playback playback(scene);
    SweepRow row{settingOf(scene->grid)};
    // Every frame is used, so their loads do not matter.
    return SceneSampler::of(playback, std::vector(playback.frameCount(), 1.0), Objective::Mean)
        .and_then([&](const SceneSampler& sampler) {
            return WorkCounter(sampler, kind, *kind.weights).checkMisses(std::array{&row}, monitor);
        })
        .and_then([&]() -> Result<Misses> {
            if (!row.works())
                return fail(row.problem);
            return row.misses();
        });
}

} // namespace gridtune
