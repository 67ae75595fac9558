#pragma once

// The text of the manual, which is resources/manual. A place in it is a link such as "grid.md#layers".

#include <QList>
#include <QString>

class QTextBlock;
class QTextDocument;

namespace gridtune::ui {

inline constexpr QLatin1String contentsPage("contents.md");

struct ManualLink {
    QString title;
    QString place;
};

struct Chapter {
    QString title;
    QList<ManualLink> pages;
};

/// The headings of the contents page, each with the first link of each list item under it.
QList<Chapter> manualChapters();

/// Of a page or a picture, among the program's resources.
QString manualPath(const QString& file);
/// Replaces the document's text. It is empty if there is no such page.
void readPage(QTextDocument& document, const QString& file);
/// What follows the # in a link to this heading, by GitHub's rule. Empty for any other block.
QString anchorOf(const QTextBlock& block);

} // namespace gridtune::ui
