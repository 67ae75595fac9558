#include "core/targets/target.hpp"

#include "core/targets/grid_rules.hpp"
#include "core/targets/grid_target.hpp"
#include "core/targets/javascript_model.hpp"
#include "core/targets/textbook_models.hpp"
#include "core/targets/weights.hpp"

namespace gridtune {

std::span<const TargetKind> targetKinds()
{
    static constexpr auto kinds = std::to_array<TargetKind>({
        {.name = defaultTargetName,
         .title = "gridtune (C++)",
         .defaults = {10, 128},
         .create = makeGridTarget,
         .rules = makeGridRules,
         .weights = weights::gridtune,
         .isModel = false,
         .exportFormat = "cpp"},
        {.name = "classic",
         .title = "classic (by centre)",
         .defaults = {3, 4},
         .create = makeClassicModel,
         .rules = makeClassicRules,
         .weights = weights::classic,
         .remedy = "loose"},
        {.name = "enclosing",
         .title = "enclosing (whole box)",
         .defaults = {8, 16},
         .create = makeEnclosingModel,
         .rules = makeEnclosingRules,
         .weights = weights::enclosing},
        {.name = "loose",
         .title = "loose (grown cells)",
         .defaults = {8, 8},
         .create = makeLooseModel,
         .rules = makeLooseRules,
         .weights = weights::loose},
        {.name = "quadtree-js",
         .title = "quadtree-js (npm)",
         .defaults = {4, 10},
         .create = makeJavaScriptModel,
         .rules = makeJavaScriptRules,
         .weights = weights::quadtreeJs,
         .remedy = "loose",
         .touching = Touching::IsApart,
         .leastDepth = 1,
         .mostDimensions = 2,
         .exportFormat = "javascript",
         .javascriptCall = "new Quadtree({ ...world }, cellLimit, maxDepth)"},
        {.name = "quadtree-ts",
         .title = "quadtree-ts (npm)",
         .defaults = {4, 10},
         .create = makeJavaScriptModel,
         .rules = makeJavaScriptRules,
         .weights = weights::quadtreeTs,
         .remedy = "loose",
         .touching = Touching::IsApart,
         .mostDimensions = 2,
         .exportFormat = "javascript",
         .javascriptCall = "new Quadtree({ ...world, maxObjects: cellLimit, maxLevels: maxDepth })"},
    });
    return kinds;
}

Result<const TargetKind*> findTarget(std::string_view name)
{
    return findNamed(targetKinds(), name, "target");
}

const TargetKind& kindOf(const TargetChoice& choice)
{
    return *findTarget(choice.target).value();
}

Result<> checkTarget(const Scene& scene)
{
    for (const TargetChoice& choice : {scene.grid, scene.pinned().value_or(scene.grid)}) {
        if (scene.dimensions() > kindOf(choice).mostDimensions)
            return fail("the target " + choice.target + " is 2D only, and this scene is 3D");
    }
    return {};
}

Setting settingOf(const TargetChoice& choice)
{
    const Setting defaults = kindOf(choice).defaults;
    return {choice.maxDepth.value_or(defaults.maxDepth), choice.cellLimit.value_or(defaults.cellLimit)};
}

} // namespace gridtune
