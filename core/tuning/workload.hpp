#pragma once

#include "core/tuning/sampling.hpp"
#include "core/tuning/tuned_scenes.hpp"

namespace gridtune {

/// The scenes of a tuning, ready to be measured in the implementation of the first.
class Workload {
public:
    /// Of several scenes, an error names the one at fault.
    static Result<Workload> of(const TunedScenes& scenes, Objective objective, const Monitor& monitor);
    /// The same for the scenes that `sweep` was made from, which need not be weighed again.
    static Result<Workload> of(TunedScenes scenes, const Sweep& sweep);
    /// For a program that reads the files itself.
    static Workload unplayed(const TunedScenes& scenes);

    /// One for each scene, or none if they are not played.
    std::span<const SceneSampler> samplers() const { return m_samplers; }
    std::span<const std::string> names() const { return m_names; }
    const Scene& firstScene() const { return m_playbacks.front()->scene(); }
    /// Of any of the worlds.
    double longestSide() const;
    /// Whether some scene has a second frame. A lone frame does not tell how much an update would have to do.
    bool showsMotion() const;

private:
    Result<> add(const TunedScene& tuned, Objective objective, const Monitor& monitor);

    std::vector<std::string> m_names;
    std::vector<std::shared_ptr<const Playback>> m_playbacks; ///< The samplers point to them.
    std::vector<SceneSampler> m_samplers;
};

} // namespace gridtune
