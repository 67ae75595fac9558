#pragma once

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;

namespace gridtune::ui {

/// Shows a file in one of several languages, to copy. It is accepted if the user wants it saved.
class CodeDialog : public QDialog {
    Q_OBJECT

public:
    struct Choice {
        QString key;
        QString title;
        QString code;
        QString problem{}; ///< Why there is no code.
    };

    struct Contents {
        QString title;
        QString label;   ///< Of the choice.
        QString setting; ///< Where the choice is remembered.
        std::vector<Choice> choices;
        QString remark{}; ///< Beside the choice.
        QString lead{};   ///< Above it.
        QString detour{}; ///< A button beside the lead, which ends the dialog as `Detoured`.
        QString usual{};  ///< The key of the choice, until one is remembered.
    };

    enum { Detoured = Accepted + 1 };

    CodeDialog(Contents contents, QWidget* parent);

    std::size_t chosen() const;
    /// A line under the code, for what is found out while the dialog is open. An empty one is hidden.
    void showStatus(const QString& text);
    void showWarning(const QString& text);

private:
    QLayout* leadRow();
    void showChoice();

    Contents m_contents;
    QComboBox* m_choice;
    QPlainTextEdit* m_preview;
    QLabel* m_problem;
    QLabel* m_status;
    QLabel* m_warning;
    QPushButton* m_copy;
    QPushButton* m_save;
};

} // namespace gridtune::ui
