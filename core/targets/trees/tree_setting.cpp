#include "core/targets/trees/tree_setting.hpp"

#include <gridtune/settings.hpp>

namespace gridtune {

TreeSetting TreeSetting::of(const Setting& setting)
{
    const auto whole = [&](std::string_view name) {
        return setting.find(name) ? static_cast<int>(setting.number(name)) : 0;
    };
    return {whole(maxDepthName), whole(cellLimitName), whole(minDepthName)};
}

Setting treeSetting(int maxDepth, int cellLimit)
{
    return {{std::string(maxDepthName), maxDepth}, {std::string(cellLimitName), cellLimit}};
}

Parameter maxDepthParameter(int initial)
{
    return {.name = std::string(maxDepthName),
            .label = "Max depth",
            .noun = "depth",
            .help = "A cell at this depth never splits. The root has depth 0.",
            .scale = Parameter::Scale::Steps,
            .most = largestDepth,
            .initial = initial,
            .sweep = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}};
}

Parameter cellLimitParameter(int initial)
{
    return {.name = std::string(cellLimitName),
            .label = "Cell limit",
            .noun = "limit",
            .help = "A cell splits when it has more objects than this.",
            .scale = Parameter::Scale::Doublings,
            .least = 1,
            .most = largestCellLimit,
            .initial = initial,
            .sweep = {1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, largestCellLimit}};
}

Parameter minDepthParameter()
{
    return {.name = std::string(minDepthName),
            .label = "Min depth",
            .noun = "min depth",
            .help = "Cells above this depth are always split, even when they are empty.",
            .scale = Parameter::Scale::Steps,
            .most = largestDepth,
            .initial = 0,
            .isOptional = true,
            .atMost = std::string(maxDepthName)};
}

} // namespace gridtune
