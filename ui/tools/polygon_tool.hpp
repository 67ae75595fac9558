#pragma once

#include "ui/tools/option_bar.hpp"
#include "ui/tools/tool.hpp"

namespace gridtune::ui {

/// Draws a polygon or a polyline, a corner for each click.
class PolygonTool final : public Tool {
    Q_OBJECT

public:
    using Tool::Tool;

    ToolInfo info() const override;
    void addOptions(OptionBar& bar) override;
    void press(const Pointer& pointer) override;
    void doubleClick(const Pointer& pointer) override;
    bool key(int key, Qt::KeyboardModifiers modifiers) override;
    bool isBusy() const override { return !m_corners.empty(); }
    void cancel() override { m_corners.clear(); }
    void undo() override { m_corners.pop_back(); }
    void paint(const PaintContext& context, const Point* hover) const override;

private:
    bool canFinish() const { return m_corners.size() >= (m_open->isChecked() ? 2 : 3); }
    bool closesAt(Point point) const;
    void finish();

    QCheckBox* m_open = nullptr;
    std::vector<Point> m_corners;
};

} // namespace gridtune::ui
