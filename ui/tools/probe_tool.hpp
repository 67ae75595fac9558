#pragma once

#include "ui/tools/option_bar.hpp"
#include "ui/tools/tool.hpp"

namespace gridtune::ui {

/// Runs a query of any kind while it is dragged out. It changes nothing in the scene.
class ProbeTool final : public Tool {
    Q_OBJECT

public:
    using Tool::Tool;

    ToolInfo info() const override;
    void addOptions(OptionBar& bar) override;
    void adaptTo(const Bounds& world) override;
    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool isBusy() const override { return m_from.has_value(); }
    void cancel() override;

private:
    Query queryUpTo(Point to) const;

    QComboBox* m_kind = nullptr; ///< In the order of QueryKind.
    QSpinBox* m_count = nullptr;
    std::optional<Point> m_from;
};

} // namespace gridtune::ui
