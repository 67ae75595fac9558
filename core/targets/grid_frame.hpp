#pragma once

#include "core/scene/frame.hpp"

#include <gridtune/fixed.hpp>

#include <bit>
#include <span>

namespace gridtune {

/// The least number of the type that is not below `value`, which must be within the type's range.
template <class Scalar>
Scalar roundedUp(double value);
template <>
Fixed roundedUp(double value);

template <>
inline float roundedUp(double value)
{
    const auto nearest = static_cast<float>(value);
    // Half of all values need the step, so it is taken without a branch. The bits of a float count
    // up from zero on either side, and a value that was rounded down to zero is positive.
    const auto bits = std::bit_cast<std::int32_t>(nearest);
    return std::bit_cast<float>(bits + static_cast<std::int32_t>(nearest < value) * (bits < 0 ? -1 : 1));
}

/// One of the grids that a scene can run on.
template <int Dim, class Scalar>
struct GridType {
    /// Rounded outward, so that no overlap is lost.
    static Box<Dim, Scalar> boxOf(const Bounds& bounds)
    {
        const auto up = [](double value) { return roundedUp<Scalar>(value); };
        const auto down = [](double value) { return -roundedUp<Scalar>(-value); };
        return {narrowed<Dim>(bounds.min, down), narrowed<Dim>(bounds.max, up)};
    }

    bool operator==(const GridType&) const = default;
};

using AnyGridType =
    std::variant<GridType<2, float>, GridType<3, float>, GridType<2, Fixed>, GridType<3, Fixed>>;

AnyGridType gridTypeOf(int dimensions, Numbers numbers);

template <int Dim, class Scalar>
struct GridBoxes {
    std::vector<Box<Dim, Scalar>> stored;
    std::vector<std::vector<Box<Dim, Scalar>>> queries; ///< By layer.
};

/// A frame as a game would hand it to the grid: in the grid's numbers, with the queries in a batch for each
/// layer.
struct GridFrame {
    struct Stored {
        Id slot;
        Layer layer;
    };

    /// `exact[i]` is around `frame.bodies[i]`. Each list keeps the order of the bodies.
    GridFrame(const Frame& frame, std::span<const Bounds> exact);

    AnyGridType type;
    Bounds world;
    LayerMatrix layers;
    std::vector<Stored> stored;
    Id slotCount = 0; ///< The stored slots lie below this.
    /// It holds those of `type`.
    std::variant<GridBoxes<2, float>, GridBoxes<3, float>, GridBoxes<2, Fixed>, GridBoxes<3, Fixed>> boxes;
};

} // namespace gridtune
