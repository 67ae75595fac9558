#include "core/targets/grid_rules.hpp"

#include "core/grid/src/lattice.hpp"
#include "core/grid/src/rays.hpp"
#include "core/targets/grid_frame.hpp"

namespace gridtune {
namespace {

template <int Dim>
class GridRules final : public Rules {
public:
    template <class Scalar>
    GridRules(GridType<Dim, Scalar> type, const Bounds& world, std::span<const Bounds> boxes,
              const Guest& guest)
        : m_rayLattice({narrowed<Dim>(world.min), narrowed<Dim>(world.max)}), m_ray(guest.ray)
    {
        const detail::Lattice lattice(type.boxOf(world));
        m_spans.reserve(boxes.size() + 1);
        for (const Bounds& box : boxes)
            m_spans.push_back(lattice.spanOf(type.boxOf(box)));
        m_spans.push_back(lattice.spanOf(type.boxOf(guest.box)));
    }

    unsigned childrenHolding(BodyIndex body, const Region& cell) const override
    {
        return placeOf(cell, Place()).childrenTouching(m_spans[body]);
    }

    unsigned childrenAsked(BodyIndex body, const Region& cell) const override
    {
        return m_ray && body + 1 == m_spans.size() ? childrenCrossed(placeOf(cell, Place()))
                                                   : childrenHolding(body, cell);
    }

    bool countsAll() const override { return false; }
    bool countsAt(BodyIndex body, int depth) const override { return m_spans[body].countsAt(depth); }
    bool followsRays() const override { return true; }

private:
    using Place = detail::Place<Dim>;

    unsigned childrenCrossed(const Place& place) const
    {
        const Ray<Dim, double> ray{narrowed<Dim>(m_ray->from), narrowed<Dim>(m_ray->to)};
        unsigned children = 0;
        for (unsigned number = 0; number < Place::childCount; ++number) {
            if (detail::entryOf(ray, m_rayLattice.catchmentOf(place.child(number))))
                children |= 1U << number;
        }
        return children;
    }

    std::vector<detail::Span<Dim>> m_spans; ///< The guest's is the last.
    detail::Lattice<Dim, double> m_rayLattice;
    std::optional<Segment> m_ray;
};

} // namespace

std::unique_ptr<Rules> makeGridRules(const Frame& frame, std::span<const Bounds> boxes, const Guest& guest)
{
    const auto make = [&]<int Dim, class Scalar>(GridType<Dim, Scalar> type) -> std::unique_ptr<Rules> {
        return std::make_unique<GridRules<Dim>>(type, frame.world, boxes, guest);
    };
    return std::visit(make, gridTypeOf(frame.dimensions(), frame.numbers));
}

} // namespace gridtune
