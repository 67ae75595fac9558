#pragma once

#include "core/replay/adapter_source.hpp"
#include "core/replay/language.hpp"
#include "core/scene/scene.hpp"

#include <QDialog>

class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;
class QPushButton;

namespace gridtune::ui {

/// The program that the user last chose in this dialog for the language of that name, or else an empty path.
std::filesystem::path rememberedRuntime(std::string_view language);

/// Asks which code to time: an adapter's file, which it can write, or a library with a built-in adapter. It
/// runs nothing itself, not even the runtime.
class AdapterDialog : public QDialog {
    Q_OBJECT

public:
    /// It starts from `last`, or else from the scene's target. `folder` is that of the scene's file.
    AdapterDialog(const Scene& scene, const std::optional<AdapterSource>& last, const QString& folder,
                  QWidget* parent);

    /// Its paths are absolute.
    AdapterSource source() const;
    /// Also remembers the runtime for the language.
    void accept() override;

private:
    /// Gives the widgets of the row.
    QList<QWidget*> addRow(const QString& name, QWidget* field);
    QList<QWidget*> addPathRow(QLineEdit* field, const QString& name, const std::function<QString()>& browse);
    QWidget* starterRow();
    void fillForm();
    void followLibrary();
    void writeStarter(const Language& language);
    /// Null for an adapter of the user's own.
    const BuiltInAdapter* library() const;
    QString projectPath() const;
    void followLanguage();
    Result<> check() const;
    void refresh();

    bool m_isSceneEmpty;
    QString m_folder;
    QGridLayout* m_form;
    QComboBox* m_code;
    QLineEdit* m_adapter;
    QLineEdit* m_project;
    QLineEdit* m_runtime;
    QPushButton* m_open;
    QLabel* m_status;
    QPushButton* m_run;
    QList<QWidget*> m_ownRows;            ///< Those that a library does not need.
    const Language* m_language = nullptr; ///< That the runtime's field is for.
};

} // namespace gridtune::ui
