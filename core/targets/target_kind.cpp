#include "core/targets/target_kind.hpp"

#include "core/targets/hash/spatial_hash.hpp"
#include "core/targets/library/grid_target.hpp"
#include "core/targets/scan/scan.hpp"
#include "core/targets/trees/javascript_trees.hpp"
#include "core/targets/trees/textbook_trees.hpp"

namespace gridtune {

Setting TargetKind::asRead(Setting setting) const
{
    for (const Parameter& parameter : parameters) {
        if (parameter.readsZeroAsInitial && setting.has(parameter.name, 0))
            setting.set(parameter.name, parameter.initial);
    }
    return setting;
}

std::span<const TargetKind> targetKinds()
{
    static const std::array kinds{gridKind(),       pointsKind(),      classicKind(),
                                  enclosingKind(),  looseKind(),       quadtreeJsKind(),
                                  quadtreeTsKind(), spatialHashKind(), scanKind()};
    return kinds;
}

Result<const TargetKind*> findTarget(std::string_view name)
{
    return findNamed(targetKinds(), name, "target");
}

const TargetKind& kindOf(const TargetChoice& choice)
{
    return *findTarget(choice.target.empty() ? defaultTargetName : choice.target).value();
}

Setting settingOf(const TargetChoice& choice)
{
    return completed(kindOf(choice).parameters, choice.setting);
}

TargetChoice withTarget(const TargetChoice& choice, const TargetKind& kind)
{
    const Setting present = settingOf(choice);
    const bool keepsSwept = std::ranges::any_of(kind.parameters, [&](const Parameter& parameter) {
        return parameter.isSwept() && choice.setting.find(parameter.name);
    });
    TargetChoice changed{std::string(kind.name)};
    for (const Parameter& parameter : kind.parameters) {
        const Setting& source = keepsSwept && parameter.isSwept() ? present : choice.setting;
        if (const ParameterValue* value = source.find(parameter.name))
            changed.setting.set(parameter.name, *value);
    }
    return changed;
}

Result<> checkTarget(const Scene& scene)
{
    for (const TargetChoice& choice : {scene.grid, scene.pinned().value_or(scene.grid)}) {
        const TargetKind& kind = kindOf(choice);
        if (scene.dimensions() > kind.mostDimensions)
            return fail("the target " + choice.target + " is 2D only, and this scene is 3D");
        if (auto checked = checkSetting(kind.parameters, choice.setting, kind.name); !checked)
            return checked;
    }
    return {};
}

} // namespace gridtune
