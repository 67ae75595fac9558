#pragma once

#include "core/targets/parameter.hpp"

#include <utility>

namespace gridtune {

inline constexpr std::string_view maxDepthName = "max_depth";
inline constexpr std::string_view cellLimitName = "cell_limit";
inline constexpr std::string_view minDepthName = "min_depth";

/// The parameters that decide a tree's shape.
struct TreeSetting {
    int maxDepth = 0;
    int cellLimit = 1;
    int minDepth = 0; ///< Cells above this depth always split.

    /// `setting` must be a tree's, and complete.
    static TreeSetting of(const Setting& setting);

    bool splits(std::size_t count, int depth) const
    {
        return depth < minDepth || (std::cmp_greater(count, cellLimit) && depth < maxDepth);
    }
    bool operator==(const TreeSetting&) const = default;
};

Setting treeSetting(int maxDepth, int cellLimit);

Parameter maxDepthParameter(int initial);
Parameter cellLimitParameter(int initial);
Parameter minDepthParameter();

} // namespace gridtune
