#include "core/reference/boost_reference.hpp"

#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>

#include <cmath>
#include <numbers>

namespace gridtune {
namespace {

namespace bg = boost::geometry;

using BoostPoint = bg::model::d2::point_xy<double>;
using BoostBox = bg::model::box<BoostPoint>;
using BoostLine = bg::model::linestring<BoostPoint>;
using BoostPolygon = bg::model::polygon<BoostPoint>;
using BoostPoint3 = bg::model::point<double, 3, bg::cs::cartesian>;
using BoostBox3 = bg::model::box<BoostPoint3>;
using Core = std::variant<BoostPoint, BoostLine, BoostPolygon>;

/// Below 1, Boost's tolerances are absolute, and it takes small shapes that are apart as touching.
/// So it gets every length magnified, by a power of two, which changes no digit.
constexpr double magnification = 0x1p64;

BoostPoint magnified(double x, double y)
{
    return {x * magnification, y * magnification};
}

/// Rounding error grows with the numbers that went in. This allows for a few dozen roundings.
constexpr double relativeSlack = 32 * std::numeric_limits<double>::epsilon();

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

Block blockOf(const Geometry& geometry)
{
    if (const auto* ball = std::get_if<Ball>(&geometry))
        return {{ball->center, ball->center}, ball->radius * magnification};
    return {std::get<Bounds>(geometry)};
}

/// Boost's algorithms are undefined for a polygon with no area or a line with no length.
Core simplestCore(BoostLine line, bool closed)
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

BoostLine cornersOf(double left, double top, double right, double bottom)
{
    return {magnified(left, top), magnified(right, top), magnified(right, bottom), magnified(left, bottom)};
}

Solid solidOf(const Ball& ball)
{
    const BoostPoint center = magnified(ball.center.x, ball.center.y);
    return {center, ball.radius * magnification, {center, center}, true};
}

Solid solidOf(const Bounds& box)
{
    return {simplestCore(cornersOf(box.min.x, box.min.y, box.max.x, box.max.y), true),
            0,
            {magnified(box.min.x, box.min.y), magnified(box.max.x, box.max.y)},
            true};
}

Solid solidOf(const Figure& figure)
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

bool intersects(const Core& a, const Core& b)
{
    return std::visit([](const auto& one, const auto& other) { return bg::intersects(one, other); }, a, b);
}

/// Negative if round shapes overlap, and 0 if others do.
double gapBetween(const Solid& a, const Solid& b)
{
    const auto distance = [](const auto& one, const auto& other) -> double {
        return bg::distance(one, other);
    };
    return std::visit(distance, a.core, b.core) - (a.radius + b.radius);
}

double gapBetween(const Block& a, const Block& b)
{
    return bg::distance(a.envelope, b.envelope) - (a.radius + b.radius);
}

bool collide(const Block& a, const Block& b)
{
    return a.isBox() && b.isBox() ? bg::intersects(a.envelope, b.envelope) : gapBetween(a, b) <= 0;
}

bool collide(const Solid& a, const Solid& b)
{
    if (a.isBox() && b.isBox())
        return bg::intersects(a.envelope, b.envelope);
    return a.radius + b.radius > 0 ? gapBetween(a, b) <= 0 : intersects(a.core, b.core);
}

/// Boost does not measure how deep shapes overlap, so this tries to part them.
bool canBeParted(const Core& a, const Core& b, double step)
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
bool isWithinSlack(const Block& a, const Block& b)
{
    return std::abs(gapBetween(a, b)) <= a.slack() + b.slack();
}

bool isWithinSlack(const Solid& a, const Solid& b)
{
    const double slack = a.slack() + b.slack();
    if (a.radius + b.radius == 0 && intersects(a.core, b.core))
        return canBeParted(a.core, b.core, slack);
    return std::abs(gapBetween(a, b)) <= slack;
}

/// `solids` are beside the frame's bodies.
template <class Kind>
std::vector<BodyPair> collisionsOf(const Frame& frame, const std::vector<Kind>& solids,
                                   const std::stop_token& stop)
{
    using Item = std::pair<decltype(Kind::envelope), std::uint32_t>;
    std::vector<std::vector<Item>> itemsOfLayer(frame.layers.count());
    for (BodyIndex body = 0; body < solids.size(); ++body)
        itemsOfLayer[frame.bodies[body].layer].emplace_back(
            solids[body].grownBy(solids[body].radius + solids[body].slack()), body);

    // A tree for each layer, so that a pile of objects that ignore each other costs nothing.
    const std::vector<bg::index::rtree<Item, bg::index::quadratic<16>>> trees(itemsOfLayer.begin(),
                                                                              itemsOfLayer.end());
    std::vector<BodyPair> pairs;
    std::vector<Item> near;
    for (const auto& [layer, otherLayer] : frame.layers.collisions()) {
        for (const auto& [box, body] : itemsOfLayer[layer]) {
            if (stop.stop_requested())
                return {};
            near.clear();
            trees[otherLayer].query(bg::index::intersects(box), std::back_inserter(near));
            for (const Item& other : near) {
                if ((layer != otherLayer || body < other.second) &&
                    collide(solids[body], solids[other.second]))
                    pairs.push_back(BodyPair::of(body, other.second));
            }
        }
    }
    std::ranges::sort(pairs);
    return pairs;
}

} // namespace

struct BoostReference::Shapes {
    std::variant<std::vector<Solid>, std::vector<Block>> solids;
};

BoostReference::BoostReference(const Frame& frame) : m_frame(frame)
{
    const auto each = [&](const auto& convert) {
        std::vector<decltype(convert(Geometry()))> solids;
        solids.reserve(frame.bodies.size());
        for (const Body& body : frame.bodies)
            solids.push_back(convert(body.geometry));
        return std::make_unique<const Shapes>(Shapes{std::move(solids)});
    };
    const auto anySolidOf = [](const Geometry& geometry) {
        return std::visit([](const auto& shape) { return solidOf(shape); }, geometry);
    };
    m_shapes = frame.dimensions() == 3 ? each(blockOf) : each(anySolidOf);
}

BoostReference::~BoostReference() = default;

std::vector<BodyPair> BoostReference::collisions(const std::stop_token& stop) const
{
    return std::visit([&](const auto& solids) { return collisionsOf(m_frame, solids, stop); },
                      m_shapes->solids);
}

bool BoostReference::isTie(BodyPair pair) const
{
    const auto isClose = [&](const auto& solids) {
        return !(solids[pair.a].isBox() && solids[pair.b].isBox()) &&
               isWithinSlack(solids[pair.a], solids[pair.b]);
    };
    return m_frame.layers.collide(m_frame.bodies[pair.a].layer, m_frame.bodies[pair.b].layer) &&
           std::visit(isClose, m_shapes->solids);
}

double BoostReference::gapOf(BodyPair pair) const
{
    const auto gap = [&](const auto& solids) { return gapBetween(solids[pair.a], solids[pair.b]); };
    return std::visit(gap, m_shapes->solids) / magnification;
}

bool BoostReference::boxesOnlyTouch(BodyPair pair) const
{
    const auto boxOf = [](const Solid& solid) { return solid.grownBy(solid.radius); };
    const auto endsBefore = [](const BoostBox& one, const BoostBox& other) {
        return one.max_corner().x() <= other.min_corner().x() ||
               one.max_corner().y() <= other.min_corner().y();
    };
    const auto& solids = std::get<std::vector<Solid>>(m_shapes->solids);
    const BoostBox a = boxOf(solids[pair.a]);
    const BoostBox b = boxOf(solids[pair.b]);
    return endsBefore(a, b) || endsBefore(b, a);
}

} // namespace gridtune
