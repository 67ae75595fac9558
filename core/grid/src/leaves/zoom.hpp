#pragma once

#include "core/grid/src/tree/hints.hpp"
#include "sample.hpp"

namespace gridtune::detail {

/// Maps the coordinates along one axis to signed steps, so that those from `low` to `high` take about the
/// middle quarter. It keeps their order, which is all that `Span::meets` and `Span::crosses` rely on.
template <class Scalar>
struct ZoomAxis {
    using Step = Scalar; ///< Yet to be rounded.

    static constexpr Scalar eighth = Scalar{latticeSteps} / 8;

    Scalar middle;
    Scalar scale; ///< Finite and above 0, so that no product is NaN.

    static ZoomAxis between(Scalar low, Scalar high)
    {
        return {low / 2 + high / 2,
                eighth / std::max(high / 2 - low / 2, eighth * std::numeric_limits<Scalar>::min())};
    }

    static Step stepOf(Scalar coordinate, Scalar middle, Scalar scale)
    {
        const Scalar step = (coordinate - middle) * scale;
        const Scalar raised = step > -4 * eighth ? step : -4 * eighth;
        return raised < 4 * eighth - 1 ? raised : 4 * eighth - 1;
    }
};

template <>
struct ZoomAxis<Fixed> {
    using Step = int;

    Fixed middle;
    int scale; ///< How many bits of a coordinate are dropped.

    static ZoomAxis between(Fixed low, Fixed high)
    {
        const std::int64_t length = high.raw() - low.raw();
        const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(length)));
        return {Fixed::fromRaw(low.raw() + length / 2), std::max(bits - (largestDepth - 2), 0)};
    }

    static Step stepOf(Fixed coordinate, Fixed middle, int scale)
    {
        return static_cast<int>(std::clamp<std::int64_t>((coordinate.raw() - middle.raw()) >> scale,
                                                         -latticeSteps / 2, latticeSteps / 2 - 1));
    }
};

/// A lattice of its own for a few boxes that the grid's steps are too coarse to tell apart. Each axis has
/// its own scale, and what is far from the sample is clamped.
template <int Dim, class Scalar>
class Zoom {
public:
    /// It is fitted from the first end to the last start, so a wall that passes through does not widen it.
    Zoom(const Sample<Box<Dim, Scalar>>& rows, const Sample<Box<Dim, Scalar>>& columns)
    {
        Box<Dim, Scalar> inner = rows.front();
        for (std::size_t index = 0; index < sampleSize; ++index) {
            for (int axis = 0; axis < Dim; ++axis) {
                const Scalar start = std::max(rows[index].min[axis], columns[index].min[axis]);
                const Scalar end = std::min(rows[index].max[axis], columns[index].max[axis]);
                inner.min[axis] = std::max(inner.min[axis], start);
                inner.max[axis] = std::min(inner.max[axis], end);
            }
        }
        for (int axis = 0; axis < Dim; ++axis) {
            const auto [middle, scale] = Axis::between(std::min(inner.min[axis], inner.max[axis]),
                                                       std::max(inner.min[axis], inner.max[axis]));
            for (std::size_t index = axis; index < count; index += Dim) {
                m_middles[index] = middle;
                m_scales[index] = scale;
            }
        }
    }

    /// It takes a few at once, in flat loops that compilers turn into vector code.
    Sample<Span<Dim>> spansOf(const Sample<Box<Dim, Scalar>>& boxes) const
    {
        const auto numbers = std::bit_cast<std::array<Scalar, count>>(boxes);
        std::array<typename Axis::Step, count> offsets;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t index = 0; index < count; ++index)
            offsets[index] = Axis::stepOf(numbers[index], m_middles[index], m_scales[index]);
        std::array<std::uint16_t, count> steps;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t index = 0; index < count; ++index)
            steps[index] = static_cast<std::uint16_t>(static_cast<int>(offsets[index]) + latticeSteps / 2);
        return std::bit_cast<Sample<Span<Dim>>>(steps);
    }

private:
    using Axis = ZoomAxis<Scalar>;
    static constexpr std::size_t count = 2 * sampleSize * Dim;

    // For each coordinate of the boxes that are taken at once.
    std::array<Scalar, count> m_middles;
    std::array<decltype(Axis::scale), count> m_scales;
};

} // namespace gridtune::detail
