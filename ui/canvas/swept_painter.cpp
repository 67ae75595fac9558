#include "ui/canvas/swept_painter.hpp"

#include "core/scene/swept_contact.hpp"
#include "ui/canvas/body_painter.hpp"

namespace gridtune::ui {
namespace {

/// In pixels. A body that is narrower leaves a line.
constexpr double narrowestTrail = 2;

/// In pixels: from where its middle was to where it is.
QLineF courseOf(const Body& body, const ViewTransform& view)
{
    const Point middle = centerOf(boundsOf(body.geometry));
    return {view.toScreen(middle - body.travel), view.toScreen(middle)};
}

double pixelWidthOf(const Body& body, const ViewTransform& view)
{
    return longestSideOf(boundsOf(body.geometry)) * view.scale();
}

/// The border of a shape that has been through the projection. A box is not cut to the canvas.
QPainterPath wholeBorderOf(const Geometry& flat, const ViewTransform& view)
{
    const auto* box = std::get_if<Bounds>(&flat);
    if (!box)
        return pathOf(flat, view.flattened());
    QPainterPath path;
    path.addRect(view.flattened().toScreen(*box));
    return path;
}

/// The parallelograms that the edges of `border` cover. All wind the same way, so they fill as one shape.
QPainterPath trailOf(const QPainterPath& border, QPointF shift)
{
    QPainterPath trail;
    trail.setFillRule(Qt::WindingFill);
    for (const QPolygonF& corners : border.toSubpathPolygons()) {
        for (qsizetype i = 1; i < corners.size(); ++i) {
            QPointF from = corners[i - 1];
            QPointF to = corners[i];
            if ((to - from).x() * shift.y() < (to - from).y() * shift.x())
                std::swap(from, to);
            trail.addPolygon(QPolygonF({from, to, to + shift, from + shift, from}));
        }
    }
    return trail;
}

void paintTrail(const PaintContext& context, const Body& body)
{
    const auto& [painter, view, colors] = context;
    const QColor color = colors.layer(body.layer);
    const QLineF course = courseOf(body, view);
    const double width = pixelWidthOf(body, view);
    if (width < narrowestTrail) {
        painter.setPen(QPen(withAlpha(color, 0.5), narrowestTrail));
        painter.drawLine(course);
        return;
    }
    const QColor tint = withAlpha(color, width < 8 ? 0.35 : 0.2);
    const QPainterPath border = wholeBorderOf(view.projection().flat(body.geometry), view);
    const QPointF back = course.p1() - course.p2();
    if (std::holds_alternative<Ball>(body.geometry)) {
        painter.setPen(QPen(tint, width, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(course);
    } else {
        painter.fillPath(trailOf(border, back), tint);
    }
    if (width >= 8)
        painter.strokePath(border.translated(back), QPen(withAlpha(color, 0.5), 1));
}

/// Thin lines are quick, but only up to some length in all. Past that, an even share of the bodies gets one.
void paintCourses(const PaintContext& context, std::span<const Body* const> bodies, double totalLength)
{
    constexpr double mostLength = 400'000;
    constexpr double mostLines = 10'000;
    const auto& [painter, view, colors] = context;
    const auto stride = static_cast<std::size_t>(
        1 + std::max(totalLength / mostLength, static_cast<double>(bodies.size()) / mostLines));
    std::array<QList<QLineF>, maxLayers> lines;
    for (std::size_t i = 0; i < bodies.size(); i += stride)
        lines[bodies[i]->layer].append(courseOf(*bodies[i], view));
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (Layer layer = 0; layer < maxLayers; ++layer) {
        painter.setPen(QPen(withAlpha(colors.layer(layer), 0.4), view.thinLine()));
        painter.drawLines(lines[layer]);
    }
}

std::size_t cornerCountOf(const Body& body)
{
    const auto* figure = std::get_if<Figure>(&body.geometry);
    return figure ? figure->outline->points.size() : 0;
}

/// Dashes far beyond the canvas would take long to draw.
Qt::PenStyle dashesWithin(double length)
{
    return length < 10'000 ? Qt::DashLine : Qt::SolidLine;
}

} // namespace

void paintSweptPaths(const PaintContext& context, const Frame& frame, const Sight& sight)
{
    // What is drawn as shapes, with each corner of a polygon as a quarter of a body.
    constexpr std::size_t mostTrails = 300;
    const ViewTransform& view = context.view;
    const double across = view.size().width() + view.size().height();
    std::vector<const Body*> bodies;
    std::size_t corners = 0;
    double totalLength = 0;
    for (const Body& body : frame.bodies) {
        // A path of less than a pixel lies under its body.
        const double length = body.isSwept() ? lengthOf(body.travel) * view.scale() : 0;
        if (length < 1 || !sight.shows(body.layer) || !view.shows(boundsOf(body)))
            continue;
        bodies.push_back(&body);
        corners += cornerCountOf(body);
        totalLength += std::min(length, across);
    }
    context.painter.save();
    context.painter.setRenderHint(QPainter::Antialiasing);
    if (bodies.size() + corners / 4 > mostTrails) {
        paintCourses(context, bodies, totalLength);
    } else {
        for (const Body* body : bodies)
            paintTrail(context, *body);
    }
    context.painter.restore();
}

void paintTunnels(const PaintContext& context, std::span<const TunnelMark> marks, const Sight& sight)
{
    const auto& [painter, view, colors] = context;
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [faster, slower, time] : marks) {
        if (!sight.shows(faster.layer) || !sight.shows(slower.layer) || !view.shows(boundsOf(faster)))
            continue;
        for (const Body* body : {&faster, &slower}) {
            const QLineF course = courseOf(*body, view);
            painter.setPen(QPen(colors.caution, 1.25, dashesWithin(course.length())));
            if (body->isSwept())
                painter.drawLine(course);
        }
        if (pixelWidthOf(faster, view) >= 8)
            painter.strokePath(wholeBorderOf(view.projection().flat(partWay(faster, 0).geometry), view),
                               QPen(withAlpha(colors.caution, 0.7), 1));
        // The middle of the smaller body is the nearer to where they touch.
        const Body& smaller = pixelWidthOf(slower, view) < pixelWidthOf(faster, view) ? slower : faster;
        const QList<QLineF> lines = crossAt(courseOf(smaller, view).pointAt(time), 4.5);
        for (const auto& [color, width] : {std::pair(colors.canvas, 5), std::pair(colors.caution, 2)}) {
            painter.setPen(QPen(color, width, Qt::SolidLine, Qt::RoundCap));
            painter.drawLines(lines);
        }
    }
}

QList<QLineF> crossAt(QPointF center, double size)
{
    return {QLineF(-size, -size, size, size).translated(center),
            QLineF(-size, size, size, -size).translated(center)};
}

} // namespace gridtune::ui
