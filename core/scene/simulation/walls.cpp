#include "core/scene/simulation/walls.hpp"

#include "core/scene/chain.hpp"

#include <cmath>

namespace gridtune {
namespace {

/// From the nearest point of the ball to `point`, or zero inside it.
Point offsetFromBall(const Ball& ball, Point point)
{
    const Point offset = point - ball.center;
    return withLength(offset, std::max(0.0, lengthOf(offset) - ball.radius));
}

/// The same for the origin of the chain's coordinates.
Point offsetFromChain(const Chain& chain)
{
    if (chain.encloses({}))
        return {};
    Point nearest = chain.start();
    for (std::size_t i = 0; i < chain.segmentCount(); ++i) {
        const auto [from, to] = chain.segment(i);
        const Point along = to - from;
        const double share = from == to ? 0 : std::clamp(-dot(from, along) / dot(along, along), 0.0, 1.0);
        if (const Point foot = from + along * share; dot(foot, foot) < dot(nearest, nearest))
            nearest = foot;
    }
    return offsetFromBall({nearest, chain.radius()}, {});
}

Point offsetFromWall(const Geometry& wall, Point point)
{
    if (const auto* ball = std::get_if<Ball>(&wall))
        return offsetFromBall(*ball, point);
    if (const auto* box = std::get_if<Bounds>(&wall))
        return point - cutTo(*box, {point, point}).min;
    return offsetFromChain(Chain(wall, point));
}

double clearanceOf(Point point, std::span<const Geometry* const> walls)
{
    double least = HUGE_VAL;
    for (const Geometry* wall : walls)
        least = std::min(least, lengthOf(offsetFromWall(*wall, point)));
    return least;
}

/// Twice over, since in a corner one wall pushes toward the other.
Point pushedOut(Ball ball, std::span<const Geometry* const> walls)
{
    for (int round = 0; round < 2; ++round) {
        for (const Geometry* wall : walls) {
            const Point offset = offsetFromWall(*wall, ball.center);
            if (const double depth = ball.radius - lengthOf(offset); depth > 0)
                ball.center = ball.center + withLength(offset, depth);
        }
    }
    return ball.center;
}

} // namespace

void Walls::add(Geometry shape, Layer layer)
{
    m_index.insert(static_cast<Id>(m_shapes.size()), boundsOf(shape), layer);
    m_shapes.push_back(std::move(shape));
}

void Walls::findNear(const Bounds& box, Layer layer, std::vector<const Geometry*>& near,
                     std::vector<Id>& scratch) const
{
    if (m_shapes.empty())
        return;
    m_index.findTouching(box, layer, scratch);
    for (const Id id : scratch)
        near.push_back(&m_shapes[id]);
}

Point slide(const Ball& ball, Point step, std::span<const Geometry* const> walls)
{
    double clearance = clearanceOf(ball.center, walls);
    if (clearance == 0 || clearance >= ball.radius + lengthOf(step))
        return ball.center + step;

    // To cross a wall from this far, the centre would have to move by more than a radius at once.
    const double safe = 0.75 * ball.radius;
    const int parts = static_cast<int>(2 * lengthOf(step) / ball.radius) + 1;
    Point at = ball.center;
    for (int part = 0; part < parts; ++part) {
        // One that starts too near a wall first moves away from it.
        const Point tried = clearance < safe ? at : at + step * (1.0 / parts);
        const Point next = pushedOut({tried, ball.radius}, walls);
        const double nextClearance = clearanceOf(next, walls);
        if (nextClearance < std::min(safe, clearance) || lengthOf(next - at) > ball.radius)
            break;
        at = next;
        clearance = nextClearance;
    }
    return at;
}

} // namespace gridtune
