#include "core/targets/library/grid_rules.hpp"

#include "core/targets/library/grid_frame.hpp"

#include <gridtune/grid.hpp>

namespace gridtune {
namespace {

template <int Dim, class Scalar>
class GridRules final : public TreeRules {
public:
    using Type = GridType<Dim, Scalar>;

    GridRules(const Bounds& world, std::span<const Bounds> boxes) : m_grid({.world = Type::boxOf(world)})
    {
        m_boxes.reserve(boxes.size());
        std::ranges::transform(boxes, std::back_inserter(m_boxes), Type::boxOf);
    }

    unsigned childrenHolding(BodyIndex body, const Region& cell) const override
    {
        return childrenTouching(m_boxes[body], cell);
    }

    unsigned childrenVisited(BodyIndex body, const Region& cell) const override
    {
        return childrenHolding(body, cell);
    }

    unsigned childrenVisited(const SearchArea& area, const Region& cell) const override
    {
        const auto* ray = std::get_if<Segment>(&area.shape);
        return ray ? childrenTouching(Type::rayOf(*ray), cell)
                   : childrenTouching(Type::searchBoxOf(area.box), cell);
    }

    bool countsAll() const override { return false; }
    bool countsAt(BodyIndex body, int depth) const override { return m_grid.countsAt(depth, m_boxes[body]); }
    bool followsRays() const override { return true; }

private:
    template <class Shape>
    unsigned childrenTouching(const Shape& shape, const Region& cell) const
    {
        unsigned children = 0;
        for (unsigned number = 0; number < 1U << Dim; ++number) {
            Cell<Dim> child{.depth = cell.depth + 1};
            for (int axis = 0; axis < Dim; ++axis)
                child.index[axis] = static_cast<int>(2 * cell.index[axis] + (number >> axis & 1U));
            children |= static_cast<unsigned>(m_grid.touches(child, shape)) << number;
        }
        return children;
    }

    Grid<Dim, Scalar> m_grid; ///< Empty. Its settings alone decide where things go.
    std::vector<Box<Dim, Scalar>> m_boxes;
};

} // namespace

std::unique_ptr<TreeRules> makeGridRules(const Frame& frame, std::span<const Bounds> boxes)
{
    const auto make = [&]<int Dim, class Scalar>(GridType<Dim, Scalar>) -> std::unique_ptr<TreeRules> {
        return std::make_unique<GridRules<Dim, Scalar>>(frame.world, boxes);
    };
    return std::visit(make, gridTypeOf(frame.dimensions(), frame.numbers));
}

} // namespace gridtune
