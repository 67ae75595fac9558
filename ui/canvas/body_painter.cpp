#include "ui/canvas/body_painter.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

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

void paintBody(const PaintContext& context, const SeenBody& seen, const MarkScale& markScale)
{
    const auto& [painter, view, colors] = context;
    const Body& body = *seen.body;
    const QColor color = seen.color;
    const double pen = markScale.penWidth(seen.width);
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
        const double radius = radiusOnScreen(*ball, view, markScale);
        painter.drawEllipse(view.toScreen(ball->center), radius, radius);
    } else {
        painter.drawPath(pathOf(body.geometry, view, markScale));
    }
}

} // namespace

bool isLine(const Geometry& geometry)
{
    const auto* figure = std::get_if<Figure>(&geometry);
    return figure && !figure->outline->filled && figure->outline->shape.radius == 0;
}

QPainterPath pathOf(const Geometry& geometry, const ViewTransform& view, const MarkScale& markScale)
{
    if (const auto* figure = std::get_if<Figure>(&geometry))
        return figurePath(*figure, view);
    QPainterPath path;
    const double side = markScale.leastSide();
    if (const auto* ball = std::get_if<Ball>(&geometry))
        path.addEllipse(view.toScreen(ball->center), radiusOnScreen(*ball, view, markScale),
                        radiusOnScreen(*ball, view, markScale));
    else if (const auto& box = std::get<Bounds>(geometry); widthOnScreen(box, view) >= side)
        path.addRect(view.toScreenClipped(box));
    else
        path.addRect(QRectF(view.toScreen(centerOf(box)) - QPointF(side, side) / 2, QSizeF(side, side)));
    return path;
}

double radiusOnScreen(const Ball& ball, const ViewTransform& view, const MarkScale& markScale)
{
    return ball.radius == 0 ? markScale.pointRadius()
                            : std::max(markScale.leastRadius(), ball.radius * view.scale());
}

BodyStyle flatStyle(const MarkScale& markScale)
{
    return {[markScale](const PaintContext& context, const SeenBody& seen) {
                paintBody(context, seen, markScale);
            },
            markScale};
}

void paintBodies(const PaintContext& context, const FrameResult& result, const Sight& sight,
                 CrowdPainter& crowdPainter)
{
    const std::vector<SeenBody> bodies = bodiesSeen(context, result, sight);
    crowdPainter.paint(context, bodies, flatStyle({bodies.size(), context.view.size()}));
}

} // namespace gridtune::ui
