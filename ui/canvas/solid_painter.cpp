#include "ui/canvas/solid_painter.hpp"

#include "core/base/counting_sort.hpp"
#include "ui/canvas/cell_painter.hpp"

namespace gridtune::ui {
namespace {

/// On each side of the slice. Bodies that are this close in depth may be painted in either order.
constexpr int turnsInPart = 1 << 13;

void paintBall(const PaintContext& context, const Ball& ball, const QColor& color, const MarkScale& markScale)
{
    const QPointF center = context.view.toScreen(ball.center);
    const double radius = radiusOnScreen(ball, context.view, markScale);
    if (radius <= 4) {
        context.painter.setBrush(color);
    } else {
        QRadialGradient light(center - QPointF(radius, radius) * 0.35, 1.5 * radius);
        light.setStops({{0, color.lighter(150)}, {0.45, color}, {1, color.darker(170)}});
        context.painter.setBrush(light);
    }
    context.painter.drawEllipse(center, radius, radius);
}

void paintBox(const PaintContext& context, const Bounds& box, const QColor& color, int upAxis)
{
    if (context.painter.pen().style() == Qt::NoPen)
        context.painter.setPen(QPen(color, context.view.thinLine()));
    for (int axis = 0; axis < axisCount; ++axis) {
        const QColor wall = color.darker(axis == 0 ? 150 : 115);
        context.painter.setBrush(axis == upAxis ? color.lighter(120) : wall);
        context.painter.drawPolygon(faceOf(sideOf(box, axis, context.view, true), axis, context.view));
    }
}

void paintSolid(const PaintContext& context, const SeenBody& seen, const MarkScale& markScale, int upAxis)
{
    // Large shapes are see-through, so that the cells and the objects behind them show.
    const QColor color = withAlpha(seen.color, seen.width > 40 ? 0.6 : 1);
    const Geometry& geometry = seen.body->geometry;
    context.painter.setPen(seen.hit ? QPen(context.colors.hit, markScale.penWidth(seen.width))
                                    : QPen(Qt::NoPen));
    if (const auto* ball = std::get_if<Ball>(&geometry))
        paintBall(context, *ball, color, markScale);
    else if (seen.width <= 3)
        paintBall(context, {centerOf(boundsOf(geometry)), 0}, color, markScale);
    else
        paintBox(context, boundsOf(geometry), color, upAxis);
}

/// For each layer in turn, `steps + 1` colours from near to far.
std::vector<QRgb> fadedColors(const Colors& colors, int steps)
{
    std::vector<QRgb> faded;
    for (Layer layer = 0; layer < maxLayers; ++layer) {
        for (int step = 0; step <= steps; ++step)
            faded.push_back(mixed(colors.layer(layer), colors.canvas, 0.42 * step / steps).rgb());
    }
    return faded;
}

double depthOf(const Bounds& world, Point forward)
{
    const Point size = sizeOf(world);
    return std::abs(size.x * forward.x) + std::abs(size.y * forward.y) + std::abs(size.z * forward.z);
}

} // namespace

BodyStyle solidStyle(const MarkScale& markScale, int upAxis)
{
    return {[=](const PaintContext& context, const SeenBody& seen) {
                paintSolid(context, seen, markScale, upAxis);
            },
            markScale, 1 + upAxis};
}

Solids::Solids(const PaintContext& context, const Room& room, const FrameResult& result, const Sight& sight)
    : m_context(context),
      m_room(room),
      m_forward(context.view.projection().forward()),
      m_depthOfWorld(depthOf(room.world, m_forward)),
      m_bodies(bodiesSeen(context, result, sight)),
      m_style(solidStyle({m_bodies.size(), context.view.size()}, room.upAxis))
{
    arrange();
}

/// Fades the bodies, and puts them in order.
void Solids::arrange()
{
    const Slice& slice = m_context.view.slice();
    // Each shade needs stamps of its own, and in a crowd a few cannot be told from a smooth fade.
    const int steps = m_bodies.size() > crowd ? 6 : 64;
    const std::vector<QRgb> faded = fadedColors(m_context.colors, steps);
    for (SeenBody& seen : m_bodies) {
        const Point center = centerOf(boundsOf(seen.body->geometry));
        const double distance = distanceOf(center);
        seen.color = faded[seen.body->layer * (steps + 1) + qRound(steps * std::clamp(distance, 0.0, 1.0))];
        // Squeezed into 0 to 1, so that bodies outside the world keep their order too.
        const double nearness = 0.5 + (0.5 - distance) / (1 + 2 * std::abs(0.5 - distance));
        const bool isBehind = (center[slice.axis] - slice.at) * m_forward[slice.axis] > 0;
        seen.turn = static_cast<std::uint16_t>((isBehind ? 0 : turnsInPart) + nearness * (turnsInPart - 1));
        m_behindSlice += static_cast<std::size_t>(isBehind);
    }
    countingSort(m_bodies, std::size_t{2} * turnsInPart, [](const SeenBody& seen) { return seen.turn; });
}

void Solids::paintShadows() const
{
    constexpr std::size_t mostWithShadows = 4000;
    constexpr std::size_t mostWithLines = 60;
    const auto& [painter, view, colors] = m_context;
    // Straight from above a shadow is hidden, and from the side or from below the floor is.
    const double slope = -m_forward[m_room.upAxis];
    if (m_bodies.size() > mostWithShadows || slope <= 0 || slope == 1)
        return;
    const Slice floor{m_room.upAxis, m_room.world.min[m_room.upAxis]};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors.shadow);
    QList<QLineF> lines;
    for (const SeenBody& seen : m_bodies) {
        const Point center = centerOf(boundsOf(seen.body->geometry));
        const QPointF foot = view.toScreen(floor.onto(center));
        if (const auto* ball = std::get_if<Ball>(&seen.body->geometry))
            painter.drawEllipse(foot, radiusOnScreen(*ball, view), radiusOnScreen(*ball, view) * slope);
        else
            painter.drawPolygon(faceOf(floor.onto(boundsOf(seen.body->geometry)), floor.axis, view));
        if (m_bodies.size() <= mostWithLines)
            lines.append({foot, view.toScreen(center)});
    }
    painter.setPen(QPen(withAlpha(colors.quietText, 0.6), view.thinLine(), Qt::DotLine));
    painter.drawLines(lines);
}

void Solids::paintBehindSlice(CrowdPainter& crowdPainter) const
{
    crowdPainter.paint(m_context, std::span(m_bodies).first(m_behindSlice), m_style);
}

void Solids::paintBeforeSlice(CrowdPainter& crowdPainter) const
{
    crowdPainter.paint(m_context, std::span(m_bodies).subspan(m_behindSlice), m_style);
}

} // namespace gridtune::ui
