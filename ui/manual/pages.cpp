#include "ui/manual/pages.hpp"

#include <QFile>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>

namespace gridtune::ui {

QList<Chapter> manualChapters()
{
    QTextDocument contents;
    readPage(contents, contentsPage);
    QList<Chapter> chapters;
    for (QTextBlock block = contents.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 2) {
            chapters.append({block.text(), {}});
        } else if (block.textList() && !chapters.empty()) {
            const QTextFragment link = block.begin().fragment();
            chapters.back().pages.append({link.text(), link.charFormat().anchorHref()});
        }
    }
    return chapters;
}

QString manualPath(const QString& file)
{
    return QStringLiteral(":/manual/") + file;
}

void readPage(QTextDocument& document, const QString& file)
{
    QFile page(manualPath(file));
    document.setMarkdown(page.open(QIODevice::ReadOnly) ? QString::fromUtf8(page.readAll()) : QString(),
                         {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
}

QString anchorOf(const QTextBlock& block)
{
    static const QRegularExpression punctuation(QStringLiteral("[^\\w -]"),
                                                QRegularExpression::UseUnicodePropertiesOption);
    if (block.blockFormat().headingLevel() == 0)
        return {};
    return block.text().toLower().remove(punctuation).replace(' ', '-');
}

} // namespace gridtune::ui
