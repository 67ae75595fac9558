#pragma once

#include "ui/tools/tool.hpp"

namespace gridtune::ui {

/// A tool that adds one thing with a click or a drag. The tree reacts to it during the drag.
class DragTool : public Tool {
public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool isBusy() const override { return m_gesture.has_value(); }
    void cancel() override { m_gesture.reset(); }

protected:
    /// Adds the thing and selects it. After a plain click, `from` and `to` are the same.
    virtual void add(Draft& draft, Name id, Point from, Point to) const = 0;
    /// Called once the thing is in the document.
    virtual void added() {}

private:
    void show(Point to);

    std::optional<Gesture> m_gesture;
    Name m_id;
    Point m_from;
};

} // namespace gridtune::ui
