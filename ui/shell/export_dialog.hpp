#pragma once

#include "core/formats/config_export.hpp"

#include <QDialog>

class QComboBox;
class QLabel;
class QPlainTextEdit;
class QPushButton;

namespace gridtune::ui {

/// Shows a scene's config in the chosen format, to copy. It is accepted if the user wants it saved.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// Opens on the format that was last used.
    ExportDialog(SceneSnapshot scene, QWidget* parent);

    const ExportFormat& format() const;

private:
    void showPreview();

    SceneSnapshot m_scene;
    QComboBox* m_formats;
    QPlainTextEdit* m_preview;
    QLabel* m_problem;
    QPushButton* m_copy;
    QPushButton* m_save;
};

} // namespace gridtune::ui
