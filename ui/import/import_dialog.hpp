#pragma once

#include "ui/import/import_session.hpp"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace gridtune::ui {

class RecordingPicture;

/// Lets the user say how a recording is to be read. If it is accepted, the session's link is the answer.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `session` must outlive it.
    ImportDialog(ImportSession& session, const QString& name, QWidget* parent);

    /// While the recording is being read, this waits for the outcome.
    void accept() override;

private:
    QLayout* makeOptions();
    void listEncodings();
    QLayout* makeFindings();
    void takeOptions();
    void showChoices();
    void showReading();

    ImportSession& m_session;
    QLabel* m_lead;
    QLineEdit* m_radius;
    QComboBox* m_origin;
    QComboBox* m_plane;
    QComboBox* m_angles;
    QComboBox* m_decimal;
    QComboBox* m_encoding;
    QCheckBox* m_is3d;
    QLabel* m_problem;
    QLabel* m_notes;
    QCheckBox* m_skip;
    QPlainTextEdit* m_badRows;
    RecordingPicture* m_picture;
    QLabel* m_status;
    QPushButton* m_import;
    QString m_radiusProblem;
    bool m_acceptsWhenRead = false;
};

} // namespace gridtune::ui
