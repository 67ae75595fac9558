#include "ui/manual/manual_window.hpp"

#include "ui/manual/page_view.hpp"
#include "ui/theme/theme.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScreen>
#include <QSplitter>
#include <QTextBlock>
#include <QToolButton>

namespace gridtune::ui {
namespace {

constexpr int placeRole = Qt::UserRole;

} // namespace

ManualWindow::ManualWindow()
    : m_page(new PageView), m_search(new QLineEdit), m_list(new QListWidget), m_nothingFound(noteLabel())
{
    auto* splitter = new QSplitter;
    splitter->addWidget(buildSide());
    splitter->addWidget(m_page);
    splitter->setHandleWidth(1);
    splitter->setCollapsible(1, false);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({36 * fontMetrics().horizontalAdvance('x'), 1});
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(splitter);
    setAttribute(Qt::WA_QuitOnClose, false);
    setWindowIcon(QIcon(":/icons/gridtune.svg"));
    resize(QSize(1160, 820).boundedTo(screen()->availableSize() - QSize(0, 40)));

    addAction(tr("Search"), Qt::CTRL | Qt::Key_F, this, [this] {
        m_search->setFocus();
        m_search->selectAll();
    });
    addAction(tr("Larger text"), this, [this] {
        m_page->magnify(1);
    })->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    addAction(tr("Smaller text"), Qt::CTRL | Qt::Key_Minus, this, [this] { m_page->magnify(-1); });
    addAction(tr("Contents"), Qt::Key_F1, this, [this] { present(contentsPage); });
    addAction(tr("Close"), Qt::CTRL | Qt::Key_W, this, &QWidget::close);
    addAction(tr("Leave"), Qt::Key_Escape, this, [this] {
        if (m_search->text().isEmpty())
            close();
        m_search->clear();
    });
    connect(m_search, &QLineEdit::textChanged, this, &ManualWindow::search);
    connect(m_search, &QLineEdit::returnPressed, this, &ManualWindow::openFirstFound);
    connect(m_list, &QListWidget::itemSelectionChanged, this, [this] {
        for (const QListWidgetItem* item : m_list->selectedItems())
            m_page->open(item->data(placeRole).toString());
    });
    connect(m_list, &QListWidget::itemActivated, m_page, qOverload<>(&QWidget::setFocus));
    connect(m_page, &PageView::moved, this, &ManualWindow::followPage);
    search({});
}

QWidget* ManualWindow::buildSide()
{
    m_search->setAccessibleName(tr("Search the manual"));
    m_search->setPlaceholderText(withShortcut(tr("Search"), Qt::CTRL | Qt::Key_F));
    m_search->installEventFilter(this);
    m_list->setObjectName("manualList");
    m_list->setWordWrap(true);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_nothingFound->setText(tr("No section has all of those words."));

    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins(8, 8, 8, 8);
    auto* row = new QHBoxLayout;
    column->addLayout(row);
    row->setSpacing(2);
    row->addWidget(travelButton("previous", tr("Back"), Qt::Key_Left, -1));
    row->addWidget(travelButton("next", tr("Forward"), Qt::Key_Right, 1));
    row->addWidget(m_search, 1);
    column->addWidget(m_nothingFound);
    column->addWidget(m_list, 1);
    return side;
}

QWidget* ManualWindow::travelButton(const QString& icon, const QString& text, Qt::Key key, int steps)
{
    QAction* action =
        addAction(themedIcon(icon), text, Qt::ALT | key, this, [this, steps] { m_page->travel(steps); });
    connect(m_page, &PageView::moved, action,
            [this, action, steps] { action->setEnabled(m_page->canTravel(steps)); });
    QToolButton* button = iconButton(action);
    button->setAccessibleName(text);
    return button;
}

void ManualWindow::present(const QString& place)
{
    setWindowState(windowState() & ~Qt::WindowMinimized);
    show();
    raise();
    activateWindow();
    if (!place.isEmpty() || m_page->page().isEmpty()) {
        m_search->clear();
        m_page->open(place.isEmpty() ? contentsPage : place);
    }
    m_page->setFocus();
}

bool ManualWindow::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::KeyPress || dynamic_cast<QKeyEvent&>(*event).key() != Qt::Key_Down)
        return false;
    openFirstFound();
    return true;
}

void ManualWindow::search(const QString& text)
{
    const SearchTerms terms = searchTermsOf(text);
    m_page->highlight(terms);
    if (terms.empty()) {
        m_list->setAccessibleName(tr("Contents"));
        list(manualChapters());
        followPage();
        return;
    }
    if (!m_index)
        m_index.emplace();
    m_list->setAccessibleName(tr("Search results"));
    list(m_index->find(terms));
}

void ManualWindow::list(const QList<Chapter>& chapters)
{
    const QSignalBlocker quiet(m_list);
    m_list->clear();
    QFont bold;
    bold.setBold(true);
    for (const Chapter& chapter : chapters) {
        auto* heading = new QListWidgetItem(chapter.title, m_list);
        heading->setFlags(Qt::NoItemFlags);
        heading->setFont(bold);
        for (const ManualLink& page : chapter.pages)
            (new QListWidgetItem(page.title, m_list))->setData(placeRole, page.place);
    }
    m_nothingFound->setVisible(chapters.empty());
}

void ManualWindow::openFirstFound()
{
    if (m_list->count() == 0)
        return;
    // The first row is a heading.
    if (m_list->selectedItems().empty())
        m_list->setCurrentRow(1, QItemSelectionModel::ClearAndSelect);
    m_list->setFocus();
}

void ManualWindow::followPage()
{
    setWindowTitle(tr("%1 - gridtune manual").arg(m_page->document()->begin().text()));
    const auto isShown = [this](const QListWidgetItem* item) {
        return item && item->data(placeRole).isValid() &&
               item->data(placeRole).toString().section('#', 0, 0) == m_page->page();
    };
    if (isShown(m_list->selectedItems().value(0)))
        return;
    const QSignalBlocker quiet(m_list);
    m_list->clearSelection();
    for (int row = 0; row < m_list->count() && m_list->selectedItems().empty(); ++row) {
        if (isShown(m_list->item(row)))
            m_list->setCurrentRow(row, QItemSelectionModel::ClearAndSelect);
    }
}

} // namespace gridtune::ui
