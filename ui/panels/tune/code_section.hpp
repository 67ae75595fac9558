#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace gridtune::ui {

class ParameterControl;

/// The name of the user's code, and a control for each of its parameters. It takes the place of
/// `ImplementationSection` while that code is being timed.
class CodeSection : public QWidget {
    Q_OBJECT

public:
    /// It is at least as high as `replaced`, so that what lies below stays in its place.
    CodeSection(Workspace& workspace, const QWidget& replaced);

    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override;
    bool hasHeightForWidth() const override { return false; }

private:
    void makeControls();
    void showValues();
    void showNameAndNote();
    QString changesForGame() const;
    void setValue(const Parameter& parameter, const ParameterValue& value);

    Workspace& m_workspace;
    const QWidget& m_replaced;
    QLabel* m_name;
    QPushButton* m_leave;
    QVBoxLayout* m_rows;
    QLabel* m_problem;
    QLabel* m_note;
    std::vector<ParameterControl*> m_controls;
    Setting m_shown; ///< In the controls.
};

} // namespace gridtune::ui
