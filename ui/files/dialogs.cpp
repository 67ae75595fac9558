#include "ui/files/dialogs.hpp"

#include "core/formats/output_file.hpp"
#include "ui/document/document.hpp"
#include "ui/theme/theme.hpp"
#include "ui/theme/widgets.hpp"

#include <QFileDialog>
#include <QProgressDialog>
#include <QPushButton>
#include <QRegularExpression>

namespace gridtune::ui {
namespace {

constexpr QStringView recordingNames = u"*.csv *.tsv *.txt *.json *.jsonl *.ndjson";

/// Qt guesses whether informative text is markup, so all the text goes where it can be told not to.
void fill(QMessageBox& box, const QString& icon, const QString& text, QMessageBox::StandardButtons buttons)
{
    box.setWindowTitle(QCoreApplication::applicationName());
    box.setIconPixmap(themedIcon(icon, &Colors::accent).pixmap(QSize(32, 32), box.devicePixelRatio()));
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setStandardButtons(buttons);
}

} // namespace

QString Dialogs::fileToOpen(const QString& folder) const
{
    return QFileDialog::getOpenFileName(m_parent, tr("Open"), folder,
                                        tr("Scenes, recordings, maps, patterns, configs and lessons "
                                           "(*.gridtune %1 *.tmx *.tmj *.xml *.lesson);;"
                                           "All files (*)")
                                            .arg(recordingNames));
}

QString Dialogs::recordingToOpen(const QString& title, const QString& folder) const
{
    return QFileDialog::getOpenFileName(m_parent, title, folder,
                                        tr("Recordings (%1);;All files (*)").arg(recordingNames));
}

QString Dialogs::mapToAdd(const QString& folder) const
{
    return QFileDialog::getOpenFileName(m_parent, tr("Add Tiled Map"), folder,
                                        tr("Tiled maps (*.tmx *.tmj *.json *.xml);;All files (*)"));
}

QStringList Dialogs::scenesToAdd(const QString& folder) const
{
    return QFileDialog::getOpenFileNames(
        m_parent, tr("Add Scenes to the Tuning"), folder,
        tr("Scenes, recordings, maps and patterns (*.gridtune %1 *.tmx *.tmj *.xml);;All files (*)")
            .arg(recordingNames));
}

QString Dialogs::configToLoad(const QString& folder) const
{
    return QFileDialog::getOpenFileName(m_parent, tr("Load Config"), folder,
                                        tr("Configs (*.json);;All files (*)"));
}

QString Dialogs::lessonToOpen(const QString& folder) const
{
    return QFileDialog::getOpenFileName(m_parent, tr("Open Lesson"), folder,
                                        tr("Lessons (*.lesson);;All files (*)"));
}

QString Dialogs::fileToWrite(const QString& title, const QString& suggestion, const QString& filter) const
{
    QFileDialog dialog(m_parent, title, suggestion, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    QObject::connect(&dialog, &QFileDialog::filterSelected, [&dialog](const QString& chosen) {
        if (const auto match = QRegularExpression(R"(\(\*\.(\w+))").match(chosen); match.hasMatch())
            dialog.setDefaultSuffix(match.captured(1));
    });
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

QString Dialogs::write(const Saving& saving, std::string_view text) const
{
    QString path = fileToWrite(saving.title, saving.suggestion, saving.filter);
    const Result<> written = path.isEmpty() ? Result<>() : writeText(toPath(path), text);
    if (written)
        return path;
    return reportFailedWrite(saving.failure, messageOf(written.error())) ? write(saving, text) : QString();
}

QProgressDialog* Dialogs::progress(const QString& text) const
{
    auto* dialog = new QProgressDialog({}, tr("Cancel"), 0, 0, m_parent);
    dialog->setLabel(plainLabel(text));
    dialog->setWindowModality(Qt::WindowModal);
    dialog->setMinimumDuration(300);
    dialog->setValue(0);
    QObject::connect(dialog, &QProgressDialog::canceled, dialog, &QObject::deleteLater);
    return dialog;
}

void Dialogs::report(const QString& heading, const QString& detail) const
{
    QMessageBox box(m_parent);
    fill(box, "warning", heading + "\n\n" + detail, QMessageBox::Ok);
    box.exec();
}

bool Dialogs::offer(const QString& heading, const QString& detail, const QString& remedy) const
{
    return choose(heading, detail, {remedy}).has_value();
}

std::optional<qsizetype> Dialogs::choose(const QString& heading, const QString& detail,
                                         const QStringList& answers, const QString& refusal) const
{
    QMessageBox box(m_parent);
    fill(box, "warning", heading + "\n\n" + detail, QMessageBox::NoButton);
    QList<QPushButton*> buttons;
    for (const QString& answer : answers)
        buttons.append(
            box.addButton(answer, buttons.empty() ? QMessageBox::AcceptRole : QMessageBox::DestructiveRole));
    box.setDefaultButton(buttons.front());
    box.setEscapeButton(box.addButton(refusal, QMessageBox::RejectRole));
    box.exec();
    const qsizetype index = buttons.indexOf(box.clickedButton());
    return index < 0 ? std::nullopt : std::optional(index);
}

QMessageBox::StandardButton Dialogs::askToSave(const QString& question) const
{
    QMessageBox box(m_parent);
    fill(box, "explain", question, QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Save);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

std::filesystem::path toPath(const QString& text)
{
    return QFileInfo(text).filesystemFilePath();
}

QString pathText(const std::filesystem::path& path)
{
    return QFileInfo(path).filePath();
}

} // namespace gridtune::ui
