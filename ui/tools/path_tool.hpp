#pragma once

#include "ui/tools/handle_grip.hpp"
#include "ui/tools/option_bar.hpp"

namespace gridtune::ui {

/// Gives an object a path, a waypoint for each click, and edits the path of the one that is selected.
class PathTool final : public Tool {
    Q_OBJECT

public:
    explicit PathTool(const ToolContext& context);

    ToolInfo info() const override;
    void addOptions(OptionBar& bar) override;
    void adaptTo(const Bounds& world) override { m_speed->setValue(15 * smallSizeIn(world)); }
    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override { m_grip.move(pointer); }
    void release(const Pointer& /*pointer*/) override { m_grip.release(); }
    void doubleClick(const Pointer& pointer) override;
    bool key(int key, Qt::KeyboardModifiers modifiers) override;
    bool isBusy() const override { return !m_route.empty() || m_grip.isHeld(); }
    void cancel() override;
    void undo() override;
    void paint(const PaintContext& context, const Point* hover) const override;

private:
    void begin(Point at);
    void addWaypoint(Point at);
    bool closesAt(Point point) const;
    void finish();
    PathMode mode() const { return static_cast<PathMode>(m_mode->currentIndex()); }

    QComboBox* m_mode = nullptr;
    QDoubleSpinBox* m_speed = nullptr;
    HandleGrip m_grip;
    std::size_t m_object = 0;
    std::vector<Point> m_route; ///< Where the object stands, and the waypoints so far.
};

} // namespace gridtune::ui
