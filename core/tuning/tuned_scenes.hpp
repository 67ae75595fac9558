#pragma once

#include "core/formats/load.hpp"

namespace gridtune {

struct TunedScene {
    SceneSnapshot scene;
    std::string name{};               ///< Of its file. It is needed only beside other scenes.
    std::vector<double> frameLoads{}; ///< Those of `frameLoadsOf`, if they are known already.

    bool operator==(const TunedScene&) const = default;
};

/// The scenes that must run well with one setting. The first gives the implementation, its current setting
/// and its numbers. Each keeps its own world and layers.
struct TunedScenes : std::vector<TunedScene> {
    using vector::vector;
    TunedScenes(SceneSnapshot only) : vector{{std::move(only)}} {}
};

/// Refuses a file that holds no objects by its nature, and a scene that no structure could share with the
/// first.
Result<> checkCanJoin(const LoadedScene& other, const Scene& first);

/// A sentence for the user who exports a setting, if the scenes' worlds or layers are not all those of the
/// first, which the file holds. Otherwise empty.
std::string exportCaveatFor(const TunedScenes& scenes);

} // namespace gridtune
