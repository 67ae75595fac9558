#include "core/targets/target.hpp"

#include "core/targets/grid_target.hpp"

namespace gridtune {

std::span<const TargetKind> targetKinds()
{
    static constexpr std::array kinds{
        TargetKind{defaultTargetName, "gridtune (C++)", {10, 128}, makeGridTarget},
    };
    return kinds;
}

Result<const TargetKind*> findTarget(std::string_view name)
{
    return findNamed(targetKinds(), name, "target");
}

Setting settingOf(const GridChoice& choice)
{
    const Setting defaults = findTarget(choice.target).value()->defaults;
    return {choice.maxDepth.value_or(defaults.maxDepth), choice.cellLimit.value_or(defaults.cellLimit)};
}

} // namespace gridtune
