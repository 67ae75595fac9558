#pragma once

#include <QStringList>

namespace gridtune::test {

/// A fenced block, or a span of code in a line.
struct Sample {
    QString place;    ///< Such as "tuning.md:12".
    QString heading;  ///< The last one above it.
    QString language; ///< Of a block.
    QString text;
};

/// A Markdown file.
struct Page {
    explicit Page(const QString& file);

    QString path;
    QString text;
    QList<Sample> blocks;
    QList<Sample> spans;
};

/// The README, and every page of the manual.
QList<Page> allPages();
Page manualPage(const QString& name);
/// What stands between backticks.
QStringList spansIn(const QString& line);

} // namespace gridtune::test
