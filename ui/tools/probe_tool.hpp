#pragma once

#include "ui/tools/option_bar.hpp"
#include "ui/tools/tool.hpp"

namespace gridtune::ui {

/// Asks the tree about a box, a circle or a ray while it is dragged out. It changes nothing in the scene.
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
    void askUpTo(Point to);

    QComboBox* m_shape = nullptr; ///< In the order of Probe.
    std::optional<Point> m_from;
};

} // namespace gridtune::ui
