#pragma once

#include "ui/tools/drag_tool.hpp"
#include "ui/tools/option_bar.hpp"

namespace gridtune::ui {

class EmitterTool final : public DragTool {
    Q_OBJECT

public:
    using DragTool::DragTool;

    ToolInfo info() const override;
    void addOptions(OptionBar& bar) override;
    void adaptTo(const Bounds& world) override;

private:
    void add(Draft& draft, Name id, Point from, Point to) const override;
    /// A paused emitter shows next to nothing.
    void added() override { workspace().transport.setPlaying(true); }

    QComboBox* m_pattern = nullptr;
    QSpinBox* m_count = nullptr;
    QSpinBox* m_interval = nullptr;
    QDoubleSpinBox* m_size = nullptr;
    QDoubleSpinBox* m_speed = nullptr;
};

} // namespace gridtune::ui
