#include "ui/tools/handle_grip.hpp"

#include "core/scene/editing/arranging.hpp"
#include "core/scene/editing/paths.hpp"
#include "core/scene/editing/picking.hpp"
#include "core/scene/object_motion.hpp"

namespace gridtune::ui {
namespace {

// In pixels.
constexpr double handleSize = 4;
constexpr double turnGap = 24;
/// On a smaller object, handles would leave nothing to move it by.
constexpr double smallestWithHandles = 20;
constexpr double shortestLegWithHandle = 40;

} // namespace

std::vector<Handle> HandleGrip::handles() const
{
    const Selection& selection = document().selection();
    if (selection.size() != 1 || !selection.emitters.empty())
        return {};
    if (!selection.objects.empty())
        return handlesOfObject(*selection.objects.begin());
    const auto forms =
        formsInSight(document().scene(), *selection.queries.begin(), m_context.workspace.sight());
    if (forms.empty() || m_offered == Offered::OnlyOnPaths || m_context.view.is3d())
        return {};
    return handlesOf(forms.front());
}

std::vector<Handle> HandleGrip::handlesOfObject(std::size_t index) const
{
    const Scene& scene = document().scene();
    const ViewTransform& view = m_context.view;
    Object object = *scene.objects[index];
    std::vector<Handle> handles = pathHandlesOf(object, view.toWorld(shortestLegWithHandle));
    const std::optional<Point> place = m_context.workspace.sight().locatorIn(scene).placeOf(index);
    if (!place)
        return handles;
    // While the object stands on its start, dragging it there moves the whole path.
    if (!handles.empty() && *place == object.at)
        handles.erase(handles.begin());
    object.at = *place;
    const Point size = view.projection().flat(sizeOf(boundsOf(geometryOf(object.shape))));
    if (m_offered == Offered::All && !view.is3d() && lengthOf(size) >= view.toWorld(smallestWithHandles))
        std::ranges::copy(handlesOf(object, view.toWorld(turnGap)), std::back_inserter(handles));
    return handles;
}

std::optional<Handle> HandleGrip::handleAt(Point at) const
{
    const ViewTransform& view = m_context.view;
    for (const Handle& handle : handles()) {
        if (lengthOf(view.projection().flat(handle.at - at)) <= view.toWorld(handleSize + 2))
            return handle;
    }
    return std::nullopt;
}

bool HandleGrip::press(const Pointer& pointer)
{
    if (pointer.button != Qt::LeftButton)
        return removeWaypointAt(pointer.at);
    const std::optional<Handle> handle = handleAt(pointer.at);
    if (!handle)
        return false;
    const Sight sight = m_context.workspace.sight();
    const Selection& selection = document().selection();
    if (selection.objects.empty())
        m_queryForm = formsInSight(document().scene(), *selection.queries.begin(), sight).front();
    else
        m_objectPlace = sight.locatorIn(document().scene()).placeOrStartOf(*selection.objects.begin());
    m_handle = *handle;
    m_pressed = pointer.at;
    m_hasMoved = false;
    m_gesture.reset();
    m_gesture.emplace(document(), handle->isOnPath() ? tr("Change Path") : tr("Reshape"));
    if (handle->role == Handle::Role::NewWaypoint)
        show(m_context.view.tidy(handle->at));
    // What moves would run out from under the pointer.
    if (!handle->isOnPath() && isAnyMoving(document().scene(), selection))
        m_context.workspace.transport.setPlaying(false);
    return true;
}

bool HandleGrip::removeWaypointAt(Point at)
{
    const std::optional<Handle> handle = handleAt(at);
    if (!handle || handle->role != Handle::Role::Waypoint)
        return false;
    Draft draft = document().draft();
    auto& object = draft.scene.objects[*draft.selection.objects.begin()];
    object = std::make_shared<const Object>(withoutWaypoint(*object, handle->index));
    document().applyOrReport(tr("Remove Waypoint"), std::move(draft));
    return true;
}

void HandleGrip::move(const Pointer& pointer)
{
    const ViewTransform& view = m_context.view;
    m_hasMoved = m_hasMoved || isDragIn(view, m_pressed, pointer.at);
    // In 3D a waypoint may lie off the slice, and then moves parallel to it.
    if (m_gesture && m_hasMoved)
        show(view.is3d() ? view.tidy(m_handle.at + pointer.at - m_pressed) : pointer.at);
}

void HandleGrip::show(Point to)
{
    Draft draft = m_gesture->start();
    if (draft.selection.objects.empty()) {
        SceneQuery& query = draft.scene.queries[*draft.selection.queries.begin()];
        query = reshaped(query, m_queryForm, m_handle, to);
    } else {
        auto& object = draft.scene.objects[*draft.selection.objects.begin()];
        object = std::make_shared<const Object>(
            m_handle.isOnPath() ? rerouted(*object, m_handle, to) : reshapedObject(draft.scene, *object, to));
    }
    m_gesture->show(std::move(draft));
}

Object HandleGrip::reshapedObject(const Scene& scene, const Object& object, Point to) const
{
    const int frame = m_context.workspace.transport.frame();
    if (std::holds_alternative<std::monostate>(object.guidance))
        return arrivingIn(scene, reshaped(asIn(scene, object, frame), m_handle, to), frame);
    Object shown = object;
    shown.at = m_objectPlace;
    shown = reshaped(std::move(shown), m_handle, to);
    shown.at = object.at + (shown.at - m_objectPlace);
    return shown;
}

void HandleGrip::release()
{
    if (m_gesture)
        m_gesture->finish();
    m_gesture.reset();
}

void HandleGrip::paint(const PaintContext& context) const
{
    const auto& [painter, view, colors] = context;
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colors.text, 1.2));
    painter.setBrush(colors.canvas);
    for (const Handle& handle : handles()) {
        if (!view.shows({handle.at, handle.at}, handleSize))
            continue;
        const QPointF center = view.toScreen(handle.at);
        const QPointF across(handleSize, 0);
        if (handle.role == Handle::Role::Turn) {
            painter.drawEllipse(center, handleSize + 1, handleSize + 1);
        } else if (handle.role == Handle::Role::NewWaypoint) {
            painter.drawLine(center - across, center + across);
            painter.drawLine(center - across.transposed(), center + across.transposed());
        } else {
            painter.drawRect(
                QRectF(center, center).adjusted(-handleSize, -handleSize, handleSize, handleSize));
        }
    }
}

} // namespace gridtune::ui
