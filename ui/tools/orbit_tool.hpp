#pragma once

#include "ui/tools/tool.hpp"

namespace gridtune::ui {

/// Gives the left button and the arrow keys to turning the view, which the canvas does itself.
class OrbitTool final : public Tool {
    Q_OBJECT

public:
    using Tool::Tool;

    ToolInfo info() const override
    {
        return {"orbit", tr("Orbit"), Qt::Key_O,
                tr("Drag or press the arrow keys to turn the view. With any tool, right-drag does the same."),
                3};
    }
    bool orbits() const override { return true; }
    void press(const Pointer& /*pointer*/) override {}
    bool isBusy() const override { return false; }
    void cancel() override {}
    Qt::CursorShape cursor() const override { return Qt::OpenHandCursor; }
};

} // namespace gridtune::ui
