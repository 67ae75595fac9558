#pragma once

#include "ui/tools/tool.hpp"

namespace gridtune::ui {

/// Asks "why?" about the object, the query or the cell that is clicked. A drag moves a painted object and
/// leaves the question as it is, so that the answer can be watched as it changes.
class ExplainTool final : public Tool {
    Q_OBJECT

public:
    using Tool::Tool;

    ToolInfo info() const override;
    void adaptTo(const Bounds& /*world*/) override { m_lastPair.clear(); }
    void press(const Pointer& pointer) override;
    void move(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool isBusy() const override { return m_grip.has_value(); }
    void cancel() override;
    Qt::CursorShape cursor() const override { return Qt::PointingHandCursor; }

private:
    /// A painted object that has been pressed, for a click or a drag.
    struct Grip {
        BodyKey body;
        Point at;
    };

    void startDrag();
    void askAboutGripped();
    /// The smallest there, apart from `passedOver`.
    std::optional<BodyKey> bodyAt(Point at, const BodyKey* passedOver) const;
    std::optional<Question> queryUnder(Point at) const;
    /// A second click on an object goes on to a query that passes there.
    Question questionOn(const BodyKey& body, Point at) const;
    void askAboutCell(Point at);
    void askAboutTreeCell(Point at);

    std::vector<BodyKey> m_lastPair; ///< If a click has since asked about one of the two alone.
    std::optional<Grip> m_grip;
    std::optional<Gesture> m_gesture;
    Region m_lastLeaf; ///< That was clicked.
};

} // namespace gridtune::ui
