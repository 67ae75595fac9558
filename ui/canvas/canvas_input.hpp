#pragma once

#include "ui/canvas/easel.hpp"

namespace gridtune::ui {

struct Pointer {
    Point at;                              ///< In world units.
    Qt::MouseButton button = Qt::NoButton; ///< The one that is down, if any.
    Qt::KeyboardModifiers modifiers;
};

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
    /// Drops what is half done, and says whether there was any.
    virtual bool cancel() { return false; }
    /// Over the scene. `hover` is null while the pointer is elsewhere.
    virtual void paint(const Easel& /*easel*/, const Point* /*hover*/) const {}
    virtual Qt::CursorShape cursor() const { return Qt::CrossCursor; }
};

} // namespace gridtune::ui
