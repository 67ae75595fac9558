#pragma once

#include "core/scene/editing/handles.hpp"
#include "ui/tools/tool.hpp"

#include <QCoreApplication>

namespace gridtune::ui {

/// Shows the handles of the one thing that is selected, and drags them for a tool.
class HandleGrip {
    Q_DECLARE_TR_FUNCTIONS(HandleGrip)

public:
    enum class Offered { All, OnlyOnPaths };

    HandleGrip(const ToolContext& context, Offered offered) : m_context(context), m_offered(offered) {}

    /// Whether there is a handle there. The left button takes hold of it, and the right removes a waypoint.
    bool press(const Pointer& pointer);
    /// Whether there was one there.
    bool removeWaypointAt(Point at);
    bool isHeld() const { return m_gesture.has_value(); }
    void move(const Pointer& pointer);
    void release();
    void cancel() { m_gesture.reset(); }
    void paint(const PaintContext& context) const;

private:
    Document& document() const { return m_context.workspace.document; }
    std::vector<Handle> handles() const;
    std::vector<Handle> handlesOfObject(std::size_t index) const;
    std::optional<Handle> handleAt(Point at) const;
    void show(Point to);
    Object reshapedObject(const Scene& scene, const Object& object, Point to) const;

    ToolContext m_context;
    Offered m_offered;
    std::optional<Gesture> m_gesture;
    bool m_hasMoved = false;
    Handle m_handle;
    Point m_pressed;
    // The thing as it was shown when the handle was taken.
    Point m_objectPlace;
    Query::Form m_queryForm;
};

} // namespace gridtune::ui
