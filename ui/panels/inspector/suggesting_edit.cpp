#include "ui/panels/inspector/suggesting_edit.hpp"

#include "ui/theme/theme.hpp"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>

namespace gridtune::ui {
namespace {

constexpr int chevronSide = 12;
constexpr int chevronRoom = 20;

} // namespace

SuggestingEdit::SuggestingEdit(std::function<QStringList()> suggest) : m_suggest(std::move(suggest))
{
    setTextMargins(0, 0, chevronSide, 0);
}

void SuggestingEdit::mouseReleaseEvent(QMouseEvent* event)
{
    QLineEdit::mouseReleaseEvent(event);
    if (event->position().x() > width() - chevronRoom)
        showSuggestions();
}

void SuggestingEdit::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Down)
        showSuggestions();
    else
        QLineEdit::keyPressEvent(event);
}

void SuggestingEdit::paintEvent(QPaintEvent* event)
{
    QLineEdit::paintEvent(event);
    QPainter painter(this);
    themedIcon("chevron", &Colors::quietText)
        .paint(&painter, width() - chevronRoom + 2, (height() - chevronSide) / 2, chevronSide, chevronSide);
}

void SuggestingEdit::showSuggestions()
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setMinimumWidth(width());
    menu->setActiveAction(menu->addAction(tr("Nothing"), this, [this] { emit suggestionChosen({}); }));
    for (const QString& text : m_suggest()) {
        const QString title = fontMetrics().elidedText(text.simplified(), Qt::ElideRight, width());
        menu->addAction(QString(title).replace('&', "&&"), this,
                        [this, text] { emit suggestionChosen(text); });
    }
    menu->popup(mapToGlobal(rect().bottomLeft()));
}

} // namespace gridtune::ui
