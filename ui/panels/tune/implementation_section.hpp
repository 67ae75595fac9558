#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QLabel;
class QVBoxLayout;

namespace gridtune::ui {

class ParameterControl;
class TargetBox;

/// The implementation, and a control for each of its parameters. It keeps room for four of them, so that what
/// lies below stays in its place.
class ImplementationSection : public QWidget {
    Q_OBJECT

public:
    explicit ImplementationSection(Workspace& workspace);

    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override;
    bool hasHeightForWidth() const override { return false; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void makeControls(const TargetKind& kind);
    void setValue(const ParameterControl& control, const ParameterValue& value);
    void showNote();
    static QString sizesIn(const ShownFrame& shown);

    Workspace& m_workspace;
    TargetBox* m_target;
    QVBoxLayout* m_rows;
    QLabel* m_problem;
    QLabel* m_note;
    const TargetKind* m_kind = nullptr; ///< That the controls are for.
    std::vector<ParameterControl*> m_controls;
    std::optional<Gesture> m_drag;
};

} // namespace gridtune::ui
