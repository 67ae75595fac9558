#include "ui/shell/dialogs.hpp"

#include <QFileDialog>
#include <QPushButton>

namespace gridtune::ui {
namespace {

constexpr QStringView recordingNames = u"*.csv *.tsv *.txt *.json *.jsonl *.ndjson";

/// Qt guesses whether informative text is markup, so all the text goes where it can be told not to.
void fill(QMessageBox& box, QMessageBox::Icon icon, const QString& text, QMessageBox::StandardButtons buttons)
{
    box.setWindowTitle(QCoreApplication::applicationName());
    box.setIcon(icon);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    box.setStandardButtons(buttons);
}

} // namespace

QString Dialogs::fileToOpen(const QString& folder) const
{
    return QFileDialog::getOpenFileName(
        m_parent, tr("Open"), folder,
        tr("Scenes, recordings, patterns and configs (*.gridtune %1 *.xml);;All files (*)")
            .arg(recordingNames));
}

QString Dialogs::recordingToOpen(const QString& title, const QString& folder) const
{
    return QFileDialog::getOpenFileName(m_parent, title, folder,
                                        tr("Recordings (%1);;All files (*)").arg(recordingNames));
}

QString Dialogs::configToLoad(const QString& folder) const
{
    return QFileDialog::getOpenFileName(m_parent, tr("Load Config"), folder,
                                        tr("Configs (*.json);;All files (*)"));
}

QString Dialogs::fileToWrite(const QString& title, const QString& suggestion, const QString& filter) const
{
    QFileDialog dialog(m_parent, title, suggestion, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

void Dialogs::report(const QString& heading, const QString& detail) const
{
    QMessageBox box(m_parent);
    fill(box, QMessageBox::Warning, heading + "\n\n" + detail, QMessageBox::Ok);
    box.exec();
}

bool Dialogs::offer(const QString& heading, const QString& detail, const QString& remedy) const
{
    QMessageBox box(m_parent);
    fill(box, QMessageBox::Warning, heading + "\n\n" + detail, QMessageBox::Cancel);
    QPushButton* button = box.addButton(remedy, QMessageBox::AcceptRole);
    box.setDefaultButton(button);
    box.exec();
    return box.clickedButton() == button;
}

QMessageBox::StandardButton Dialogs::askToSave(const QString& name) const
{
    QMessageBox box(m_parent);
    fill(box, QMessageBox::Question, tr("Save the changes to %1?").arg(name),
         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    box.setDefaultButton(QMessageBox::Save);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

std::filesystem::path toPath(const QString& text)
{
    return QFileInfo(text).filesystemFilePath();
}

} // namespace gridtune::ui
