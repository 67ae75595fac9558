#pragma once

#include "ui/tools/tool.hpp"

class QSpinBox;

namespace gridtune::ui {

/// A tool with a round tip that is dragged over the canvas. In 2D, the right button erases.
class StrokeTool : public Tool {
    Q_OBJECT

public:
    using Tool::Tool;

    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool isBusy() const override { return m_gesture.has_value(); }
    void cancel() override { m_gesture.reset(); }
    void paint(const PaintContext& context, const Point* hover) const override;

protected:
    void addTipOption(OptionBar& bar, int pixels);
    /// In world units.
    double tipRadius() const;
    /// Erases all in sight that the tip touches on its way.
    void erase(Draft& draft, Point from, Point to);

    /// Whether the tip lies on the slice, as it must to add objects, or faces the viewer.
    virtual bool liesOnSlice() const { return false; }
    /// Names the undo step of a stroke with the left button.
    virtual QString beginStroke() = 0;
    /// The tip has moved. At the start of a stroke, `from` and `to` are the same.
    virtual void stroke(Draft& draft, Point from, Point to) = 0;

private:
    void advance(Point to);

    QSpinBox* m_tip = nullptr;
    std::optional<Gesture> m_gesture;
    bool m_erasing = false;
    Point m_last;
};

} // namespace gridtune::ui
