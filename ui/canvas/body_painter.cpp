#include "ui/canvas/body_painter.hpp"

namespace gridtune::ui {
namespace {

constexpr double pointRadius = 2.5;
/// With more bodies than this in view, the small ones are drawn as plain squares.
constexpr std::size_t crowd = 4000;

double widthOnScreen(const Bounds& bounds, const ViewTransform& view)
{
    return std::max(sizeOf(bounds).x, sizeOf(bounds).y) * view.scale();
}

double radiusOnScreen(const Ball& ball, const ViewTransform& view)
{
    return ball.radius == 0 ? pointRadius : std::max(1.5, ball.radius * view.scale());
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

bool isLine(const Geometry& geometry)
{
    const auto* figure = std::get_if<Figure>(&geometry);
    return figure && !figure->outline->filled && figure->outline->shape.radius == 0;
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

void paintBodies(const Easel& easel, const FrameResult& result, Sight sight)
{
    const auto& [painter, view, colors] = easel;
    const std::vector<Body>& bodies = result.frame.bodies;
    std::vector<bool> hit(bodies.size());
    for (const BodyPair pair : result.hits)
        hit[pair.a] = hit[pair.b] = true;

    const Bounds visible = view.visible(2 * pointRadius);
    std::vector<std::pair<std::size_t, Bounds>> inView;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (const Bounds bounds = boundsOf(bodies[i].geometry);
            sight.shows(bodies[i].layer) && overlaps(bounds, visible))
            inView.emplace_back(i, bounds);
    }

    const bool crowded = inView.size() > crowd;
    painter.setRenderHint(QPainter::Antialiasing, !crowded);
    for (const auto& [i, bounds] : inView) {
        const double width = widthOnScreen(bounds, view);
        if (!crowded || width > 6) {
            paintBody(easel, bodies[i], width, hit[i]);
            continue;
        }
        const int side = std::max(2, qRound(width));
        const QPoint corner = (view.toScreen(centerOf(bounds)) - QPointF(side, side) / 2).toPoint();
        painter.fillRect(QRect(corner, QSize(side, side)),
                         hit[i] ? colors.hit : colors.layer(bodies[i].layer));
    }
}

void paintEmitters(const Easel& easel, const Scene& scene, Sight sight)
{
    const auto& [painter, view, colors] = easel;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(withAlpha(colors.canvas, 0.8));
    for (const Emitter& emitter : scene.emitters) {
        if (!sight.shows(emitter.layer) ||
            !overlaps(Bounds{emitter.at, emitter.at}, view.visible(emitterMarkSize)))
            continue;
        painter.setPen(QPen(colors.layer(emitter.layer), 1.5));
        painter.drawPolygon(diamondAt(view.toScreen(emitter.at), emitterMarkSize));
    }
}

void paintSelection(const Easel& easel, const Scene& scene, const Selection& selection, Sight sight)
{
    const auto& [painter, view, colors] = easel;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(colors.text, 0, Qt::DashLine));
    const auto frameIn = [&](const Bounds& bounds, double margin) {
        if (overlaps(bounds, easel.view.visible(margin)))
            easel.painter.drawRect(easel.view.toScreenClipped(grown(bounds, easel.view.toWorld(margin))));
    };
    for (const std::size_t index : selection.objects) {
        if (const auto shown = geometryInSight(scene, *scene.objects[index], sight))
            frameIn(boundsOf(*shown), 4);
    }
    for (const std::size_t index : selection.emitters) {
        const Emitter& emitter = scene.emitters[index];
        frameIn({emitter.at, emitter.at}, emitterMarkSize + 4);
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
