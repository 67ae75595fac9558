#include "ui/manual/page_style.hpp"

#include "ui/manual/pages.hpp"

#include <QFontDatabase>
#include <QImage>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextTable>
#include <QUrl>

#include <algorithm>
#include <vector>

namespace gridtune::ui {
namespace {

constexpr int gap = 10;
/// The pictures are taken at 200%.
constexpr int pictureRatio = 2;

/// A selection of each run of one format. Unlike a fragment, a cursor survives changes to the page.
std::vector<QTextCursor> runsOf(const QTextDocument& page)
{
    std::vector<QTextCursor> runs;
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        for (auto run = block.begin(); !run.atEnd(); ++run) {
            QTextCursor& cursor = runs.emplace_back(block);
            cursor.setPosition(run.fragment().position());
            cursor.setPosition(cursor.position() + run.fragment().length(), QTextCursor::KeepAnchor);
        }
    }
    return runs;
}

bool isListing(const QTextBlock& block)
{
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
}

void styleRun(QTextCursor& run, const Colors& colors)
{
    static const QStringList fixedFont = QFontDatabase::systemFont(QFontDatabase::FixedFont).families();
    QTextCharFormat format = run.charFormat();
    if (format.isAnchor())
        format.setForeground(colors.accent);
    // Markdown gives a font to code alone.
    if (format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies)) {
        format.setFontFamilies(fixedFont);
        format.setFontPointSize(0.9 * run.document()->defaultFont().pointSizeF());
        format.clearProperty(QTextFormat::FontPixelSize);
        if (!isListing(run.block()))
            format.setBackground(mixed(colors.field, colors.text, 0.08));
    }
    if (const int level = run.blockFormat().headingLevel(); level > 0)
        format.setProperty(QTextFormat::FontSizeAdjustment, std::max(0, 3 - level));
    run.setCharFormat(format);
    // In a table, a bar must be escaped even in code, and Qt leaves the backslash there.
    if (run.currentTable() && run.selectedText().contains("\\|"))
        run.insertText(run.selectedText().replace("\\|", "|"), format);
}

void spaceBlock(const QTextBlock& block)
{
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const bool isFramed = isListing(block) || cursor.currentTable();
    const bool isPicture = block.text().startsWith(QChar::ObjectReplacementCharacter);
    format.setTopMargin(format.headingLevel() > 1 ? 2 * gap : 0);
    const bool isInList = block.textList() && block.next().textList();
    format.setBottomMargin(isFramed ? 0 : gap / (isInList ? 2.0 : 1.0));
    format.setLineHeight(isPicture ? 100 : 120, QTextBlockFormat::ProportionalHeight);
    format.setNonBreakableLines(false);
    cursor.setBlockFormat(format);
}

/// Qt keeps an empty block on each side of a frame.
void closeUpAround(const QTextFrame& frame)
{
    QTextBlockFormat flat;
    flat.setLineHeight(0, QTextBlockFormat::FixedHeight);
    for (const int position : {frame.firstPosition() - 1, frame.lastPosition() + 1}) {
        if (const QTextBlock block = frame.document()->findBlock(position); block.length() == 1)
            QTextCursor(block).setBlockFormat(flat);
    }
}

void styleTable(QTextTable& table, const Colors& colors)
{
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderBrush(colors.border);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setTopMargin(gap / 2.0);
    format.setBottomMargin(1.5 * gap);
    table.setFormat(format);
    // After code, Qt starts a table with an empty line, and loses the weight of the first heading.
    QTextCursor first = table.cellAt(0, 0).firstCursorPosition();
    if (first.block().length() == 1 && first != table.cellAt(0, 0).lastCursorPosition()) {
        first.deleteChar();
        first.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        QTextCharFormat bold;
        bold.setFontWeight(QFont::Bold);
        first.mergeCharFormat(bold);
    }
    for (int column = 0; column < table.columns(); ++column) {
        // Qt joins an empty cell to its neighbour, which would put a figure under two headings.
        for (int row = 0; row < table.rows(); ++row)
            table.splitCell(row, column, 1, 1);
        QTextTableCell heading = table.cellAt(0, column);
        QTextCharFormat shaded = heading.format();
        shaded.setBackground(colors.panel);
        heading.setFormat(shaded);
    }
}

void frameListings(QTextDocument& page, const Colors& colors)
{
    QTextFrameFormat format;
    format.setBackground(colors.panel);
    format.setPadding(gap);
    format.setBottomMargin(gap);
    // From the end, so that a new frame moves nothing that is still to be found.
    for (QTextBlock block = page.lastBlock(); block.isValid(); block = block.previous()) {
        if (!isListing(block))
            continue;
        QTextCursor listing(block);
        listing.movePosition(QTextCursor::EndOfBlock);
        while (isListing(block.previous()))
            block = block.previous();
        const int start = block.position();
        listing.setPosition(start, QTextCursor::KeepAnchor);
        const QTextBlockFormat firstLine = block.blockFormat();
        const QTextFrame& frame = *listing.insertFrame(format);
        frame.firstCursorPosition().setBlockFormat(firstLine);
        closeUpAround(frame);
        block = page.findBlock(start);
    }
}

} // namespace

void stylePage(QTextDocument& page, const Colors& colors)
{
    page.setIndentWidth(2.5 * gap);
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table, colors);
    }
    for (QTextCursor& run : runsOf(page))
        styleRun(run, colors);
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next())
        spaceBlock(block);
    for (const QTextFrame* table : page.rootFrame()->childFrames())
        closeUpAround(*table);
    frameListings(page, colors);
}

void fitPictures(QTextDocument& page, int width, double pixelRatio)
{
    for (QTextCursor& run : runsOf(page)) {
        QTextImageFormat format = run.charFormat().toImageFormat();
        const QImage whole = format.isValid() ? QImage(manualPath(format.name())) : QImage();
        if (whole.isNull())
            continue;
        const int shownWidth = std::clamp(width, 1, whole.width() / pictureRatio);
        QImage fitted = whole.scaledToWidth(qRound(shownWidth * pixelRatio), Qt::SmoothTransformation);
        fitted.setDevicePixelRatio(pixelRatio);
        page.addResource(QTextDocument::ImageResource, QUrl(format.name()), fitted);
        format.setWidth(shownWidth);
        format.setHeight(fitted.height() / pixelRatio);
        run.setCharFormat(format);
    }
}

} // namespace gridtune::ui
