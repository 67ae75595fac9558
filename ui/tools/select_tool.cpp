#include "ui/tools/select_tool.hpp"

#include "core/scene/editing/arranging.hpp"
#include "core/scene/editing/picking.hpp"
#include "ui/canvas/query_painter.hpp"

namespace gridtune::ui {

SelectTool::SelectTool(const ToolContext& context) : Tool(context), m_grip(context, HandleGrip::Offered::All)
{
    // A key, such as Delete, can take away what was pressed before the drag begins.
    const auto dropPress = [this] {
        if (!m_gesture)
            m_mode = Mode::Idle;
    };
    connect(&document(), &Document::sceneChanged, this, dropPress);
    connect(&document(), &Document::selectionChanged, this, dropPress);
}

ToolInfo SelectTool::info() const
{
    return {"select", tr("Select"), Qt::Key_S,
            tr("Click or drag to select, and add with Shift. Drag or press the arrow keys to move.")};
}

void SelectTool::press(const Pointer& pointer)
{
    if (m_grip.press(pointer) || pointer.button != Qt::LeftButton)
        return;
    m_from = m_to = pointer.at;
    std::vector<Selection> things = thingsUnder(pointer.at);
    if (things.empty())
        things.push_back(sourceAt(pointer.at));
    const bool extend = pointer.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    // Clicks take the things that lie on each other in turn, and a drag moves whichever is selected.
    const auto selected = extend ? things.end() : std::ranges::find(things, document().selection());
    pressOn(selected == things.end() ? things.front() : *selected, extend);
    m_picked = things.end() - selected > 1 ? *std::next(selected) : things.front();
}

void SelectTool::doubleClick(const Pointer& pointer)
{
    if (!m_grip.removeWaypointAt(pointer.at))
        press(pointer);
}

Selection SelectTool::sourceAt(Point at)
{
    const ShownFrame& shown = *workspace().live.shown();
    const Body* body = playedBodyTouching(tipAt(at));
    if (body && body->origin == Origin::Recording) {
        emit remarked(tr("Recorded objects cannot be edited."));
        return {};
    }
    if (shown.scene != document().snapshot())
        return {};
    if (body)
        return {.emitters = {body->source}};
    const Sight sight = workspace().sight();
    const auto query =
        sight.showsQueries ? queryAt(shown.result.frame, view(), view().toScreen(at), sight) : std::nullopt;
    const auto source = query ? shown.result.frame.queries[*query].source : std::nullopt;
    return source ? Selection{.queries = {*source}} : Selection();
}

void SelectTool::pressOn(const Selection& picked, bool extend)
{
    Selection selection = document().selection();
    if (extend)
        selection.toggle(picked);
    else if (picked.empty() || !selection.includes(picked))
        selection = picked;
    document().select(std::move(selection));

    if (picked.empty())
        m_mode = Mode::Band;
    else
        m_mode = extend ? Mode::Idle : Mode::Move;
}

void SelectTool::move(const Pointer& pointer)
{
    m_to = pointer.at;
    m_grip.move(pointer);
    if (m_mode == Mode::Move && (m_gesture || isDrag(m_from, m_to)))
        dragSelection();
}

void SelectTool::dragSelection()
{
    if (!m_gesture) {
        // A moving object would run out from under the pointer.
        if (isAnyMoving(document().scene(), document().selection()))
            workspace().transport.setPlaying(false);
        m_gesture.emplace(document(), tr("Move"));
    }
    Draft draft = m_gesture->start();
    gridtune::move(draft.scene, draft.selection, view().tidy(m_to - m_from), workspace().transport.frame());
    m_gesture->show(std::move(draft));
}

void SelectTool::release(const Pointer& /*pointer*/)
{
    m_grip.release();
    if (m_gesture) {
        m_gesture->finish();
    } else if (m_mode == Mode::Move) {
        document().select(m_picked);
    } else if (m_mode == Mode::Band && isDrag(m_from, m_to)) {
        Selection selection = document().selection();
        selection.add(selectTouching(document().scene(), workspace().sight(), band(), 0));
        document().select(std::move(selection));
    }
    cancel();
}

bool SelectTool::key(int key, Qt::KeyboardModifiers modifiers)
{
    const auto direction = arrowDirection(key);
    if (!direction || document().selection().empty() || isBusy())
        return false;
    const QPointF pixels = *direction * (modifiers.testFlag(Qt::ShiftModifier) ? 10 : 1);
    const Point offset = view().tidy(view().toWorld(pixels) - view().toWorld(QPointF()));
    Draft draft = document().draft();
    gridtune::move(draft.scene, draft.selection, offset, workspace().transport.frame());
    document().applyOrReport(tr("Move"), std::move(draft));
    return true;
}

void SelectTool::cancel()
{
    m_grip.cancel();
    m_gesture.reset();
    m_mode = Mode::Idle;
}

void SelectTool::paint(const PaintContext& context, const Point* /*hover*/) const
{
    QPainter& painter = context.painter;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(context.colors.accent, 1));
    if (m_mode == Mode::Band) {
        painter.setBrush(withAlpha(context.colors.accent, 0.15));
        painter.drawRect(context.view.flattened().toScreenClipped(band()));
    }
    m_grip.paint(context);
}

} // namespace gridtune::ui
