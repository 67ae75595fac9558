#pragma once

#include "core/scene/editing/handles.hpp"
#include "ui/tools/tool.hpp"

namespace gridtune::ui {

/// Selects by click or by band, moves the selection, and reshapes a single 2D object by its handles.
class SelectTool final : public Tool {
    Q_OBJECT

public:
    explicit SelectTool(const ToolContext& context);

    ToolInfo info() const override;
    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool key(int key, Qt::KeyboardModifiers modifiers) override;
    bool isBusy() const override { return m_mode != Mode::Idle; }
    void cancel() override;
    void paint(const PaintContext& context, const Point* hover) const override;
    Qt::CursorShape cursor() const override { return Qt::ArrowCursor; }

private:
    enum class Mode { Idle, Band, Move, Reshape };

    std::vector<Handle> handles() const;
    Bounds band() const { return spanning(seenAt(m_from), seenAt(m_to)); }
    Selection objectAt(const Ball& tip) const;
    void pressOn(const Selection& picked, bool extend);
    void dragSelection();

    Mode m_mode = Mode::Idle;
    Point m_from;
    Point m_to;
    Handle m_handle;
    Selection m_picked;               ///< What the press selects if it stays a click.
    std::optional<Gesture> m_gesture; ///< From the moment that a press becomes a drag.
};

} // namespace gridtune::ui
