#pragma once

#include <QDialog>

class QComboBox;
class QPlainTextEdit;
class QVBoxLayout;

namespace gridtune::ui {

/// Shows a file in one of several languages, to copy. It is accepted if the user wants it saved.
class CodeDialog : public QDialog {
    Q_OBJECT

signals:
    void copied();

protected:
    CodeDialog(const QString& title, QWidget* parent);

    /// What goes above the code, and below it.
    QVBoxLayout& head() { return *m_head; }
    QVBoxLayout& foot() { return *m_foot; }
    QComboBox& languages() const { return *m_languages; }
    QPushButton& copyButton() { return *m_copy; }
    QPushButton& saveButton() { return *m_save; }
    /// The box of languages, with its label and a `remark` beside it.
    QLayout* languageRow(const QString& remark);
    /// Once the box is filled: selects the item whose data is remembered under `setting`, or else is `usual`.
    void rememberLanguage(const QString& setting, const QString& usual = {});
    void showCode(const QString& code);

private:
    QVBoxLayout* m_head;
    QVBoxLayout* m_foot;
    QComboBox* m_languages;
    QPlainTextEdit* m_preview;
    QPushButton* m_copy;
    QPushButton* m_save;
};

} // namespace gridtune::ui
