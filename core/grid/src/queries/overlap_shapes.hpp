#pragma once

// A box and a sphere as an `OverlapSearch` sees them. Each has three tests, from the cheapest to the exact:
// its `spans` for the scan of a leaf, `sift` for the spans that are left in doubt, and `overlaps` for a box.

#include "core/grid/src/kernels/leaf_scan.hpp"

#include <gridtune/volumes.hpp>

namespace gridtune::detail {

/// As `Lattice::spanOf`, in the kernel's instructions.
template <class Kernel, int Dim, class Scalar>
Span<Dim> spanWith(Kernel kernel, const Lattice<Dim, Scalar>& lattice, const Box<Dim, Scalar>& box)
{
    Span<Dim> result;
    kernel.forEachSpan(lattice, std::span<const Box<Dim, Scalar>, 1>(&box, 1),
                       [&](std::size_t /*index*/, const Span<Dim>& span) { result = span; });
    return result;
}

template <int Dim, class Scalar>
class BoxQuery {
public:
    BoxQuery(const Box<Dim, Scalar>& box, const Span<Dim>& span) : m_box(box), m_spans{span, span} {}

    const QuerySpans<Dim>& spans() const { return m_spans; }
    /// The scan has decided all that spans can.
    void sift(const Span<Dim>* /*spans*/, ScanResult& /*result*/) const {}
    bool overlaps(const Box<Dim, Scalar>& box) const { return !PortableKernel::areApart(m_box, box); }

private:
    Box<Dim, Scalar> m_box;
    QuerySpans<Dim> m_spans;
};

template <int Dim, class Scalar>
class SphereQuery {
public:
    template <class Kernel>
    SphereQuery(Kernel kernel, const Lattice<Dim, Scalar>& lattice, const Sphere<Dim, Scalar>& sphere)
        : m_sphere(sphere),
          m_spans{spanWith(kernel, lattice, cube(outerRatio)), spanWith(kernel, lattice, cube(innerRatio))},
          m_center(spanWith(kernel, lattice, {sphere.center, sphere.center}).min),
          m_radius(radiusOn(lattice))
    {
    }

    const QuerySpans<Dim>& spans() const { return m_spans; }

    /// Leaves in doubt only the spans near the surface, since a box is seldom in the cache.
    void sift(const Span<Dim>* spans, ScanResult& result) const
    {
        // A step on the border stands for any distance beyond it.
        if (!isOffBorder() || m_radius <= slack)
            return;
        const std::int64_t surelyIn = (m_radius - slack) * (m_radius - slack);
        const std::int64_t surelyOut = (m_radius + slack) * (m_radius + slack);
        std::size_t certain = result.certain.count;
        std::size_t doubtful = 0;
        GRIDTUNE_KEEP_LOOP
        for (const Id id : std::span(result.doubtful.ids.data(), result.doubtful.count)) {
            const std::int64_t squared = squaredStepsTo(spans[id]);
            result.certain.ids[certain] = result.doubtful.ids[doubtful] = id;
            certain += static_cast<std::size_t>(squared < surelyIn);
            doubtful +=
                static_cast<std::size_t>(squared < surelyOut) - static_cast<std::size_t>(squared < surelyIn);
        }
        result.certain.count = certain;
        result.doubtful.count = doubtful;
    }

    bool overlaps(const Box<Dim, Scalar>& box) const { return gridtune::overlaps(m_sphere, box); }

private:
    /// The margin takes in a box whose distance only rounds to the radius.
    static constexpr Scalar outerRatio = Scalar(1025) / Scalar(1024);
    /// Just under 1 over the root of `Dim`. Rounding may move a side outward, but by less than one value of
    /// `Scalar`, and a box whose span crosses the cube's is at least that far inside.
    static constexpr Scalar innerRatio = Scalar(Dim == 2 ? 45 : 36) / Scalar(64);
    /// In steps. A distance is out by under the root of `Dim`, and the radius by under 1.
    static constexpr std::int64_t slack = 3;

    /// Reaches `ratio` times the radius from the centre, and is cut off where coordinates end.
    Box<Dim, Scalar> cube(Scalar ratio) const
    {
        constexpr auto largest = largestCoordinate<Scalar>();
        const Scalar reach = m_sphere.radius * ratio;
        Box<Dim, Scalar> box;
        for (int axis = 0; axis < Dim; ++axis) {
            box.min[axis] = std::max<Scalar>(m_sphere.center[axis] - reach, -largest);
            box.max[axis] = std::min<Scalar>(m_sphere.center[axis] + reach, largest);
        }
        return box;
    }

    std::int64_t radiusOn(const Lattice<Dim, Scalar>& lattice) const
    {
        if constexpr (std::same_as<Scalar, Fixed>) {
            // A sphere that passes `fixedLimit` can reach the border though its cube does not.
            const int last = lattice.stepOf(m_sphere.center.x + m_sphere.radius, 0);
            return last < latticeSteps - 1 ? last - m_center[0] : 0;
        } else {
            return static_cast<std::int64_t>(
                std::min(2.0 * latticeSteps, m_sphere.radius * lattice.reciprocal()));
        }
    }

    bool isOffBorder() const
    {
        bool inside = true;
        for (int axis = 0; axis < Dim; ++axis) {
            inside &= m_spans.outer.min[axis] > 0;
            inside &= m_spans.outer.max[axis] < latticeSteps - 1;
        }
        return inside;
    }

    std::int64_t squaredStepsTo(const Span<Dim>& span) const
    {
        std::int64_t sum = 0;
        for (int axis = 0; axis < Dim; ++axis) {
            const int center = m_center[axis];
            const int gap = std::max(span.min[axis] - center, center - span.max[axis]);
            const std::int64_t steps = gap & ~(gap >> 31); // Compilers may turn `max` with 0 into a branch.
            sum += steps * steps;
        }
        return sum;
    }

    Sphere<Dim, Scalar> m_sphere;
    QuerySpans<Dim> m_spans;
    std::array<std::uint16_t, Dim> m_center;
    std::int64_t m_radius; ///< In steps. It means nothing if the sphere reaches the border.
};

} // namespace gridtune::detail
