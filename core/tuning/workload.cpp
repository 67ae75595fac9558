#include "core/tuning/workload.hpp"

#include "core/base/limits.hpp"
#include "core/scene/scene_check.hpp"

namespace gridtune {
namespace {

Result<SceneSnapshot> inImplementationOf(const Scene& first, const Scene& other)
{
    Scene scene = other;
    scene.grid = first.grid;
    scene.numbers = first.numbers;
    return (scene.numbers == other.numbers ? Result<>() : checkScene(scene)).map([&] {
        return std::make_shared<const Scene>(std::move(scene));
    });
}

} // namespace

Result<Workload> Workload::of(const TunedScenes& scenes, Objective objective, const Monitor& monitor)
{
    if (scenes.size() > limits::tunedScenes)
        return fail(overLimit(limits::tunedScenes, "scenes in one tuning"));
    Workload workload = unplayed(scenes);
    for (const TunedScene& scene : scenes) {
        if (const auto added = workload.add(scene, objective, monitor); !added)
            return fail(scenes.size() > 1 ? added.error().inFile(scene.name) : added.error());
    }
    return workload;
}

Result<Workload> Workload::of(TunedScenes scenes, const Sweep& sweep)
{
    for (std::size_t index = 0; index < scenes.size(); ++index)
        scenes[index].frameLoads = sweep.parts()[index].frameLoads;
    return of(scenes, sweep.options.objective, {});
}

Workload Workload::unplayed(const TunedScenes& scenes)
{
    Workload workload;
    std::ranges::transform(scenes, std::back_inserter(workload.m_names), &TunedScene::name);
    return workload;
}

double Workload::longestSide() const
{
    double side = 0;
    for (const auto& playback : m_playbacks)
        side = std::max(side, longestSideOf(playback->scene().world));
    return side;
}

bool Workload::showsMotion() const
{
    return std::ranges::any_of(m_playbacks, [](const auto& playback) { return playback->frameCount() > 1; });
}

Result<> Workload::add(const TunedScene& tuned, Objective objective, const Monitor& monitor)
{
    return (m_playbacks.empty() ? tuned.scene : inImplementationOf(firstScene(), *tuned.scene))
        .and_then([&](const SceneSnapshot& scene) {
            const Playback& playback = *m_playbacks.emplace_back(std::make_shared<const Playback>(scene));
            return tuned.frameLoads.empty() ? SceneSampler::of(playback, objective, monitor)
                                            : SceneSampler::of(playback, tuned.frameLoads, objective);
        })
        .map([&](SceneSampler&& sampler) { m_samplers.push_back(std::move(sampler)); });
}

} // namespace gridtune
