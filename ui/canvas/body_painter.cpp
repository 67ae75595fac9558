#include "ui/canvas/body_painter.hpp"

#include "core/scene/stand_in.hpp"

namespace gridtune::ui {
namespace {

constexpr double pointRadius = 2.5;

double widthOnScreen(const Bounds& bounds, const ViewTransform& view)
{
    return longestSideOf(bounds) * view.scale();
}

QPainterPath capsulePath(QPointF from, QPointF to, double radius)
{
    const QLineF axis(from, to);
    QPainterPath path;
    path.addRoundedRect(-radius, -radius, axis.length() + 2 * radius, 2 * radius, radius, radius);
    return QTransform::fromTranslate(from.x(), from.y()).rotate(-axis.angle()).map(path);
}

QPainterPath figurePath(const Figure& figure, const ViewTransform& view)
{
    QPolygonF points;
    for (const Point& point : figure.outline->points)
        points.append(view.toScreen(figure.at + point));
    if (figure.outline->shape.radius > 0)
        return capsulePath(points.front(), points.back(), figure.outline->shape.radius * view.scale());
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    path.addPolygon(points);
    if (figure.outline->filled)
        path.closeSubpath();
    return path;
}

void paintBody(const Easel& easel, const Body& body, double width, bool hit)
{
    const auto& [painter, view, colors] = easel;
    const QColor color = colors.layer(body.layer);
    const auto* ball = std::get_if<Ball>(&body.geometry);
    if (isLine(body.geometry)) {
        const QPainterPath path = pathOf(body.geometry, view);
        if (hit)
            painter.strokePath(path, QPen(colors.hit, 4));
        painter.strokePath(path, QPen(color, 2));
        return;
    }
    // Large shapes are see-through, so that the cells and the objects under them show.
    const bool large = width > 16;
    const double opacity = hit ? 0.5 : 0.25;
    painter.setBrush(withAlpha(hit ? mixed(color, colors.hit, 0.15) : color, large ? opacity : 1));
    if (hit)
        painter.setPen(QPen(colors.hit, 1));
    else
        painter.setPen(large || !ball ? QPen(color, 1) : QPen(Qt::NoPen));

    if (ball) {
        const double radius = radiusOnScreen(*ball, view);
        painter.drawEllipse(view.toScreen(ball->center), radius, radius);
    } else {
        painter.drawPath(pathOf(body.geometry, view));
    }
}

} // namespace

QPolygonF diamondAt(QPointF center, double size)
{
    return QPolygonF({{size, 0}, {0, size}, {-size, 0}, {0, -size}}).translated(center);
}

bool isLine(const Geometry& geometry)
{
    const auto* figure = std::get_if<Figure>(&geometry);
    return figure && !figure->outline->filled && figure->outline->shape.radius == 0;
}

QPainterPath pathOf(const Geometry& geometry, const ViewTransform& view)
{
    if (const auto* figure = std::get_if<Figure>(&geometry))
        return figurePath(*figure, view);
    QPainterPath path;
    if (const auto* ball = std::get_if<Ball>(&geometry))
        path.addEllipse(view.toScreen(ball->center), radiusOnScreen(*ball, view),
                        radiusOnScreen(*ball, view));
    else if (const auto& box = std::get<Bounds>(geometry); widthOnScreen(box, view) >= 2)
        path.addRect(view.toScreenClipped(box));
    else
        path.addRect(QRectF(view.toScreen(centerOf(box)) - QPointF(1, 1), QSizeF(2, 2)));
    return path;
}

double radiusOnScreen(const Ball& ball, const ViewTransform& view)
{
    return ball.radius == 0 ? pointRadius : std::max(1.5, ball.radius * view.scale());
}

std::vector<SeenBody> bodiesSeen(const ViewTransform& view, const FrameResult& result, const Sight& sight)
{
    const std::vector<Body>& bodies = result.frame.bodies;
    std::vector<bool> hit(bodies.size());
    for (const BodyPair pair : result.hits)
        hit[pair.a] = hit[pair.b] = true;
    std::vector<SeenBody> seen;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (const Bounds bounds = boundsOf(bodies[i].geometry);
            sight.shows(bodies[i].layer) && view.shows(bounds, 2 * pointRadius))
            seen.push_back({&bodies[i], centerOf(bounds), widthOnScreen(bounds, view), hit[i]});
    }
    return seen;
}

bool paintInCrowd(const Easel& easel, const SeenBody& seen, const QColor& color)
{
    if (seen.width > 6)
        return false;
    const int side = std::max(2, qRound(seen.width));
    const QPoint corner = (easel.view.toScreen(seen.center) - QPointF(side, side) / 2).toPoint();
    easel.painter.fillRect(QRect(corner, QSize(side, side)), seen.hit ? easel.colors.hit : color);
    return true;
}

void paintBodies(const Easel& easel, const FrameResult& result, const Sight& sight)
{
    const std::vector<SeenBody> bodies = bodiesSeen(easel.view, result, sight);
    const bool crowded = bodies.size() > crowd;
    easel.painter.setRenderHint(QPainter::Antialiasing, !crowded);
    for (const SeenBody& seen : bodies) {
        if (!crowded || !paintInCrowd(easel, seen, easel.colors.layer(seen.body->layer)))
            paintBody(easel, *seen.body, seen.width, seen.hit);
    }
}

void paintVolumes(const Easel& easel, const Frame& frame, Volume volume, const Sight& sight)
{
    const auto& [painter, view, colors] = easel;
    // An outline says nothing at a few pixels, and in a crowd only the largest are worth their time.
    std::vector<std::pair<double, const Body*>> bodies;
    for (const Body& body : frame.bodies) {
        const Bounds bounds = boundsOf(body.geometry);
        if (const double width = widthOnScreen(bounds, view);
            width >= 6 && sight.shows(body.layer) && view.shows(bounds, width))
            bodies.emplace_back(width, &body);
    }
    std::ranges::stable_sort(bodies, std::greater(), [](const auto& entry) { return entry.first; });
    bodies.resize(std::min(bodies.size(), crowd / 4));

    painter.setRenderHint(QPainter::Antialiasing);
    const ViewTransform flat = view.flattened();
    const QPen pen(withAlpha(colors.volume, 0.9), 1);
    for (const auto& [width, body] : bodies)
        painter.strokePath(
            pathOf(StandIn(body->geometry, frame.dimensions(), volume).silhouette(view.projection()), flat),
            pen);
}

void paintEmitters(const Easel& easel, const Scene& scene, const Sight& sight)
{
    const auto& [painter, view, colors] = easel;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(withAlpha(colors.canvas, 0.8));
    for (const Emitter& emitter : scene.emitters) {
        if (!sight.shows(emitter.layer) || !view.shows({emitter.at, emitter.at}, emitterMarkSize))
            continue;
        painter.setPen(QPen(colors.layer(emitter.layer), 1.5));
        painter.drawPolygon(diamondAt(view.toScreen(emitter.at), emitterMarkSize));
    }
}

void paintSelection(const Easel& easel, const Scene& scene, const Selection& selection, const Sight& sight)
{
    const auto& [painter, view, colors] = easel;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colors.text, 0, Qt::DashLine));
    const auto frameIn = [&, flat = view.flattened()](const Geometry& shape, double margin) {
        if (const Bounds seen = boundsOf(sight.projection.flat(shape)); flat.shows(seen, margin))
            easel.painter.drawRect(flat.toScreenClipped(seen).adjusted(-margin, -margin, margin, margin));
    };
    for (const std::size_t index : selection.objects) {
        if (const auto shown = geometryInSight(scene, *scene.objects[index], sight))
            frameIn(*shown, 4);
    }
    for (const std::size_t index : selection.emitters) {
        const Emitter& emitter = scene.emitters[index];
        frameIn(Ball{emitter.at}, emitterMarkSize + 4);
        if (emitter.area != Point{})
            frameIn(centered(emitter.at, emitter.area), 0);
    }
}

void paintDisagreements(const Easel& easel, const Frame& frame, const Verdict& verdict)
{
    const auto& [painter, view, colors] = easel;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colors.bad, 2));
    const auto ring = [&](std::uint32_t body) {
        const QRectF box = easel.view.toScreenClipped(boundsOf(frame.bodies[body].geometry));
        easel.painter.drawEllipse(box.adjusted(-6, -6, 6, 6));
        return box.center();
    };
    for (const auto* pairs : {&verdict.missed, &verdict.extra}) {
        for (const BodyPair pair : *pairs)
            painter.drawLine(ring(pair.a), ring(pair.b));
    }
}

} // namespace gridtune::ui
