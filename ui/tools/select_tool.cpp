#include "ui/tools/select_tool.hpp"

#include "core/scene/object_motion.hpp"
#include "ui/canvas/mark_painter.hpp"

namespace gridtune::ui {
namespace {

// In pixels.
constexpr double clickReach = 4;
constexpr double handleSize = 4;
constexpr double turnGap = 24;
/// On a smaller object, handles would leave nothing to move it by.
constexpr double smallestWithHandles = 20;

} // namespace

SelectTool::SelectTool(const ToolContext& context) : Tool(context)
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

std::vector<Handle> SelectTool::handles() const
{
    const Scene& scene = document().scene();
    const Selection& selection = document().selection();
    if (selection.size() != 1 || selection.objects.empty() || dimensions() == 3)
        return {};
    const Object& object = *scene.objects[*selection.objects.begin()];
    const Sight sight = workspace().sight();
    const auto shown = geometryInSight(scene, object, sight);
    if (!shown || lengthOf(seenAt(sizeOf(boundsOf(*shown)))) < view().toWorld(smallestWithHandles))
        return {};
    return handlesOf(asIn(scene, object, sight.frame), view().toWorld(turnGap));
}

void SelectTool::press(const Pointer& pointer)
{
    if (pointer.button != Qt::LeftButton)
        return;
    m_from = m_to = pointer.at;
    for (const Handle& handle : handles()) {
        if (lengthOf(handle.at - pointer.at) <= view().toWorld(handleSize + 2)) {
            m_handle = handle;
            m_mode = Mode::Reshape;
            return;
        }
    }
    const Ball tip{seenAt(pointer.at), view().toWorld(clickReach)};
    Selection picked = pick(document().scene(), workspace().sight(), tip, view().toWorld(emitterMarkSize));
    if (const Body* body = picked.empty() ? playedBodyTouching(tip) : nullptr) {
        if (body->origin == Origin::Recording)
            emit remarked(tr("Recorded objects cannot be edited."));
        else if (workspace().live.shown()->scene == document().snapshot())
            picked.emitters = {body->source};
    }
    const bool extend = pointer.modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
    const Selection under = picked.emitters.empty() || extend ? Selection() : objectAt(tip);
    const Selection before = document().selection();
    // Clicks take an emitter and the object under it in turn, and a drag moves whichever is selected.
    pressOn(!under.empty() && before == under ? under : picked, extend);
    m_picked = !under.empty() && before == picked ? under : picked;
}

Selection SelectTool::objectAt(const Ball& tip) const
{
    Scene scene = document().scene();
    scene.emitters.clear();
    return pick(scene, workspace().sight(), tip, 0);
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
    if ((m_mode == Mode::Move || m_mode == Mode::Reshape) && (m_gesture || isDrag(m_from, m_to)))
        dragSelection();
}

void SelectTool::dragSelection()
{
    if (!m_gesture) {
        const auto moves = [&](std::size_t index) {
            return document().scene().objects[index]->velocity != Point{};
        };
        // A moving object would run out from under the pointer.
        if (std::ranges::any_of(document().selection().objects, moves))
            workspace().transport.setPlaying(false);
        m_gesture.emplace(document(), m_mode == Mode::Move ? tr("Move") : tr("Reshape"));
    }
    Draft draft = m_gesture->start();
    const int frame = workspace().transport.frame();
    if (m_mode == Mode::Move) {
        gridtune::move(draft.scene, draft.selection, view().tidy(m_to - m_from), frame);
    } else {
        auto& object = draft.scene.objects[*draft.selection.objects.begin()];
        const Object changed = reshaped(asIn(draft.scene, *object, frame), m_handle, m_to);
        object = std::make_shared<const Object>(arrivingIn(draft.scene, changed, frame));
    }
    m_gesture->show(std::move(draft));
}

void SelectTool::release(const Pointer& /*pointer*/)
{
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
    painter.setPen(QPen(context.colors.text, 1.2));
    painter.setBrush(context.colors.canvas);
    for (const Handle& handle : handles()) {
        const QPointF center = context.view.toScreen(handle.at);
        if (handle.role == Handle::Role::Turn)
            painter.drawEllipse(center, handleSize + 1, handleSize + 1);
        else
            painter.drawRect(
                QRectF(center, center).adjusted(-handleSize, -handleSize, handleSize, handleSize));
    }
}

} // namespace gridtune::ui
