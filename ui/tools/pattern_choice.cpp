#include "ui/tools/pattern_choice.hpp"

#include "core/formats/bulletml/pattern_reader.hpp"
#include "ui/document/document.hpp"
#include "ui/theme/widgets.hpp"

#include <QFileDialog>

namespace gridtune::ui {

PatternChoice::PatternChoice()
{
    setFocusPolicy(Qt::TabFocus);
    // In the order of Pattern.
    addItems({tr("Stream"), tr("Ring"), tr("Spiral"), tr("Scatter")});
    m_programs.resize(count());
    addItem(tr("BulletML file..."));
    for (const QFileInfo& example : QDir(":/examples").entryInfoList({"*.xml"})) {
        const QString name = example.baseName();
        QFile file(example.filePath());
        if (!file.open(QIODevice::ReadOnly))
            continue;
        if (auto program = readPattern(file.readAll().toStdString()))
            addProgram(name.front().toUpper() + name.mid(1), std::move(*program));
    }
    connect(this, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (index < std::ssize(m_programs) && std::exchange(m_chosen, index) != index)
            emit patternChanged();
    });
    connect(this, &QComboBox::activated, this, [this](int index) {
        if (index == count() - 1)
            chooseFile();
    });
}

Pattern PatternChoice::pattern() const
{
    return program() ? Pattern::BulletMl : static_cast<Pattern>(m_chosen);
}

std::shared_ptr<const bulletml::Program> PatternChoice::program() const
{
    return m_programs[m_chosen];
}

void PatternChoice::allowBulletMl(bool allowed)
{
    for (int index = static_cast<int>(Pattern::BulletMl); index < count(); ++index)
        setItemEnabled(this, index, allowed);
    if (!allowed && program())
        setCurrentIndex(static_cast<int>(Pattern::Spiral));
}

void PatternChoice::chooseFile()
{
    const QFileInfo file(QFileDialog::getOpenFileName(window(), tr("Choose a Pattern"), {},
                                                      tr("BulletML (*.xml);;All files (*)")));
    setCurrentIndex(m_chosen);
    if (file.filePath().isEmpty())
        return;
    const auto program = readPatternFile(file.filesystemFilePath());
    if (!program) {
        emit failed(messageOf(program.error().inFile(file.fileName().toStdString())));
        return;
    }
    addProgram(file.fileName(), *program);
    setCurrentIndex(count() - 2);
}

void PatternChoice::addProgram(const QString& title, std::shared_ptr<const bulletml::Program> program)
{
    m_programs.push_back(std::move(program));
    insertItem(count() - 1, title);
}

} // namespace gridtune::ui
