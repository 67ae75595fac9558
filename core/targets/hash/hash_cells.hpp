#pragma once

#include "core/scene/space.hpp"

#include <cmath>
#include <cstdint>

namespace gridtune {

inline constexpr std::string_view cellSizeName = "cell_size";

/// The indices of a block of a hash's cells, with both ends included.
using CellBlock = Box<3, std::int64_t>;

/// The cells that hold a box, which are also those that a query with that box visits.
inline CellBlock cellsTouching(Bounds box, double cellSize, int dimensions)
{
    // The box around a circle reaches above and below its plane.
    if (dimensions == 2)
        box.min.z = box.max.z = 0;
    // The box of a far-reaching query may pass the range of an index.
    constexpr double farthest = 0x1p61;
    const auto indexOf = [&](double coordinate) {
        return static_cast<std::int64_t>(std::clamp(std::floor(coordinate / cellSize), -farthest, farthest));
    };
    return {narrowed<3>(box.min, indexOf), narrowed<3>(box.max, indexOf)};
}

inline double cellCountOf(const CellBlock& block)
{
    double count = 1;
    for (int axis = 0; axis < axisCount; ++axis)
        count *= static_cast<double>(block.max[axis] - block.min[axis] + 1);
    return count;
}

} // namespace gridtune
