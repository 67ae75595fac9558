#pragma once

// Objects that the lattice cannot tell apart are slow to search: those outside the root, which share the
// steps on its border, and those in a root so large that a step holds many. A root that fits them cures both.

#include "checks.hpp"
#include "object_table.hpp"

#include <optional>

namespace gridtune::detail {

/// It cannot overflow, as the whole side might.
template <int Dim, class Scalar>
Scalar halfSideOf(const Box<Dim, Scalar>& box)
{
    Scalar half{};
    for (int axis = 0; axis < Dim; ++axis)
        half = std::max(half, box.max[axis] / 2 - box.min[axis] / 2);
    return half;
}

/// Judges roots by a sample of the objects. The same ids are sampled each time, so the choice is steady.
template <int Dim, class Scalar>
class RootChoice {
public:
    using Box = gridtune::Box<Dim, Scalar>;

    RootChoice(const ObjectTable<Dim>& objects, const std::vector<Box>& boxes)
    {
        const std::size_t size = std::clamp(objects.count() / 64, leastSample, largestSample);
        const std::size_t stride = std::max<std::size_t>(objects.count() / size, 1);
        for (std::size_t id = 0; id < boxes.size(); ++id) {
            if (!objects.slotsById()[id].used)
                continue;
            m_sample[m_taken % largestSample] = &boxes[id];
            id += sampledPlace(m_taken++, 2 * stride - 1);
        }
    }

    /// The world if that serves, else the root in use if that does, else one that fits the objects. Each is
    /// preferred to the next by a wide margin, so that the tree is not rebuilt back and forth.
    Box best(const std::optional<Box>& world, const Box& current)
    {
        m_best = world.value_or(current);
        if (m_taken == 0)
            return m_best;
        if (world)
            consider(*world, worldWeight);
        if (m_leastCost <= keptWeight * tolerance())
            return m_best;
        const Box nearlyAll = rootAround(sample().size() / 64, 2);
        const bool isFarTooLarge = halfSideOf(current) / 8 > halfSideOf(nearlyAll);
        if (current != world)
            consider(current, isFarTooLarge ? oversizeWeight : keptWeight);
        consider(nearlyAll, fittedWeight);
        // Many may be so far from the rest that a root around all of them is too coarse.
        if (m_leastCost > fittedWeight * tolerance())
            consider(rootAround(sample().size() / 4, 4), fittedWeight);
        return m_best;
    }

private:
    static constexpr std::size_t leastSample = 32;
    static constexpr std::size_t largestSample = 256;

    static constexpr std::size_t worldWeight = 1;
    static constexpr std::size_t keptWeight = 2;
    static constexpr std::size_t fittedWeight = 3;
    static constexpr std::size_t oversizeWeight = 4;

    std::span<const Box* const> sample() const { return {m_sample.data(), std::min(m_taken, largestSample)}; }

    /// What every root costs. It is as much as one object in 64 that it serves badly.
    std::size_t tolerance() const { return sample().size(); }

    void consider(const Box& root, std::size_t weight)
    {
        if (weight * tolerance() >= m_leastCost || !Lattice<Dim, Scalar>::canDivide(root))
            return;
        if (const std::size_t cost = weight * (tolerance() + 64 * badlyServedBy(root)); cost < m_leastCost) {
            m_leastCost = cost;
            m_best = root;
        }
    }

    /// Those that are outside, and those that start on the same step as an earlier one.
    std::size_t badlyServedBy(const Box& root) const
    {
        const Lattice<Dim, Scalar> lattice(root);
        std::array<std::uint64_t, largestSample> starts;
        std::uint64_t* end = starts.data();
        for (const Box* box : sample()) {
            const Span<Dim> span = lattice.spanOf(*box);
            std::uint64_t start = 0;
            bool isOnBorder = false;
            for (int axis = 0; axis < Dim; ++axis) {
                start = start << largestDepth | span.min[axis];
                isOnBorder |= span.max[axis] == 0 || span.min[axis] == latticeSteps - 1;
            }
            if (!isOnBorder || overlaps(root, *box))
                *end++ = start;
        }
        std::sort(starts.data(), end);
        return sample().size() - (std::unique(starts.data(), end) - starts.data());
    }

    /// A square around all but `leftOut` of the sample on each side, and `growth` times as wide.
    Box rootAround(std::size_t leftOut, Scalar growth) const
    {
        Box bounds;
        for (int axis = 0; axis < Dim; ++axis) {
            bounds.min[axis] = ranked(&Box::min, axis, leftOut);
            bounds.max[axis] = ranked(&Box::max, axis, sample().size() - 1 - leftOut);
        }
        const Vec<Dim, Scalar> center = bounds.min / 2 + bounds.max / 2;
        constexpr auto largest = largestCoordinate<Scalar>();
        Scalar reach = std::min(halfSideOf(bounds), largest / 4 / growth) * growth;
        // Far from the origin, a smaller root would be lost in rounding.
        for (int axis = 0; axis < Dim; ++axis)
            reach = std::max({reach, center[axis] / (1 << 20), -center[axis] / (1 << 20)});
        if (reach == 0)
            reach = 1;
        for (int axis = 0; axis < Dim; ++axis) {
            bounds.min[axis] = std::max(center[axis] - reach, -largest);
            bounds.max[axis] = std::min(center[axis] + reach, largest);
        }
        return bounds;
    }

    /// The coordinate that has `rank` smaller ones.
    Scalar ranked(Vec<Dim, Scalar> Box::* corner, int axis, std::size_t rank) const
    {
        std::array<Scalar, largestSample> room;
        const std::span values(room.data(), sample().size());
        std::ranges::transform(sample(), values.begin(),
                               [&](const Box* box) { return (box->*corner)[axis]; });
        std::ranges::nth_element(values, values.begin() + rank);
        return values[rank];
    }

    std::array<const Box*, largestSample> m_sample;
    std::size_t m_taken = 0; ///< Among sparse ids, more are taken than there is room for.
    Box m_best;
    std::size_t m_leastCost = std::numeric_limits<std::size_t>::max();
};

} // namespace gridtune::detail
