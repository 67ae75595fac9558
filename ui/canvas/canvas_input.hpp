#pragma once

#include "ui/canvas/paint_context.hpp"

namespace gridtune::ui {

struct Pointer {
    Point at;                              ///< In world units, on the slice.
    Qt::MouseButton button = Qt::NoButton; ///< The one that is down, if any.
    Qt::KeyboardModifiers modifiers;
};

/// One pixel the way that an arrow key points on screen.
inline std::optional<QPointF> arrowDirection(int key)
{
    constexpr std::array<QPointF, 4> directions{{{-1, 0}, {0, -1}, {1, 0}, {0, 1}}};
    return key >= Qt::Key_Left && key <= Qt::Key_Down ? std::optional(directions[key - Qt::Key_Left])
                                                      : std::nullopt;
}

/// Takes whatever input the canvas does not use for zooming and panning. One button is down at a time.
class CanvasInput {
public:
    virtual ~CanvasInput() = default;

    virtual void press(const Pointer& pointer) = 0;
    /// With or without a button down.
    virtual void move(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& /*pointer*/) {}
    /// The second press of a double click.
    virtual void doubleClick(const Pointer& pointer) { press(pointer); }
    /// Whether the key was used.
    virtual bool key(int /*key*/, Qt::KeyboardModifiers /*modifiers*/) { return false; }
    /// Whether something is half done, which `cancel` drops.
    virtual bool isBusy() const = 0;
    virtual void cancel() = 0;
    /// Takes back the last part of what is half done.
    virtual void undo() { cancel(); }
    /// Over the scene. `hover` is null while the pointer is elsewhere.
    virtual void paint(const PaintContext& /*context*/, const Point* /*hover*/) const {}
    /// Whether drags and the arrow keys turn the view, in place of coming here.
    virtual bool orbits() const { return false; }
    virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }
};

} // namespace gridtune::ui
