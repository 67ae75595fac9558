#include "ui/canvas/room_painter.hpp"

#include "ui/canvas/tag.hpp"

#include <QPainterPath>

#include <cmath>

namespace gridtune::ui {

void addEdges(QList<QLineF>& lines, const Bounds& box, const ViewTransform& view)
{
    for (unsigned corner = 0; corner < 8; ++corner) {
        for (const unsigned step : {1U, 2U, 4U}) {
            if ((corner & step) == 0)
                lines.append(
                    {view.toScreen(cornerOf(box, corner)), view.toScreen(cornerOf(box, corner | step))});
        }
    }
}

Bounds sideOf(Bounds box, int axis, const ViewTransform& view, bool facing)
{
    const bool lower = (view.projection().forward()[axis] > 0) == facing;
    box.min[axis] = box.max[axis] = lower ? box.min[axis] : box.max[axis];
    return box;
}

void paintWalls(const PaintContext& context, const Room& room)
{
    const auto& [painter, view, colors] = context;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    for (int axis = 0; axis < axisCount; ++axis) {
        const double wallShade = axis == 0 ? 0.05 : 0.08;
        painter.setBrush(mixed(colors.canvas, colors.cellLine, axis == room.upAxis ? 0.14 : wallShade));
        painter.drawPolygon(faceOf(sideOf(room.world, axis, view, false), axis, view));
    }
    QList<QLineF> edges;
    addEdges(edges, room.world, view);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(withAlpha(colors.cellLine, 0.6), view.thinLine()));
    painter.drawLines(edges);
}

void paintLeafBoxes(const PaintContext& context, const RegionsInWorld& cells)
{
    constexpr double mostBoxes = 600;
    const auto& [painter, view, colors] = context;
    const auto isFilled = [](const Region& cell) { return cell.leaf && cell.objects > 0; };
    const auto boxes = static_cast<double>(std::ranges::count_if(cells.regions, isFilled));
    if (boxes >= mostBoxes)
        return;
    QList<QLineF> edges;
    for (const Region& cell : cells.regions) {
        if (!isFilled(cell))
            continue;
        const Bounds box = boundsOf(cell, cells.root);
        addEdges(edges, cells.isUnbounded ? box : cutTo(cells.world, box), view);
    }
    // They fade as they get more, and so do not blink on and off around the limit.
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(
        QPen(withAlpha(colors.cellLine, 0.3 * (1 - std::sqrt(boxes / mostBoxes))), view.thinLine()));
    painter.drawLines(edges);
}

void paintSlice(const PaintContext& context, const Room& room, const std::function<void()>& paintCells)
{
    const auto& [painter, view, colors] = context;
    QPainterPath pane;
    pane.addPolygon(faceOf(view.slice().onto(room.world), view.slice().axis, view));
    pane.closeSubpath();

    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.fillPath(pane, withAlpha(mixed(colors.canvas, colors.accent, 0.12), 0.25));
    painter.setClipPath(pane);
    paintCells();
    painter.setClipping(false);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(pane, QPen(colors.accent, 1));
}

void paintCompass(const PaintContext& context)
{
    constexpr QRectF plate(8, 8, 64, 64);
    constexpr double length = 16;
    constexpr double letter = 9; // How far a label reaches from its middle.
    const auto& [painter, view, colors] = context;
    paintPlate(context, plate);
    painter.setPen(QPen(colors.quietText, 1));
    QList<QPointF> labels;
    for (int axis = axisCount - 1; axis >= 0; --axis) {
        const QPointF direction(view.projection().right[axis], view.projection().down[axis]);
        const double shown = QLineF({}, direction).length();
        if (shown < 0.2)
            continue;
        painter.drawLine(plate.center(), plate.center() + direction * length);
        QPointF label = plate.center() + direction * (length + letter / shown);
        // Two axes may point nearly the same way.
        for (const QPointF& other : labels) {
            if (QLineF(label, other).length() < letter)
                label.setX(other.x() + std::copysign(letter, label.x() - other.x()));
        }
        labels.append(label);
        painter.drawText(QRectF(label, label).adjusted(-letter, -letter, letter, letter), Qt::AlignCenter,
                         QChar::fromLatin1(axisNames[axis]));
    }
}

} // namespace gridtune::ui
