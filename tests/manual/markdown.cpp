#include "tests/manual/markdown.hpp"

#include "tests/support/support.hpp"

#include <QDir>
#include <QRegularExpression>

namespace gridtune::test {
namespace {

QDir manualFolder()
{
    return {QString::fromStdString(sourcePath("resources/manual"))};
}

QString textOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

} // namespace

Page::Page(const QString& file) : path(file), text(textOf(file))
{
    static const QRegularExpression fence("^\\s*(```|~~~)(.*)");
    const QStringList lines = text.split('\n');
    QString heading;
    bool isFenced = false;
    for (qsizetype index = 0; index < lines.size(); ++index) {
        const QString& line = lines[index];
        const QString place = QStringLiteral("%1:%2").arg(QFileInfo(path).fileName()).arg(index + 1);
        if (const auto match = fence.match(line); match.hasMatch()) {
            isFenced = !isFenced;
            if (isFenced)
                blocks.append({place, heading, match.captured(2), {}});
        } else if (isFenced) {
            blocks.back().text += line + '\n';
        } else if (line.startsWith('#')) {
            heading = line.section(' ', 1);
        } else {
            for (const QString& span : spansIn(line))
                spans.append({place, heading, {}, span});
        }
    }
}

QList<Page> allPages()
{
    QList<Page> pages{Page(QString::fromStdString(sourcePath("README.md")))};
    for (const QString& name : manualFolder().entryList({"*.md"}))
        pages.append(manualPage(name));
    return pages;
}

Page manualPage(const QString& name)
{
    return Page(manualFolder().filePath(name));
}

QStringList spansIn(const QString& line)
{
    const QStringList parts = line.split('`');
    QStringList spans;
    for (qsizetype index = 1; index < parts.size(); index += 2)
        spans.append(QString(parts[index]).replace("\\|", "|"));
    return spans;
}

} // namespace gridtune::test
