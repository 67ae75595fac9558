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
    void press(const Pointer& pointer) override;

private:
    void showOptionsInUse(OptionBar& bar) const;
    void add(Draft& draft, Name id, Point from, Point to) const override;
    /// It rides on the object that was pressed, and aims at the one that the drag ends on.
    void addLinks(Emitter& emitter, const Scene& scene, Point from, Point to) const;
    Emitter hordeEmitter(Point from, Point to) const;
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
    ObjectChoice* m_chase = nullptr;
    QDoubleSpinBox* m_chaseSpeed = nullptr;
    std::optional<std::size_t> m_carrier; ///< The object that was pressed.
    Point m_carrierPlace;
};

} // namespace gridtune::ui
