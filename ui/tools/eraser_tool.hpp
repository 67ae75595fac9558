#pragma once

#include "ui/tools/stroke_tool.hpp"

namespace gridtune::ui {

class EraserTool final : public StrokeTool {
    Q_OBJECT

public:
    using StrokeTool::StrokeTool;

    ToolInfo info() const override
    {
        return {"eraser", tr("Eraser"), Qt::Key_E,
                tr("Drag over objects, emitters and queries to erase them.")};
    }
    void addOptions(OptionBar& bar) override { addTipOption(bar, 40); }

private:
    QString beginStroke() override { return tr("Erase"); }
    void stroke(Draft& draft, Point from, Point to) override { erase(draft, from, to); }
};

} // namespace gridtune::ui
