#include "ui/manual/page_view.hpp"

#include "ui/manual/page_style.hpp"
#include "ui/manual/pages.hpp"

#include <QAbstractTextDocumentLayout>
#include <QResizeEvent>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextFrame>

#include <algorithm>

namespace gridtune::ui {

PageView::PageView()
{
    setAccessibleName(tr("Page"));
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    // A bar that came and went would change the width of the pictures, and so the need for it.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) { open(link.toString()); });
}

void PageView::open(const QString& place)
{
    const QString file = place.startsWith('#') ? page() : place.section('#', 0, 0);
    const QString anchor = place.section('#', 1);
    const Visit left{page(), top()};
    if (m_current >= 0)
        m_visits[m_current] = left;
    m_visits.resize(++m_current);
    m_visits.append({file});
    load();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (!anchor.isEmpty() && anchorOf(block) == anchor)
            scrollTo({block.position(), fontMetrics().height()});
    }
    revealMark();
    if (file == left.page && top() == left.top)
        m_visits.removeAt(m_current--);
    emit moved();
}

void PageView::travel(int steps)
{
    if (!canTravel(steps))
        return;
    m_visits[m_current].top = top();
    m_current += steps;
    load();
    scrollTo(m_visits[m_current].top);
    emit moved();
}

bool PageView::canTravel(int steps) const
{
    return m_current + steps >= 0 && m_current + steps < m_visits.size();
}

QString PageView::page() const
{
    return m_visits.value(m_current).page;
}

void PageView::highlight(const SearchTerms& terms)
{
    m_terms = terms;
    markWords();
}

void PageView::magnify(double steps)
{
    m_magnification = std::clamp(m_magnification + steps / 10, 0.8, 2.5);
    restyle();
}

void PageView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (m_current >= 0 && (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange))
        restyle();
}

void PageView::wheelEvent(QWheelEvent* event)
{
    if (event->modifiers().testFlag(Qt::ControlModifier))
        magnify(event->angleDelta().y() / static_cast<double>(QWheelEvent::DefaultDeltasPerStep));
    else
        QTextBrowser::wheelEvent(event);
}

void PageView::resizeEvent(QResizeEvent* event)
{
    const Bookmark bookmark = top();
    QTextBrowser::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        fit();
        scrollTo(bookmark);
    }
}

void PageView::load()
{
    // Made apart from the view, which would lay it out again after each change of format.
    auto* fresh = new QTextDocument(this);
    QFont reading = font();
    reading.setPointSizeF(m_magnification * QFontInfo(reading).pointSizeF());
    fresh->setDefaultFont(reading);
    fresh->setUndoRedoEnabled(false);
    readPage(*fresh, page());
    stylePage(*fresh, currentColors());
    if (QTextDocument* old = document(); old->parent() == this)
        old->deleteLater();
    setDocument(fresh);
    fit();
    markWords();
    scrollTo({});
}

void PageView::restyle()
{
    const Bookmark bookmark = top();
    load();
    scrollTo(bookmark);
}

/// Lines stay short enough to read in a wide window.
void PageView::fit()
{
    constexpr int leastMargin = 24;
    const int widest = 125 * QFontMetrics(document()->defaultFont()).horizontalAdvance('x');
    const int margin = std::max(leastMargin, (viewport()->width() - widest) / 2);
    QTextFrameFormat format = document()->rootFrame()->frameFormat();
    format.setMargin(leastMargin);
    format.setLeftMargin(margin);
    format.setRightMargin(margin);
    document()->rootFrame()->setFrameFormat(format);
    fitPictures(*document(), viewport()->width() - 2 * margin, devicePixelRatio());
}

void PageView::markWords()
{
    QTextCharFormat marked;
    marked.setBackground(withAlpha(currentColors().lit, 0.4));
    QList<ExtraSelection> marks;
    for (const QRegularExpression& term : std::as_const(m_terms)) {
        for (QTextCursor at = document()->find(term); !at.isNull(); at = document()->find(term, at))
            marks.append({at, marked});
    }
    std::ranges::sort(marks, {}, [](const ExtraSelection& mark) { return mark.cursor.position(); });
    setExtraSelections(marks);
}

PageView::Bookmark PageView::top() const
{
    if (verticalScrollBar()->value() == 0)
        return {};
    const QTextCursor first = cursorForPosition({0, fontMetrics().height()});
    return {first.position(), cursorRect(first).top()};
}

/// The cursor goes there too, so that Tab goes on to the links in view.
void PageView::scrollTo(Bookmark bookmark)
{
    // Asking for the size finishes the layout, which sets the range of the bar.
    document()->documentLayout()->documentSize();
    QTextCursor cursor(document());
    cursor.setPosition(bookmark.position);
    setTextCursor(cursor);
    QScrollBar& bar = *verticalScrollBar();
    bar.setValue(bookmark == Bookmark() ? 0 : bar.value() + cursorRect().top() - bookmark.y);
}

/// In a long section, the first mark may be below the view.
void PageView::revealMark()
{
    const QList<ExtraSelection> marks = extraSelections();
    const auto next = std::ranges::find_if(marks, [this](const ExtraSelection& mark) {
        return mark.cursor.position() > textCursor().position();
    });
    if (next != marks.end() && cursorRect(next->cursor).bottom() > viewport()->height())
        verticalScrollBar()->setValue(verticalScrollBar()->value() + cursorRect(next->cursor).top() -
                                      viewport()->height() / 2);
}

} // namespace gridtune::ui
