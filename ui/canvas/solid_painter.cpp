#include "ui/canvas/solid_painter.hpp"

#include "ui/canvas/cell_painter.hpp"

namespace gridtune::ui {

Solids::Solids(const Easel& easel, const Room& room, const FrameResult& result, const Sight& sight)
    : m_easel(easel),
      m_room(room),
      m_forward(easel.view.projection().forward()),
      m_bodies(bodiesSeen(easel.view, result, sight))
{
    const Slice& slice = easel.view.slice();
    std::ranges::sort(m_bodies, {}, [&](const SeenBody& seen) {
        return std::pair(-dot(seen.center, m_forward), seen.body);
    });
    const auto before = std::ranges::stable_partition(m_bodies, [&](const SeenBody& seen) {
        return (seen.center[slice.axis] - slice.at) * m_forward[slice.axis] > 0;
    });
    m_behindSlice = m_bodies.size() - before.size();
}

void Solids::paintShadows() const
{
    constexpr std::size_t mostWithLines = 60;
    const auto& [painter, view, colors] = m_easel;
    // Straight from above a shadow is hidden, and from the side or from below the floor is.
    const double slope = -m_forward[m_room.upAxis];
    if (m_bodies.size() > crowd || slope <= 0 || slope == 1)
        return;
    const Slice floor{m_room.upAxis, m_room.world.min[m_room.upAxis]};
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors.shadow);
    QList<QLineF> lines;
    for (const SeenBody& seen : m_bodies) {
        const QPointF foot = view.toScreen(floor.onto(seen.center));
        if (const auto* ball = std::get_if<Ball>(&seen.body->geometry))
            painter.drawEllipse(foot, radiusOnScreen(*ball, view), radiusOnScreen(*ball, view) * slope);
        else
            painter.drawPolygon(faceOf(floor.onto(boundsOf(seen.body->geometry)), floor.axis, view));
        if (m_bodies.size() <= mostWithLines)
            lines.append({foot, view.toScreen(seen.center)});
    }
    painter.setPen(QPen(withAlpha(colors.quietText, 0.6), 0, Qt::DotLine));
    painter.drawLines(lines);
}

void Solids::paint(std::span<const SeenBody> bodies) const
{
    const bool crowded = m_bodies.size() > crowd;
    m_easel.painter.setRenderHint(QPainter::Antialiasing, !crowded);
    for (const SeenBody& seen : bodies) {
        const QColor color = colorOf(seen);
        if (crowded && paintInCrowd(m_easel, seen, color))
            continue;
        m_easel.painter.setPen(seen.hit ? QPen(m_easel.colors.hit, 1) : QPen(Qt::NoPen));
        if (const auto* ball = std::get_if<Ball>(&seen.body->geometry))
            paintBall(*ball, color);
        else if (seen.width < 3)
            paintBall({seen.center, 0}, color);
        else
            paintBox(boundsOf(seen.body->geometry), color);
    }
}

QColor Solids::colorOf(const SeenBody& seen) const
{
    const Point size = sizeOf(m_room.world);
    const double depthOfWorld =
        std::abs(size.x * m_forward.x) + std::abs(size.y * m_forward.y) + std::abs(size.z * m_forward.z);
    const double distance = 0.5 + dot(seen.center - centerOf(m_room.world), m_forward) / depthOfWorld;
    const QColor color = mixed(m_easel.colors.layer(seen.body->layer), m_easel.colors.canvas,
                               0.42 * std::clamp(distance, 0.0, 1.0));
    // Large shapes are see-through, so that the cells and the objects behind them show.
    return seen.width > 40 ? withAlpha(color, 0.6) : color;
}

void Solids::paintBall(const Ball& ball, const QColor& color) const
{
    const QPointF center = m_easel.view.toScreen(ball.center);
    const double radius = radiusOnScreen(ball, m_easel.view);
    if (radius < 4) {
        m_easel.painter.setBrush(color);
    } else {
        QRadialGradient light(center - QPointF(radius, radius) * 0.35, 1.5 * radius);
        light.setStops({{0, color.lighter(150)}, {0.45, color}, {1, color.darker(170)}});
        m_easel.painter.setBrush(light);
    }
    m_easel.painter.drawEllipse(center, radius, radius);
}

void Solids::paintBox(const Bounds& box, const QColor& color) const
{
    if (m_easel.painter.pen().style() == Qt::NoPen)
        m_easel.painter.setPen(QPen(color, 0));
    for (int axis = 0; axis < axisCount; ++axis) {
        const QColor wall = color.darker(axis == 0 ? 150 : 115);
        m_easel.painter.setBrush(axis == m_room.upAxis ? color.lighter(120) : wall);
        m_easel.painter.drawPolygon(faceOf(sideOf(box, axis, m_easel.view, true), axis, m_easel.view));
    }
}

} // namespace gridtune::ui
