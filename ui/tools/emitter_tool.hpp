#pragma once

#include "ui/tools/drag_tool.hpp"
#include "ui/tools/option_bar.hpp"
#include "ui/tools/pattern_choice.hpp"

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
    Emitter stockEmitter(Point aim) const;
    Emitter bulletMlEmitter(const Bounds& world, Point from, Point to) const;
    /// A paused emitter shows next to nothing.
    void added() override { workspace().transport.setPlaying(true); }

    PatternChoice* m_pattern = nullptr;
    QSpinBox* m_count = nullptr;
    QSpinBox* m_interval = nullptr;
    QDoubleSpinBox* m_size = nullptr;
    QDoubleSpinBox* m_speed = nullptr;
    QDoubleSpinBox* m_rank = nullptr;
};

} // namespace gridtune::ui
