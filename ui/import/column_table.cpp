#include "ui/import/column_table.hpp"

#include "ui/theme/colors.hpp"
#include "ui/theme/widgets.hpp"

#include <QApplication>
#include <QComboBox>
#include <QHBoxLayout>
#include <QHeaderView>

namespace gridtune::ui {
namespace {

constexpr std::size_t rowsShown = 5;

QString cellText(std::string_view field)
{
    constexpr int longest = 200;
    return toText(field).left(longest).replace('\n', ' ');
}

} // namespace

ColumnTable::ColumnTable(ImportSession& session) : m_session(session)
{
    setObjectName("firstRows");
    setAccessibleName(tr("First rows"));
    setColumnCount(static_cast<int>(session.roles().size()));
    setRowCount(static_cast<int>(std::min(session.head().dataRows().size(), rowsShown)) + 1);
    setEditTriggers(NoEditTriggers);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::NoFocus);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    setCornerButtonEnabled(false);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance(QChar(u'0')) * 14);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setHighlightSections(false);
        header->setSectionsClickable(false);
    }

    for (int column = 0; column < columnCount(); ++column)
        addRoleChoice(column);
    refresh();
    // A position in one cell needs more room than a number.
    for (int column = 0; column < columnCount(); ++column) {
        const int usual = horizontalHeader()->defaultSectionSize();
        const int needed =
            rowCount() > 1 ? fontMetrics().horizontalAdvance(item(1, column)->text() + "0000") : 0;
        setColumnWidth(column, std::clamp(needed, usual, 2 * usual));
    }
    setRowHeight(0, fontMetrics().height() + 16);
    setFixedHeight(horizontalHeader()->sizeHint().height() + verticalHeader()->length() + 16);

    connect(&session, &ImportSession::choicesChanged, this, &ColumnTable::refresh);
    connect(&session, &ImportSession::read, this, &ColumnTable::refresh);
}

void ColumnTable::addRoleChoice(int column)
{
    auto* choice = new QComboBox;
    // After the first, in the order of ColumnRole.
    choice->addItems({tr("Ignore"), tr("Frame"), tr("Time"),     tr("Id"),       tr("Layer"),  tr("X"),
                      tr("Y"),      tr("Z"),     tr("Left"),     tr("Top"),      tr("Radius"), tr("Width"),
                      tr("Height"), tr("Depth"), tr("Min x"),    tr("Min y"),    tr("Min z"),  tr("Max x"),
                      tr("Max y"),  tr("Max z"), tr("Position"), tr("Angle"),    tr("Active"), tr("Query"),
                      tr("To x"),   tr("To y"),  tr("To z"),     tr("Nearest k")});
    choice->setMaxVisibleItems(choice->count());
    connect(choice, &QComboBox::activated, this, [this, column](int index) {
        m_session.setRole(column,
                          index == 0 ? std::nullopt : std::optional(static_cast<ColumnRole>(index - 1)));
    });
    connect(qApp, &QApplication::focusChanged, choice,
            [this, choice, column](QWidget* /*old*/, QWidget* now) {
                if (now == choice)
                    scrollTo(model()->index(0, column));
            });

    auto* cell = new QWidget;
    auto* padding = new QHBoxLayout(cell);
    padding->setContentsMargins(0, 0, 4, 4);
    padding->addWidget(choice);
    setCellWidget(0, column, cell);
    m_choices.push_back(choice);
}

/// The text changes with the encoding.
void ColumnTable::showText()
{
    const std::vector<std::string>& names = m_session.head().names;
    for (int column = 0; column < columnCount(); ++column) {
        const bool isNamed = column < std::ssize(names) && !names[column].empty();
        const QString name = isNamed ? cellText(names[column]) : tr("Column %1").arg(column + 1);
        setHorizontalHeaderItem(column, new QTableWidgetItem(name));
        m_choices[column]->setAccessibleName(tr("Role of %1").arg(name));
    }
    m_rows = m_session.head().dataRows();
    m_rows.resize(rowCount() - 1);
    QStringList lines{tr("Line")};
    for (const TextRow& row : m_rows) {
        const auto tableRow = static_cast<int>(lines.size());
        for (int column = 0; column < columnCount(); ++column)
            setItem(tableRow, column,
                    new QTableWidgetItem(column < std::ssize(row.fields) ? cellText(row.fields[column])
                                                                         : QString()));
        lines.append(QString::number(row.line));
    }
    setVerticalHeaderLabels(lines);
}

void ColumnTable::refresh()
{
    showText();
    const Colors& colors = currentColors();
    for (int column = 0; column < columnCount(); ++column) {
        const std::optional<ColumnRole> role = m_session.roles()[column];
        const bool isRead = role && m_session.reads(*role);
        m_choices[column]->setCurrentIndex(role ? static_cast<int>(*role) + 1 : 0);
        setRole(m_choices[column], isRead ? "chosen" : "");
        for (int row = 0; row < std::ssize(m_rows); ++row) {
            const bool isBad =
                std::ranges::count(m_session.report().badRows, m_rows[row].line, &Error::line) > 0;
            const QColor plain = isRead ? colors.text : colors.quietText;
            item(row + 1, column)->setForeground(isBad ? colors.bad : plain);
        }
    }
}

} // namespace gridtune::ui
