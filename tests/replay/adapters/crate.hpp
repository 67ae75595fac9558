#pragma once

#include <algorithm>
#include <array>
#include <cmath>

/// A game's own object, for every_call.cpp.
struct Crate {
    using Vector = std::array<double, 3>;

    int id = 0;
    Vector center{};
    Vector size{};
    int layer = 0;

    double distanceTo(const Crate& other) const
    {
        const auto gap = [&](std::size_t axis) {
            return std::max(0.0, std::abs(center[axis] - other.center[axis]) -
                                     (size[axis] + other.size[axis]) / 2);
        };
        return std::hypot(gap(0), gap(1), gap(2));
    }
};
