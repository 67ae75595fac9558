#pragma once

#include "ui/simulation/workspace.hpp"

#include <QFrame>

class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace gridtune::ui {

/// Lies above the canvas while the user's code is being timed. It says whose cells the canvas shows, offers
/// to run the code again when its figures are outdated, and shows a runtime's error as it was printed.
class CodeBar : public QFrame {
    Q_OBJECT

public:
    explicit CodeBar(Workspace& workspace);

private:
    void refresh();
    QString news() const;
    void showError(const QString& text);

    Workspace& m_workspace;
    QLabel* m_news;
    QLabel* m_cells;
    QPushButton* m_runAgain;
    QPlainTextEdit* m_error;
    QString m_printed; ///< As it was given to that.
};

} // namespace gridtune::ui
