#include "ui/tools/stroke_tool.hpp"

#include "core/scene/editing/arranging.hpp"
#include "core/scene/editing/picking.hpp"
#include "ui/canvas/body_painter.hpp"
#include "ui/canvas/mark_painter.hpp"
#include "ui/tools/option_bar.hpp"

namespace gridtune::ui {

void StrokeTool::addTipOption(OptionBar& bar, int pixels)
{
    m_tip = bar.addWhole(tr("Tip"), pixels, 2, 600, tr(" px"));
    m_tip->setToolTip(tr("The width of the tip on screen"));
}

double StrokeTool::tipRadius() const
{
    return view().toWorld(m_tip->value() / 2.0);
}

void StrokeTool::press(const Pointer& pointer)
{
    if (liesOnSlice() && !canReachSlice())
        return;
    m_erasing = pointer.button == Qt::RightButton;
    m_gesture.reset();
    m_gesture.emplace(document(), m_erasing ? tr("Erase") : beginStroke());
    m_last = pointer.at;
    advance(pointer.at);
}

void StrokeTool::move(const Pointer& pointer)
{
    if (m_gesture && m_gesture->isOpen() && pointer.at != m_last)
        advance(pointer.at);
}

void StrokeTool::release(const Pointer& /*pointer*/)
{
    if (m_gesture)
        m_gesture->finish();
    m_gesture.reset();
}

void StrokeTool::advance(Point to)
{
    Draft draft = document().draft();
    if (m_erasing)
        erase(draft, m_last, to);
    else
        stroke(draft, m_last, to);
    m_last = to;
    if (draft.scene != document().scene())
        m_gesture->show(std::move(draft));
}

void StrokeTool::erase(Draft& draft, Point from, Point to)
{
    const Geometry swept = geometryOf(
        {.kind = ShapeKind::Capsule, .radius = tipRadius(), .points = {{}, seenAt(to - from)}}, seenAt(from));
    const Selection touched =
        selectTouching(draft.scene, workspace().sight(), swept, view().toWorld(emitterMarkSize));
    if (!touched.empty()) {
        remove(draft.scene, touched, workspace().sight());
        draft.selection = {};
    } else if (const Body* body = playedBodyTouching(swept)) {
        emit remarked(body->origin == Origin::Recording
                          ? tr("Recorded objects cannot be erased.")
                          : tr("These objects come from an emitter. Erase its diamond to remove them."));
    }
}

void StrokeTool::paint(const PaintContext& context, const Point* hover) const
{
    if (!hover || (liesOnSlice() && context.view.isSliceEdgeOn()))
        return;
    context.painter.setRenderHint(QPainter::Antialiasing);
    context.painter.setPen(QPen(context.colors.quietText, 1));
    context.painter.setBrush(Qt::NoBrush);
    if (!liesOnSlice()) {
        context.painter.drawPath(pathOf(Ball{*hover, tipRadius()}, context.view));
        return;
    }
    QPolygonF rim;
    for (int degrees = 0; degrees < 360; degrees += 5)
        rim.append(
            context.view.toScreen(*hover + context.view.slice().along(heading(degrees)) * tipRadius()));
    context.painter.drawPolygon(rim);
}

} // namespace gridtune::ui
