#pragma once

// The tree never looks at a coordinate. It works on a lattice of 65,536 steps a side, where the
// column of a cell at depth d is the top d bits of a step.

#include "bits.hpp"

#include <gridtune/fixed.hpp>
#include <gridtune/settings.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

namespace gridtune::detail {

inline constexpr int latticeSteps = 1 << largestDepth;

inline constexpr std::uint64_t oneInEachStep = 0x0001'0001'0001'0001;

/// For each depth, the bits that give a step's column, four times over.
inline constexpr auto columnBits = [] {
    std::array<std::uint64_t, largestDepth + 1> table{};
    for (int depth = 0; depth <= largestDepth; ++depth)
        table[depth] = (latticeSteps - (latticeSteps >> depth)) * oneInEachStep;
    return table;
}();

/// Beyond every coordinate and every distance.
template <class Scalar>
constexpr Scalar endless()
{
    if constexpr (std::same_as<Scalar, Fixed>)
        return Fixed::fromRaw(std::numeric_limits<std::int64_t>::max());
    else
        return std::numeric_limits<Scalar>::infinity();
}

/// A box on the lattice, with both ends included.
template <int Dim>
struct Span {
    std::array<std::uint16_t, Dim> min{};
    std::array<std::uint16_t, Dim> max{};

    bool operator==(const Span&) const = default;

    static Span whole()
    {
        Span span;
        span.max.fill(latticeSteps - 1);
        return span;
    }

    int longestSide() const
    {
        int side = 0;
        for (int axis = 0; axis < Dim; ++axis)
            side = std::max(side, max[axis] - min[axis]);
        return side;
    }

    /// An object counts toward a split only while it touches at most 2 cells along each axis.
    /// Otherwise a few large boxes on one spot would split everything under them.
    bool countsAt(int depth) const
    {
        const int shift = largestDepth - depth;
        bool small = true;
        for (int axis = 0; axis < Dim; ++axis)
            small &= (max[axis] >> shift) - (min[axis] >> shift) < 2;
        return small;
    }

    /// Whether both touch the same cells at every depth down to `depth`.
    bool sameCells(const Span& other, int depth) const
    {
        return (differingBits(*this, other) & columnBits[depth]) == 0;
    }

    /// The greatest depth at which one cell holds both.
    int depthHolding(const Span& other) const
    {
        unsigned difference = 0;
        for (int axis = 0; axis < Dim; ++axis)
            difference |=
                (min[axis] ^ max[axis]) | (min[axis] ^ other.min[axis]) | (min[axis] ^ other.max[axis]);
        return std::countl_zero(static_cast<std::uint16_t>(difference));
    }

    /// It takes no branch.
    bool meets(const Span& other) const
    {
        int gaps = 0;
        for (int axis = 0; axis < Dim; ++axis)
            gaps |= (other.max[axis] - min[axis]) | (max[axis] - other.min[axis]);
        return gaps >= 0;
    }

    /// Whether each ends after the step where the other starts. Their boxes then overlap for certain.
    bool crosses(const Span& other) const
    {
        int overlaps = -1;
        for (int axis = 0; axis < Dim; ++axis)
            overlaps &= (min[axis] - other.max[axis]) & (other.min[axis] - max[axis]);
        return overlaps < 0;
    }
};

/// Where a cell is. Nodes do not store this; a descent carries it along.
template <int Dim>
struct Place {
    static constexpr unsigned childCount = 1U << Dim;
    static constexpr unsigned allAxes = childCount - 1;

    int depth = 0;
    std::array<int, Dim> index{};

    /// Bit n of `number` picks the upper half along axis n.
    Place child(unsigned number) const
    {
        Place result{depth + 1};
        for (int axis = 0; axis < Dim; ++axis)
            result.index[axis] = 2 * index[axis] + static_cast<int>(number >> axis & 1U);
        return result;
    }

    /// The cell at `depth` in which `span` starts.
    static Place around(const Span<Dim>& span, int depth)
    {
        Place result{depth};
        for (int axis = 0; axis < Dim; ++axis)
            result.index[axis] = span.min[axis] >> (largestDepth - depth);
        return result;
    }

    /// The cell at a depth, not past this one's, that holds this one.
    Place ancestor(int ancestorDepth) const
    {
        Place result{ancestorDepth};
        for (int axis = 0; axis < Dim; ++axis)
            result.index[axis] = index[axis] >> (depth - ancestorDepth);
        return result;
    }

    /// Which of its parent's children this is.
    unsigned number() const
    {
        unsigned result = 0;
        for (int axis = 0; axis < Dim; ++axis)
            result |= (index[axis] & 1U) << axis;
        return result;
    }

    int firstStep(int axis) const { return index[axis] << (largestDepth - depth); }

    bool touches(const Span<Dim>& span) const
    {
        const int shift = largestDepth - depth;
        for (int axis = 0; axis < Dim; ++axis) {
            if (span.min[axis] >> shift > index[axis] || span.max[axis] >> shift < index[axis])
                return false;
        }
        return true;
    }

    /// Bit n is set if `span` starts in this cell along axis n, and not in an earlier one.
    unsigned startsOf(const Span<Dim>& span) const
    {
        unsigned starts = 0;
        for (int axis = 0; axis < Dim; ++axis)
            starts |= static_cast<unsigned>(span.min[axis] >> (largestDepth - depth) == index[axis]) << axis;
        return starts;
    }

    /// Bit n is set if `span`, which must touch this cell, touches child n.
    unsigned childrenTouching(const Span<Dim>& span) const
    {
        constexpr std::array<unsigned, 3> lowerHalf{0b0101'0101, 0b0011'0011, 0b0000'1111};
        unsigned children = (1U << childCount) - 1;
        for (int axis = 0; axis < Dim; ++axis) {
            const int middle = (2 * index[axis] + 1) << (largestDepth - depth - 1);
            children &= (span.min[axis] < middle ? lowerHalf[axis] : 0U) |
                        (span.max[axis] >= middle ? ~lowerHalf[axis] : 0U);
        }
        return children;
    }
};

/// Maps the world onto the lattice.
template <int Dim, class Scalar>
class Lattice {
public:
    explicit Lattice(const Box<Dim, Scalar>& world) : m_step(longestSide(world) / latticeSteps)
    {
        for (int axis = 0; axis < Dim; ++axis)
            m_origin[axis] = static_cast<double>(world.min[axis]);
    }

    static bool canDivide(const Box<Dim, Scalar>& world) { return std::isnormal(longestSide(world)); }

    const std::array<double, Dim>& origin() const { return m_origin; }
    double step() const { return m_step; }
    double reciprocal() const { return m_reciprocal; }

    template <class Number>
    Span<Dim> spanOf(const Box<Dim, Number>& box) const
    {
        Span<Dim> span;
        for (int axis = 0; axis < Dim; ++axis) {
            span.min[axis] = stepOf(static_cast<double>(box.min[axis]), axis);
            span.max[axis] = stepOf(static_cast<double>(box.max[axis]), axis);
        }
        return span;
    }

    /// Holds every point that maps into the cell: a step wider against rounding, and endless
    /// where the cell is on the border.
    Box<Dim, double> catchmentOf(const Place<Dim>& place) const
    {
        const int steps = latticeSteps >> place.depth;
        Box<Dim, double> box;
        for (int axis = 0; axis < Dim; ++axis) {
            const int first = place.index[axis] * steps;
            const int end = first + steps;
            box.min[axis] = first == 0 ? -endless<double>() : m_origin[axis] + (first - 1) * m_step;
            box.max[axis] = end == latticeSteps ? endless<double>() : m_origin[axis] + (end + 1) * m_step;
        }
        return box;
    }

    /// A true division: a rounded reciprocal would put some points on a line into the lower cell.
    /// NaN gives 0.
    std::uint16_t stepOf(double coordinate, int axis) const
    {
        const double step = (coordinate - m_origin[axis]) / m_step;
        return static_cast<std::uint16_t>(std::min(std::max(0.0, step), latticeSteps - 1.0));
    }

    bool operator==(const Lattice&) const = default;

private:
    static double longestSide(const Box<Dim, Scalar>& world)
    {
        double side = 0;
        for (int axis = 0; axis < Dim; ++axis)
            side =
                std::max(side, static_cast<double>(world.max[axis]) - static_cast<double>(world.min[axis]));
        return side;
    }

    std::array<double, Dim> m_origin{};
    double m_step;
    double m_reciprocal = 1 / m_step;
};

/// The same map without rounding. The world must be within `fixedLimit`, and a coordinate may be any.
template <int Dim>
class Lattice<Dim, Fixed> {
public:
    explicit Lattice(const Box<Dim, Fixed>& world)
        : m_origin(world.min),
          m_side(std::max<std::int64_t>(longestSide(world), 1)),
          m_shift(std::max(32 - std::countl_zero(static_cast<std::uint64_t>(m_side)), 0)),
          m_reciprocal(std::numeric_limits<std::uint64_t>::max() / (((m_side - 1) >> m_shift) + 1))
    {
    }

    static bool canDivide(const Box<Dim, Fixed>& world) { return longestSide(world) > 0; }

    Span<Dim> spanOf(const Box<Dim, Fixed>& box) const
    {
        Span<Dim> span;
        for (int axis = 0; axis < Dim; ++axis) {
            span.min[axis] = stepOf(box.min[axis], axis);
            span.max[axis] = stepOf(box.max[axis], axis);
        }
        return span;
    }

    /// Holds every point that maps into the cell, even those that a ray passes between two values
    /// of Fixed. Endless where the cell is on the border.
    Box<Dim, Fixed> catchmentOf(const Place<Dim>& place) const
    {
        const int steps = latticeSteps >> place.depth;
        Box<Dim, Fixed> box;
        for (int axis = 0; axis < Dim; ++axis) {
            const int first = place.index[axis] * steps;
            const int end = first + steps;
            box.min[axis] = first == 0 ? -endless<Fixed>() : lineAt(first, axis);
            box.max[axis] = end == latticeSteps ? endless<Fixed>() : lineAt(end, axis) + Fixed::fromRaw(1);
        }
        return box;
    }

    /// Exact without a division: the reciprocal gives the step or the one before, and the remainder
    /// tells which. The remainder is under two sides, so it is right although its terms wrap.
    std::uint16_t stepOf(Fixed coordinate, int axis) const
    {
        const std::int64_t origin = m_origin[axis].raw();
        const std::uint64_t offset = std::clamp(coordinate.raw(), origin, origin + m_side) - origin;
        const std::uint64_t estimate = (offset >> m_shift) * m_reciprocal >> (64 - largestDepth);
        const std::uint64_t remainder = offset * latticeSteps - estimate * m_side;
        const std::uint64_t step =
            estimate + static_cast<unsigned>(std::cmp_greater_equal(remainder, m_side));
        return static_cast<std::uint16_t>(std::min<std::uint64_t>(step, latticeSteps - 1));
    }

    bool operator==(const Lattice&) const = default;

private:
    static std::int64_t longestSide(const Box<Dim, Fixed>& world)
    {
        Fixed side;
        for (int axis = 0; axis < Dim; ++axis)
            side = std::max(side, world.max[axis] - world.min[axis]);
        return side.raw();
    }

    /// Where `step` begins, rounded down.
    Fixed lineAt(int step, int axis) const
    {
        const std::int64_t offset =
            m_side / latticeSteps * step + m_side % latticeSteps * step / latticeSteps;
        return Fixed::fromRaw(m_origin[axis].raw() + offset);
    }

    Vec<Dim, Fixed> m_origin;
    std::int64_t m_side;        ///< Raw.
    int m_shift;                ///< Leaves at most 32 bits of the side.
    std::uint64_t m_reciprocal; ///< Just under 2^64 over the shifted side.
};

} // namespace gridtune::detail
