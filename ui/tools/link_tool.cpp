#include "ui/tools/link_tool.hpp"

#include "ui/canvas/motion_painter.hpp"
#include "ui/canvas/motion_titles.hpp"

namespace gridtune::ui {

LinkTool::LinkTool(const ToolContext& context) : Tool(context)
{
    // A key, such as Delete, can take away either end.
    connect(&document(), &Document::sceneChanged, this, [this] { cancel(); });
}

ToolInfo LinkTool::info() const
{
    return {"link", tr("Link"), Qt::Key_L,
            tr("Drag from a thing, or from the selection, onto an object. The Inspector changes or ends a "
               "link.")};
}

void LinkTool::addOptions(OptionBar& bar)
{
    m_kind = bar.addChoice(tr("Type"), MotionTitles::links());
    m_speed = bar.addNumber(tr("Speed"));
    m_speed->setToolTip(tr("World units a second"));
    const auto showSpeed = [this, &bar] { bar.setFieldVisible(m_speed, kind() == LinkKind::Chase); };
    connect(m_kind, &QComboBox::currentIndexChanged, this, showSpeed);
    showSpeed();
}

Selection LinkTool::subjectAt(Point at) const
{
    const Selection& selection = document().selection();
    std::vector<Selection> things = thingsUnder(at);
    std::erase_if(
        things, [&](const Selection& thing) { return linkable(document().scene(), thing, kind()).empty(); });
    const auto isSelected = [&](const Selection& thing) { return selection.includes(thing); };
    return things.empty() || std::ranges::any_of(things, isSelected) ? selection : things.front();
}

void LinkTool::press(const Pointer& pointer)
{
    if (pointer.button != Qt::LeftButton)
        return;
    document().select(subjectAt(pointer.at));
    if (linkable(document().scene(), document().selection(), kind()).empty()) {
        // In the order of LinkKind.
        const std::array advice{
            tr("Start on the object, the emitter or the query that is to ride."),
            tr("Start on the emitter or the ray that is to aim."),
            tr("Start on the object or the emitter that is to chase, or select many first.")};
        emit remarked(advice[static_cast<std::size_t>(kind())]);
        return;
    }
    // A moving object would run out from under the pointer.
    workspace().transport.setPlaying(false);
    m_drag = {pointer.at, pointer.at};
}

void LinkTool::move(const Pointer& pointer)
{
    if (!m_drag)
        return;
    m_drag->to = pointer.at;
    m_drag->target.reset();
    if (!isDrag(m_drag->from, m_drag->to))
        return;
    // A band around a horde often takes in the player, who can still be the target.
    const Selection& selection = document().selection();
    m_drag->target = objectAt(pointer.at, selection.size() == 1 ? selection : Selection());
}

void LinkTool::release(const Pointer& /*pointer*/)
{
    const std::optional<Drag> drag = std::exchange(m_drag, std::nullopt);
    if (drag && drag->target)
        linkTo(*drag->target);
    else if (drag)
        emit remarked(tr("Drag onto a painted object to make the link."));
}

void LinkTool::linkTo(std::size_t target)
{
    Draft draft = document().draft();
    if (const auto linked =
            setLink(draft.scene, draft.selection, kind(), target, workspace().sight(), m_speed->value()))
        document().applyOrReport(tr("Link"), std::move(draft));
    else
        emit remarked(sentenceOf(linked.error()));
}

void LinkTool::paint(const PaintContext& context, const Point* /*hover*/) const
{
    if (!m_drag)
        return;
    paintLinkArrow(context, m_drag->from, m_drag->to);
    const Scene& scene = document().scene();
    if (const auto shape =
            m_drag->target ? workspace().sight().locatorIn(scene).geometryOf(*m_drag->target) : std::nullopt)
        paintLinkTarget(context, *shape, MotionTitles::of(kind(), scene.objects[*m_drag->target]->id));
}

} // namespace gridtune::ui
