#include "ui/files/recorder_dialog.hpp"

#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QComboBox>
#include <QFile>
#include <QLabel>

namespace gridtune::ui {

RecorderDialog::RecorderDialog(QWidget* parent) : CodeDialog(tr("Record from Your Game"), parent)
{
    languages().addItem(tr("C++"), "gridtune_recorder.hpp");
    languages().addItem(tr("C# and Unity"), "GridtuneRecorder.cs");
    languages().addItem(tr("GDScript"), "gridtune_recorder.gd");
    languages().addItem(tr("JavaScript, quadtree-js and quadtree-ts"), "gridtune_recorder.mjs");
    languages().addItem(tr("Lua and LÖVE"), "gridtune_recorder.lua");
    rememberLanguage("recorder");
    head().addWidget(
        noteLabel(tr("Save this file into your game, and call it as its first lines show. Play a busy half "
                     "minute. Then drop the recording that it wrote on gridtune's window.")));
    head().addLayout(languageRow(tr("One file, with no dependencies")));
    connect(&languages(), &QComboBox::currentIndexChanged, this, [this] { showCode(code()); });
    showCode(code());
}

QString RecorderDialog::fileName() const
{
    return languages().currentData().toString();
}

QString RecorderDialog::code() const
{
    QFile file(":/recorders/" + fileName());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace gridtune::ui
