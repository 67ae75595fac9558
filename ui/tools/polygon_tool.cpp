#include "ui/tools/polygon_tool.hpp"

namespace gridtune::ui {

ToolInfo PolygonTool::info() const
{
    return {"polygon", tr("Polygon"), Qt::Key_P,
            tr("Click each corner. Enter or a double click finishes, and Backspace takes one back."), 2};
}

void PolygonTool::addOptions(OptionBar& bar)
{
    m_open = bar.addFlag(tr("Open line"));
    bar.addLayerChoice();
}

bool PolygonTool::closesAt(Point point) const
{
    return !m_open->isChecked() && canFinish() && lengthOf(point - m_corners.front()) < view().toWorld(8);
}

void PolygonTool::press(const Pointer& pointer)
{
    if (pointer.button != Qt::LeftButton || closesAt(pointer.at))
        finish();
    else if (m_corners.empty() || isDrag(m_corners.back(), pointer.at))
        m_corners.push_back(pointer.at);
}

void PolygonTool::doubleClick(const Pointer& /*pointer*/)
{
    finish();
}

bool PolygonTool::key(int key, Qt::KeyboardModifiers /*modifiers*/)
{
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        finish();
    else if (key == Qt::Key_Backspace && isBusy())
        undo();
    else
        return false;
    return true;
}

void PolygonTool::finish()
{
    if (!canFinish())
        return;
    Draft draft = document().draft();
    Object object{.id = FreshIds(draft.scene).next(),
                  .shape = {.kind = m_open->isChecked() ? ShapeKind::Polyline : ShapeKind::Polygon,
                            .points = std::exchange(m_corners, {})},
                  .layer = paintLayer()};
    // About its own middle, so that it turns on the spot.
    object.at = view().tidy(centerOf(boundsOf(geometryOf(object.shape))));
    for (Point& point : object.shape.points)
        point = view().tidy(point - object.at);
    draft.selection = {.objects = {draft.scene.objects.size()}};
    draft.scene.add(std::move(object));
    document().applyOrReport(tr("Add Polygon"), std::move(draft));
}

void PolygonTool::paint(const PaintContext& context, const Point* hover) const
{
    if (m_corners.empty())
        return;
    QPolygonF line;
    for (const Point& corner : m_corners)
        line.append(context.view.toScreen(corner));
    if (hover)
        line.append(context.view.toScreen(closesAt(*hover) ? m_corners.front() : *hover));

    const QColor color = context.colors.layer(workspace().layerView.active());
    context.painter.setRenderHint(QPainter::Antialiasing);
    context.painter.setPen(Qt::NoPen);
    context.painter.setBrush(withAlpha(color, m_open->isChecked() ? 0 : 0.2));
    context.painter.drawPolygon(line, Qt::WindingFill);
    context.painter.setPen(QPen(color, 1.5));
    context.painter.drawPolyline(line);
    context.painter.setBrush(context.colors.canvas);
    for (const Point& corner : m_corners)
        context.painter.drawEllipse(context.view.toScreen(corner), 3.5, 3.5);
}

} // namespace gridtune::ui
