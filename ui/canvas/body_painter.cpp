#include "ui/canvas/body_painter.hpp"

#include "core/scene/stand_in.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

// More marks would hide the scene and slow the canvas. Zooming in shows those that are passed over.
constexpr double mostFrames = 3000;
constexpr double mostRings = 300;

/// Taking one in so many leaves no more than `most`.
std::size_t strideFor(std::size_t count, double most)
{
    return static_cast<std::size_t>(std::max(1.0, std::ceil(static_cast<double>(count) / most)));
}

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

void paintBody(const Easel& easel, const SeenBody& seen, const Grain& grain)
{
    const auto& [painter, view, colors] = easel;
    const Body& body = *seen.body;
    const QColor color = seen.color;
    const double pen = grain.penWidth(seen.width);
    const bool hit = seen.hit;
    const auto* ball = std::get_if<Ball>(&body.geometry);
    if (isLine(body.geometry)) {
        const QPainterPath path = pathOf(body.geometry, view);
        if (hit)
            painter.strokePath(path, QPen(colors.hit, 4 * pen));
        painter.strokePath(path, QPen(color, 2 * pen));
        return;
    }
    // Large shapes are see-through, so that the cells and the objects under them show.
    const bool large = seen.width > 16;
    const double opacity = hit ? 0.5 : 0.25;
    painter.setBrush(withAlpha(hit ? mixed(color, colors.hit, 0.15) : color, large ? opacity : 1));
    if (hit)
        painter.setPen(QPen(colors.hit, pen));
    else
        painter.setPen(large || !ball ? QPen(color, pen) : QPen(Qt::NoPen));

    if (ball) {
        const double radius = radiusOnScreen(*ball, view, grain);
        painter.drawEllipse(view.toScreen(ball->center), radius, radius);
    } else {
        painter.drawPath(pathOf(body.geometry, view, grain));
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

QPainterPath pathOf(const Geometry& geometry, const ViewTransform& view, const Grain& grain)
{
    if (const auto* figure = std::get_if<Figure>(&geometry))
        return figurePath(*figure, view);
    QPainterPath path;
    const double side = grain.leastSide();
    if (const auto* ball = std::get_if<Ball>(&geometry))
        path.addEllipse(view.toScreen(ball->center), radiusOnScreen(*ball, view, grain),
                        radiusOnScreen(*ball, view, grain));
    else if (const auto& box = std::get<Bounds>(geometry); widthOnScreen(box, view) >= side)
        path.addRect(view.toScreenClipped(box));
    else
        path.addRect(QRectF(view.toScreen(centerOf(box)) - QPointF(side, side) / 2, QSizeF(side, side)));
    return path;
}

double radiusOnScreen(const Ball& ball, const ViewTransform& view, const Grain& grain)
{
    return ball.radius == 0 ? grain.pointRadius() : std::max(grain.leastRadius(), ball.radius * view.scale());
}

BodyStyle flatStyle(const Grain& grain)
{
    return {[grain](const Easel& easel, const SeenBody& seen) { paintBody(easel, seen, grain); }, grain};
}

void paintBodies(const Easel& easel, const FrameResult& result, const Sight& sight,
                 CrowdPainter& crowdPainter)
{
    const std::vector<SeenBody> bodies = bodiesSeen(easel, result, sight);
    crowdPainter.paint(easel, bodies, flatStyle({bodies.size(), easel.view.size()}));
}

void paintVolumes(const Easel& easel, const Frame& frame, Volume volume, const Sight& sight)
{
    const auto& [painter, view, colors] = easel;
    // An outline says nothing at a few pixels, and in a crowd only the largest are worth their time.
    constexpr std::ptrdiff_t mostOutlines = 1000;
    std::vector<std::pair<double, const Body*>> bodies;
    for (const Body& body : frame.bodies) {
        const Bounds bounds = boundsOf(body.geometry);
        if (const double width = widthOnScreen(bounds, view);
            width >= 6 && sight.shows(body.layer) && view.shows(bounds, width))
            bodies.emplace_back(width, &body);
    }
    const auto last = bodies.begin() + std::min(std::ssize(bodies), mostOutlines);
    std::ranges::nth_element(bodies, last, std::greater());
    bodies.erase(last, bodies.end());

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
    painter.setPen(QPen(colors.text, view.thinLine(), Qt::DashLine));
    const auto frameIn = [&, flat = view.flattened()](const Geometry& shape, double margin) {
        if (const Bounds seen = boundsOf(sight.projection.flat(shape)); flat.shows(seen, margin))
            easel.painter.drawRect(flat.toScreenClipped(seen).adjusted(-margin, -margin, margin, margin));
    };
    std::size_t place = 0;
    const std::size_t stride = strideFor(selection.objects.size(),
                                         mostFrames * std::max(1.0, view.zoomFactor() * view.zoomFactor()));
    for (const std::size_t index : selection.objects) {
        if (const auto shown =
                place++ % stride == 0 ? geometryInSight(scene, *scene.objects[index], sight) : std::nullopt)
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
    const auto isInView = [&](BodyPair pair) {
        return easel.view.shows(
            united(boundsOf(frame.bodies[pair.a].geometry), boundsOf(frame.bodies[pair.b].geometry)), 8);
    };
    std::vector<BodyPair> pairs;
    for (const auto* list : {&verdict.missed, &verdict.extra})
        std::ranges::copy_if(*list, std::back_inserter(pairs), isInView);
    for (std::size_t i = 0; i < pairs.size(); i += strideFor(pairs.size(), mostRings))
        painter.drawLine(ring(pairs[i].a), ring(pairs[i].b));
}

} // namespace gridtune::ui
