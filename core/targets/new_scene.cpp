#include "core/targets/new_scene.hpp"

#include "core/targets/trees/tree_setting.hpp"

namespace gridtune {

Scene newScene(int dimensions)
{
    const Point size = dimensions == 3 ? Point{1000, 1000, 500} : Point{1334, 750};
    Scene scene{.world = {{}, size}, .grid = {"points", treeSetting(6, 4)}};
    scene.layers.findOrAdd(defaultLayerName).value();
    return scene;
}

} // namespace gridtune
