#pragma once

#include "core/teaching/query_report.hpp"
#include "ui/tools/drag_tool.hpp"
#include "ui/tools/option_bar.hpp"

namespace gridtune::ui {

/// Adds a lasting query to the scene, and has it explained while it is dragged out.
class QueryTool final : public DragTool {
    Q_OBJECT

public:
    using DragTool::DragTool;

    ToolInfo info() const override;
    void addOptions(OptionBar& bar) override;
    void adaptTo(const Bounds& world) override;
    void press(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    void cancel() override;

private:
    /// The first choices of "Attach to". One for each layer follows, and then the objects.
    enum CarrierChoice { ClickedObject, NoCarrier, FirstLayer };

    QueryKind kind() const { return static_cast<QueryKind>(m_kind->currentIndex()); }
    QStringList carrierChoices() const;
    void showOptionsOfKind(OptionBar& bar) const;
    void add(Draft& draft, Name id, Point from, Point to) const override;
    SceneQuery::Carrier carrierFor(bool isClick) const;
    /// With no `drag`, the options give its size.
    SceneQuery::Form formFor(std::optional<Point> drag) const;

    QComboBox* m_kind = nullptr;
    QDoubleSpinBox* m_side = nullptr;
    QDoubleSpinBox* m_radius = nullptr;
    QDoubleSpinBox* m_length = nullptr;
    QSpinBox* m_count = nullptr;
    QDoubleSpinBox* m_range = nullptr;
    ObjectChoice* m_carrier = nullptr;
    ObjectChoice* m_aim = nullptr;
    std::optional<Name> m_pressedObject;
};

} // namespace gridtune::ui
