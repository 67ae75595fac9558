#pragma once

#include "ui/tools/drag_tool.hpp"
#include "ui/tools/option_bar.hpp"

namespace gridtune::ui {

/// Draws one object with a drag. A click gives one of a stock size.
class ShapeTool : public DragTool {
    Q_OBJECT

public:
    using DragTool::DragTool;

    void addOptions(OptionBar& bar) override { bar.addLayerChoice(); }

protected:
    /// Only its shape and its place count.
    virtual Object draw(Point from, Point to) const = 0;
    double stockSize() const { return 4 * smallSizeIn(document().scene().world); }

private:
    void add(Draft& draft, Name id, Point from, Point to) const override;
};

class PointTool final : public ShapeTool {
public:
    using ShapeTool::ShapeTool;
    ToolInfo info() const override;

private:
    Object draw(Point from, Point to) const override;
};

class CircleTool final : public ShapeTool {
public:
    using ShapeTool::ShapeTool;
    ToolInfo info() const override;

private:
    Object draw(Point from, Point to) const override;
};

class BoxTool final : public ShapeTool {
public:
    using ShapeTool::ShapeTool;
    ToolInfo info() const override;

private:
    Object draw(Point from, Point to) const override;
};

class CapsuleTool final : public ShapeTool {
public:
    using ShapeTool::ShapeTool;
    ToolInfo info() const override;
    void addOptions(OptionBar& bar) override;
    void adaptTo(const Bounds& world) override { m_radius->setValue(smallSizeIn(world)); }

private:
    Object draw(Point from, Point to) const override;

    QDoubleSpinBox* m_radius = nullptr;
};

} // namespace gridtune::ui
