#pragma once

// Shapes as Boost.Geometry takes them, and its tests of two. Only boost_reference.cpp includes this, since it
// is slow to compile and has to be optimised.

#include "core/scene/shape.hpp"

#include <boost/geometry.hpp>

#include <cmath>
#include <numbers>

namespace gridtune::reference {

namespace bg = boost::geometry;

using BoostPoint = bg::model::d2::point_xy<double>;
using BoostBox = bg::model::box<BoostPoint>;
using BoostLine = bg::model::linestring<BoostPoint>;
using BoostPolygon = bg::model::polygon<BoostPoint>;
using BoostPoint3 = bg::model::point<double, 3, bg::cs::cartesian>;
using BoostBox3 = bg::model::box<BoostPoint3>;
using BoostSegment3 = bg::model::segment<BoostPoint3>;
using Core = std::variant<BoostPoint, BoostLine, BoostPolygon>;

/// Below 1, Boost's tolerances are absolute, and it takes small shapes that are apart as touching.
/// So it gets every length magnified, by a power of two, which changes no digit.
inline constexpr double magnification = 0x1p64;

inline BoostPoint magnified(double x, double y)
{
    return {x * magnification, y * magnification};
}

inline BoostPoint3 magnified(Point point)
{
    return {point.x * magnification, point.y * magnification, point.z * magnification};
}

/// Rounding error grows with the numbers that went in. This allows for a few dozen roundings.
inline constexpr double relativeSlack = 32 * std::numeric_limits<double>::epsilon();

/// In 2D: the points within `radius` of `core`.
struct Solid {
    Core core;
    double radius = 0;
    BoostBox envelope{};  ///< Of the core.
    bool upright = false; ///< The core is its own envelope.
    double offset = 0;    ///< The size of the shape's own origin, which may cancel against its points.

    bool isBox() const { return upright && radius == 0; }

    double slack() const
    {
        const double largest =
            std::max({std::abs(envelope.min_corner().x()), std::abs(envelope.min_corner().y()),
                      std::abs(envelope.max_corner().x()), std::abs(envelope.max_corner().y())});
        return relativeSlack * (largest + radius + offset);
    }

    BoostBox grownBy(double margin) const
    {
        return {{envelope.min_corner().x() - margin, envelope.min_corner().y() - margin},
                {envelope.max_corner().x() + margin, envelope.max_corner().y() + margin}};
    }
};

/// In 3D, where Boost has only points and boxes: the points within `radius` of a box.
struct Block {
    Bounds core;
    double radius = 0;
    BoostBox3 envelope = grownBy(0);

    bool isBox() const { return radius == 0; }

    double slack() const
    {
        return relativeSlack * (magnification * std::max({-core.min.x, -core.min.y, -core.min.z, core.max.x,
                                                          core.max.y, core.max.z}) +
                                radius);
    }

    BoostBox3 grownBy(double margin) const
    {
        const auto moved = [](Point point, double by) {
            return BoostPoint3(point.x * magnification + by, point.y * magnification + by,
                               point.z * magnification + by);
        };
        return {moved(core.min, -margin), moved(core.max, margin)};
    }
};

/// A ray in 3D.
struct Beam {
    BoostSegment3 core;
    Block around;
};

inline Block blockOf(const Geometry& geometry)
{
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return {{ball->center, ball->center}, ball->radius * magnification};
    return {std::get<Bounds>(geometry)};
}

/// Boost's algorithms are undefined for a polygon with no area or a line with no length.
inline Core simplestCore(BoostLine line, bool closed)
{
    const auto same = [](const BoostPoint& a, const BoostPoint& b) {
        return a.x() == b.x() && a.y() == b.y();
    };
    if (closed)
        line.push_back(line.front());
    line.erase(std::ranges::unique(line, same).begin(), line.end());
    if (line.size() == 1)
        return line.front();
    const auto offTheLine = [&](const BoostPoint& point) {
        return (line[1].x() - line[0].x()) * (point.y() - line[0].y()) !=
               (line[1].y() - line[0].y()) * (point.x() - line[0].x());
    };
    if (!closed || std::ranges::none_of(line, offTheLine))
        return line;
    BoostPolygon polygon;
    polygon.outer().assign(line.begin(), line.end());
    bg::correct(polygon);
    return polygon;
}

inline BoostLine cornersOf(double left, double top, double right, double bottom)
{
    return {magnified(left, top), magnified(right, top), magnified(right, bottom), magnified(left, bottom)};
}

inline Solid solidOf(const Ball& ball)
{
    const BoostPoint center = magnified(ball.center.x, ball.center.y);
    return {center, ball.radius * magnification, {center, center}, true};
}

inline Solid solidOf(const Bounds& box)
{
    return {simplestCore(cornersOf(box.min.x, box.min.y, box.max.x, box.max.y), true),
            0,
            {magnified(box.min.x, box.min.y), magnified(box.max.x, box.max.y)},
            true};
}

inline Solid solidOf(const Figure& figure)
{
    const Shape& shape = figure.outline->shape;
    BoostLine line;
    if (shape.kind == ShapeKind::Box)
        line = cornersOf(-shape.size.x / 2, -shape.size.y / 2, shape.size.x / 2, shape.size.y / 2);
    for (const Point& point : shape.points)
        line.push_back(magnified(point.x, point.y));

    const BoostPoint at = magnified(figure.at.x, figure.at.y);
    const double radians = std::fmod(shape.angle, 360) * std::numbers::pi / 180;
    const double cos = std::cos(radians);
    const double sin = std::sin(radians);
    for (BoostPoint& point : line)
        point = {at.x() + (point.x() * cos - point.y() * sin), at.y() + (point.x() * sin + point.y() * cos)};
    const bool closed = shape.kind == ShapeKind::Box || shape.kind == ShapeKind::Polygon;
    return {simplestCore(line, closed), shape.radius * magnification, bg::return_envelope<BoostBox>(line),
            false, std::abs(at.x()) + std::abs(at.y())};
}

inline Solid solidOf(const Geometry& geometry)
{
    return std::visit([](const auto& shape) { return solidOf(shape); }, geometry);
}

inline Solid solidOf(const Segment& ray)
{
    const BoostLine line{magnified(ray.from.x, ray.from.y), magnified(ray.to.x, ray.to.y)};
    return {simplestCore(line, false), 0, bg::return_envelope<BoostBox>(line), ray.from == ray.to};
}

inline Beam beamOf(const Segment& ray)
{
    Bounds around;
    for (int axis = 0; axis < axisCount; ++axis)
        std::tie(around.min[axis], around.max[axis]) = std::minmax(ray.from[axis], ray.to[axis]);
    return {{magnified(ray.from), magnified(ray.to)}, {around}};
}

inline bool intersects(const Core& a, const Core& b)
{
    return std::visit([](const auto& one, const auto& other) { return bg::intersects(one, other); }, a, b);
}

/// Negative if round shapes overlap, and 0 if others do.
inline double gapBetween(const Solid& a, const Solid& b)
{
    const auto distance = [](const auto& one, const auto& other) -> double {
        return bg::distance(one, other);
    };
    return std::visit(distance, a.core, b.core) - (a.radius + b.radius);
}

inline double gapBetween(const Block& a, const Block& b)
{
    return bg::distance(a.envelope, b.envelope) - (a.radius + b.radius);
}

/// `ball` has a point for its core.
inline double gapBetween(const Beam& beam, const Block& ball)
{
    return bg::distance(ball.envelope.min_corner(), beam.core) - ball.radius;
}

inline bool collide(const Beam& beam, const Block& block)
{
    if (!block.isBox())
        return gapBetween(beam, block) <= 0;
    return bg::intersects(beam.around.envelope, block.envelope) && bg::intersects(beam.core, block.envelope);
}

inline bool collide(const Block& a, const Block& b)
{
    return a.isBox() && b.isBox() ? bg::intersects(a.envelope, b.envelope) : gapBetween(a, b) <= 0;
}

inline bool collide(const Solid& a, const Solid& b)
{
    if (a.isBox() && b.isBox())
        return bg::intersects(a.envelope, b.envelope);
    return a.radius + b.radius > 0 ? gapBetween(a, b) <= 0 : intersects(a.core, b.core);
}

/// Boost does not measure how deep shapes overlap, so this tries to part them.
inline bool canBeParted(const Core& a, const Core& b, double step)
{
    for (int direction = 0; direction < 16; ++direction) {
        const double radians = direction * std::numbers::pi / 8;
        const auto nudge = [&](BoostPoint& point) {
            point = {point.x() + step * std::cos(radians), point.y() + step * std::sin(radians)};
        };
        Core moved = b;
        std::visit([&](auto& core) { bg::for_each_point(core, nudge); }, moved);
        if (!intersects(a, moved))
            return true;
    }
    return false;
}

/// Not both are plain boxes.
inline bool isWithinSlack(const Block& a, const Block& b)
{
    return std::abs(gapBetween(a, b)) <= a.slack() + b.slack();
}

inline bool isWithinSlack(const Beam& beam, const Block& block)
{
    const double slack = beam.around.slack() + block.slack();
    if (!block.isBox())
        return std::abs(gapBetween(beam, block)) <= slack;
    Block moved = block;
    if (!collide(beam, block)) {
        moved.envelope = block.grownBy(slack);
        return collide(beam, moved);
    }
    return std::ranges::any_of(std::array{0, 1, 2, 3, 4, 5, 6, 7}, [&](int corner) {
        const auto along = [&](int axis) { return (corner >> axis & 1) != 0 ? slack : -slack; };
        moved.envelope = block.envelope;
        for (BoostPoint3* point : {&moved.envelope.min_corner(), &moved.envelope.max_corner()})
            bg::add_point(*point, BoostPoint3(along(0), along(1), along(2)));
        return !collide(beam, moved);
    });
}

inline bool isWithinSlack(const Solid& a, const Solid& b)
{
    const double slack = a.slack() + b.slack();
    if (a.radius + b.radius == 0 && intersects(a.core, b.core))
        return canBeParted(a.core, b.core, slack);
    return std::abs(gapBetween(a, b)) <= slack;
}

/// Rounding error cannot tip the answer for points and upright boxes.
template <class Kind>
bool couldTip(const Kind& a, const Kind& b)
{
    return !(a.isBox() && b.isBox()) && isWithinSlack(a, b);
}

inline bool couldTip(const Beam& beam, const Block& block)
{
    return isWithinSlack(beam, block);
}

} // namespace gridtune::reference
