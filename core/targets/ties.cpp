#include "core/targets/ties.hpp"

#include "core/scene/distance.hpp"
#include "core/targets/search_area.hpp"

namespace gridtune {
namespace {

/// Points and upright boxes are compared without any rounding.
bool isExactBox(const Geometry& shape)
{
    const auto* ball = std::get_if<Ball>(&shape);
    return ball ? ball->radius == 0 : std::holds_alternative<Bounds>(shape);
}

/// Whether a few rounding errors' move along some axis makes the shape lose its contact. They are
/// those of the numbers in `box`.
template <class Touches>
bool comesLoose(const Geometry& shape, const Bounds& box, int dimensions, const Touches& touchesAt)
{
    const double nudge = 1e-12 * (lengthOf(box.min) + lengthOf(box.max));
    for (int axis = 0; axis < dimensions; ++axis) {
        for (const double step : {-nudge, nudge}) {
            Point offset;
            offset[axis] = step;
            if (!touchesAt(translated(shape, offset)))
                return true;
        }
    }
    return false;
}

bool onlyTouch(const Bounds& a, const Bounds& b)
{
    return a.max.x <= b.min.x || b.max.x <= a.min.x || a.max.y <= b.min.y || b.max.y <= a.min.y;
}

} // namespace

bool Ties::isTie(BodyPair pair) const
{
    if (m_touching == Touching::IsApart && onlyTouch(m_input.boxes[pair.a], m_input.boxes[pair.b]))
        return true;
    Body a = m_input.frame.bodies[pair.a];
    const Body& b = m_input.frame.bodies[pair.b];
    if (isExactBox(a.geometry) && isExactBox(b.geometry) && a.travel == b.travel)
        return false;
    const Bounds box = b.isSwept() ? united(boundsOf(a), boundsOf(b)) : boundsOf(a);
    return comesLoose(m_input.frame.bodies[pair.a].geometry, box, m_input.frame.dimensions(),
                      [&](const Geometry& moved) {
                          a.geometry = moved;
                          return touches(a, b, Numbers::Float);
                      });
}

bool Ties::isTie(const Query& query, BodyIndex body) const
{
    if (m_touching == Touching::IsApart &&
        onlyTouch(areaOfOwnSearch(query, {}, m_input.frame.dimensions()).box, m_input.boxes[body]))
        return true;
    const Geometry& shape = m_input.frame.bodies[body].geometry;
    const auto* overlap = std::get_if<OverlapQuery>(&query.form);
    return !(overlap && isExactBox(overlap->shape) && isExactBox(shape)) &&
           comesLoose(shape, boundsOf(shape), m_input.frame.dimensions(), [&](const Geometry& moved) {
               return distanceOfHit(query, moved, Numbers::Float).has_value();
           });
}

} // namespace gridtune
