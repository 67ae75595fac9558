#include "ui/canvas/query_lines.hpp"

#include "ui/canvas/body_painter.hpp"
#include "ui/canvas/room_painter.hpp"

#include <QtMath>

#include <cmath>

namespace gridtune::ui {
namespace {

/// In pixels. A smaller query would be lost among the objects.
constexpr double leastQueryRadius = 4;

QPointF middleOfCanvas(const ViewTransform& view)
{
    return QRectF({}, view.size()).center();
}

/// Of a circle that is a little larger than the canvas.
double radiusOfCanvas(const ViewTransform& view)
{
    return std::hypot(view.size().width(), view.size().height()) / 2 + 8;
}

void addNearCanvas(QPainterPath& path, const QLineF& line, const ViewTransform& view)
{
    const double length = line.length();
    if (length == 0)
        return;
    const QPointF direction = (line.p2() - line.p1()) / length;
    const double abreast = QPointF::dotProduct(middleOfCanvas(view) - line.p1(), direction);
    const double from = std::max(0.0, abreast - radiusOfCanvas(view));
    const double to = std::min(length, abreast + radiusOfCanvas(view));
    const double aside = QLineF(line.p1() + direction * abreast, middleOfCanvas(view)).length();
    if (from < to && aside < radiusOfCanvas(view)) {
        path.moveTo(line.p1() + direction * from);
        path.lineTo(line.p1() + direction * to);
    }
}

QPainterPath circleNearCanvas(QPointF center, double radius, const ViewTransform& view)
{
    QPainterPath path;
    if (radius <= 2 * radiusOfCanvas(view)) {
        path.addEllipse(center, radius, radius);
        return path;
    }
    const QLineF toCanvas(center, middleOfCanvas(view));
    if (std::abs(toCanvas.length() - radius) > radiusOfCanvas(view))
        return path;
    constexpr int steps = 24;
    const double step = qRadiansToDegrees(std::asin(radiusOfCanvas(view) / toCanvas.length())) / steps;
    QPolygonF arc;
    for (int i = -steps; i <= steps; ++i)
        arc.append(center + QLineF::fromPolar(radius, toCanvas.angle() + i * step).p2());
    path.addPolygon(arc);
    return path;
}

QPainterPath shapeNearCanvas(const Geometry& shape, const ViewTransform& view)
{
    const Bounds bounds = boundsOf(shape);
    const double radius = longestSideOf(bounds) * view.scale() / 2;
    if (std::holds_alternative<Ball>(shape) || radius < leastQueryRadius)
        return circleNearCanvas(view.toScreen(centerOf(bounds)), std::max(radius, leastQueryRadius), view);
    if (!view.is3d())
        return pathOf(shape, view);
    QList<QLineF> edges;
    addEdges(edges, bounds, view);
    QPainterPath path;
    for (const QLineF& edge : edges)
        addNearCanvas(path, edge, view);
    return path;
}

Ball rangeOf(const NearestQuery& nearest)
{
    return {nearest.at, std::isfinite(nearest.range) ? nearest.range : 0};
}

} // namespace

bool showsQuery(const Sight& sight, const Query& query)
{
    return query.layer == anyLayer || sight.shows(query.layer);
}

QPainterPath ringAround(const Geometry& shape, const ViewTransform& view)
{
    constexpr double widestRinged = 30;
    constexpr double gap = 2.5;
    const QRectF box = view.toScreen(boundsOf(shape));
    const auto* ball = std::get_if<Ball>(&shape);
    const double width = ball ? 2 * ball->radius * view.scale() : std::hypot(box.width(), box.height());
    if (width > widestRinged)
        return pathOf(view.projection().flat(shape), view.flattened());
    const double radius = std::max(width / 2, 1.5) + gap;
    QPainterPath ring;
    ring.addEllipse(box.center(), radius, radius);
    return ring;
}

Bounds reachOf(const Query& query)
{
    if (const auto* overlap = std::get_if<OverlapQuery>(&query.form))
        return boundsOf(overlap->shape);
    if (const auto* ray = std::get_if<RayQuery>(&query.form))
        return spanning(ray->ray.from, ray->ray.to);
    return boundsOf(Geometry(rangeOf(std::get<NearestQuery>(query.form))));
}

QPainterPath outlineOf(const Query& query, const ViewTransform& view)
{
    if (const auto* overlap = std::get_if<OverlapQuery>(&query.form))
        return shapeNearCanvas(overlap->shape, view);
    if (const auto* ray = std::get_if<RayQuery>(&query.form))
        return lineBetween(ray->ray.from, ray->ray.to, view);
    return shapeNearCanvas(rangeOf(std::get<NearestQuery>(query.form)), view);
}

std::optional<Point> originOf(const Query& query)
{
    if (const auto* ray = std::get_if<RayQuery>(&query.form))
        return ray->ray.from;
    const auto* nearest = std::get_if<NearestQuery>(&query.form);
    return nearest ? std::optional(nearest->at) : std::nullopt;
}

QPainterPath lineBetween(Point from, Point to, const ViewTransform& view)
{
    QPainterPath path;
    addNearCanvas(path, {view.toScreen(from), view.toScreen(to)}, view);
    return path;
}

} // namespace gridtune::ui
