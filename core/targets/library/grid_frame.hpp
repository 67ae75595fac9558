#pragma once

#include "core/targets/frame_input.hpp"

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

    /// The same for the box of a search, which may reach past the range of Fixed.
    static Box<Dim, Scalar> searchBoxOf(const Bounds& bounds)
    {
        return boxOf(std::same_as<Scalar, Fixed> ? cutTo(grown({}, static_cast<double>(fixedLimit)), bounds)
                                                 : bounds);
    }

    static Scalar numberOf(double value)
    {
        if constexpr (std::same_as<Scalar, Fixed>)
            return Fixed::nearest(value);
        else
            return static_cast<Scalar>(value);
    }

    static Vec<Dim, Scalar> pointOf(Point point) { return narrowed<Dim>(point, numberOf); }

    static Ray<Dim, Scalar> rayOf(const Segment& ray) { return {pointOf(ray.from), pointOf(ray.to)}; }

    bool operator==(const GridType&) const = default;
};

using AnyGridType =
    std::variant<GridType<2, float>, GridType<3, float>, GridType<2, Fixed>, GridType<3, Fixed>>;

AnyGridType gridTypeOf(int dimensions, Numbers numbers);

template <int Dim, class Scalar>
struct GridBoxes {
    std::vector<Box<Dim, Scalar>> stored;
    std::vector<std::vector<Box<Dim, Scalar>>> batches; ///< The query-only bodies, by layer.
};

/// A frame as a game would hand it to the grid: in the grid's numbers, with a batch for each query layer.
///
/// The grid has no passive objects, so a game puts them in layers that do not collide with each other. Where
/// a layer has both kinds, its passive bodies get a spare layer, for as long as there is one.
struct GridFrame {
    struct Stored {
        Id slot;
        Layer layer;
    };

    /// Each list keeps the order of the bodies.
    explicit GridFrame(const FrameInput& input);

    AnyGridType type;
    Bounds world;
    LayerMatrix layers;
    bool hasActive = false; ///< If not, a game would not look for pairs.
    std::vector<Stored> stored;
    Id slotCount = 0; ///< The stored slots lie below this.
    /// It holds those of `type`.
    std::variant<GridBoxes<2, float>, GridBoxes<3, float>, GridBoxes<2, Fixed>, GridBoxes<3, Fixed>> boxes;
    std::vector<Query> queries;
};

} // namespace gridtune
