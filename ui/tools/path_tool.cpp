#include "ui/tools/path_tool.hpp"

#include "ui/canvas/motion_painter.hpp"
#include "ui/canvas/motion_titles.hpp"

namespace gridtune::ui {

PathTool::PathTool(const ToolContext& context)
    : Tool(context), m_grip(context, HandleGrip::Offered::OnlyOnPaths)
{
    // An edit, such as Delete, can take the object away. Other edits leave the half-drawn path alone.
    const auto dropIfDeselected = [this] {
        if (!document().selection().objects.contains(m_object))
            m_route.clear();
    };
    connect(&document(), &Document::selectionChanged, this, dropIfDeselected);
}

ToolInfo PathTool::info() const
{
    return {"path", tr("Path"), Qt::Key_T,
            tr("Click an object, then each waypoint, and press Enter. Drag a + to add one later, and "
               "double-click one to remove it.")};
}

void PathTool::addOptions(OptionBar& bar)
{
    m_mode = bar.addChoice(tr("Repeat"), MotionTitles::pathModes());
    m_mode->setCurrentIndex(static_cast<int>(Path().mode));
    m_speed = bar.addNumber(tr("Speed"));
    m_speed->setToolTip(tr("World units a second"));
}

void PathTool::press(const Pointer& pointer)
{
    if (m_route.empty()) {
        if (!m_grip.press(pointer) && pointer.button == Qt::LeftButton)
            begin(pointer.at);
    } else if (pointer.button != Qt::LeftButton || closesAt(pointer.at)) {
        finish();
    } else {
        addWaypoint(pointer.at);
    }
}

void PathTool::begin(Point at)
{
    const Scene& scene = document().scene();
    const Selection selection = document().selection();
    const auto hasPath = [&](std::size_t i) {
        return std::holds_alternative<Path>(scene.objects[i]->guidance);
    };
    const std::optional<std::size_t> clicked = objectAt(at);
    const bool canUseSelected =
        selection.size() == 1 && !selection.objects.empty() && !hasPath(*selection.objects.begin());
    if (!clicked && !canUseSelected) {
        emit remarked(tr("Click the object that is to follow the path."));
        return;
    }
    m_object = clicked ? *clicked : *selection.objects.begin();
    document().select({.objects = {m_object}});
    if (hasPath(m_object) && selection != document().selection()) {
        emit remarked(
            tr("Drag the handles to change this path, or click the object again to draw a new one."));
        return;
    }
    workspace().transport.setPlaying(false);
    m_route = {workspace().sight().locatorIn(scene).placeOrStartOf(m_object)};
    if (!clicked)
        addWaypoint(at);
}

void PathTool::addWaypoint(Point at)
{
    if (canReachSlice() && isDrag(m_route.back(), at))
        m_route.push_back(at);
}

bool PathTool::closesAt(Point point) const
{
    return mode() == PathMode::Loop && m_route.size() > 2 &&
           lengthOf(seenAt(point - m_route.front())) < view().toWorld(8);
}

void PathTool::doubleClick(const Pointer& pointer)
{
    if (m_route.empty())
        m_grip.removeWaypointAt(pointer.at);
    else
        finish();
}

bool PathTool::key(int key, Qt::KeyboardModifiers /*modifiers*/)
{
    if (m_route.empty())
        return false;
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        finish();
    else if (key == Qt::Key_Backspace)
        undo();
    else
        return false;
    return true;
}

void PathTool::finish()
{
    if (m_route.size() < 2) {
        emit remarked(tr("A path needs a waypoint. Click one, or press Esc."));
        return;
    }
    const std::vector<Point> route = std::exchange(m_route, {});
    Path path{.speed = m_speed->value(), .mode = mode()};
    for (const Point& waypoint : std::span(route).subspan(1))
        path.waypoints.push_back(view().tidy(waypoint - route.front()));

    Draft draft = document().draft();
    Object object = *draft.scene.objects[m_object];
    object.at = route.front();
    object.velocity = {};
    object.guidance = std::move(path);
    const int start = object.start;
    draft.scene.objects[m_object] = std::make_shared<const Object>(std::move(object));
    document().applyOrReport(tr("Add Path"), std::move(draft));
    // So the object sets out from where the user saw it.
    workspace().transport.seek(start);
    workspace().transport.setPlaying(true);
}

void PathTool::cancel()
{
    m_route.clear();
    m_grip.cancel();
}

void PathTool::undo()
{
    if (m_route.empty())
        cancel();
    else
        m_route.pop_back();
}

void PathTool::paint(const PaintContext& context, const Point* hover) const
{
    if (m_route.empty()) {
        m_grip.paint(context);
        return;
    }
    std::vector<Point> route = m_route;
    if (hover && !closesAt(*hover))
        route.push_back(*hover);
    if (mode() == PathMode::Loop && route.size() > 2)
        route.push_back(route.front());
    paintRoute(context, route, context.colors.text);
}

} // namespace gridtune::ui
