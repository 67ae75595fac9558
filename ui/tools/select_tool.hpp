#pragma once

#include "ui/tools/handle_grip.hpp"

namespace gridtune::ui {

/// Selects by click or by band, moves the selection, and reshapes a single thing by its handles.
class SelectTool final : public Tool {
    Q_OBJECT

public:
    explicit SelectTool(const ToolContext& context);

    ToolInfo info() const override;
    void press(const Pointer& pointer) override;
    void doubleClick(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool key(int key, Qt::KeyboardModifiers modifiers) override;
    bool isBusy() const override { return m_mode != Mode::Idle || m_grip.isHeld(); }
    void cancel() override;
    void paint(const PaintContext& context, const Point* hover) const override;
    Qt::CursorShape cursor() const override { return Qt::ArrowCursor; }

private:
    enum class Mode { Idle, Band, Move };

    Bounds band() const { return spanning(seenAt(m_from), seenAt(m_to)); }
    /// The emitter of an emitted object there, or else a query that a layer carries.
    Selection sourceAt(Point at);
    void pressOn(const Selection& picked, bool extend);
    void dragSelection();

    HandleGrip m_grip;
    Mode m_mode = Mode::Idle;
    Point m_from;
    Point m_to;
    Selection m_picked;               ///< What the press selects if it stays a click.
    std::optional<Gesture> m_gesture; ///< From the moment that a press becomes a drag.
};

} // namespace gridtune::ui
