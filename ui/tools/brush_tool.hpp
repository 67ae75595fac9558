#pragma once

#include "ui/tools/option_bar.hpp"
#include "ui/tools/stroke_tool.hpp"

namespace gridtune::ui {

/// Sprays objects along a stroke.
class BrushTool final : public StrokeTool {
    Q_OBJECT

public:
    using StrokeTool::StrokeTool;

    ToolInfo info() const override;
    void addOptions(OptionBar& bar) override;
    void adaptTo(const Bounds& world) override;

private:
    bool liesOnSlice() const override { return true; }
    QString beginStroke() override;
    void stroke(Draft& draft, Point from, Point to) override;
    Object spray(Point center);

    QComboBox* m_shape = nullptr;
    QDoubleSpinBox* m_smallest = nullptr;
    QDoubleSpinBox* m_largest = nullptr;
    QSpinBox* m_density = nullptr;
    QDoubleSpinBox* m_speed = nullptr;
    ObjectChoice* m_chase = nullptr;
    QDoubleSpinBox* m_chaseSpeed = nullptr;
    std::optional<Name> m_chased; ///< During a stroke.
    Random m_random{0};
    std::optional<FreshIds> m_ids;
    double m_objectsOwed = 0;
};

} // namespace gridtune::ui
