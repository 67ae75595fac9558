#include "ui/panels/inspector/suggesting_edit.hpp"

#include "ui/theme/theme.hpp"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QPainter>
#include <QStringListModel>

namespace gridtune::ui {
namespace {

constexpr int chevronSide = 12;
constexpr int chevronRoom = 20;

} // namespace

SuggestingEdit::SuggestingEdit(std::function<QStringList()> suggest)
    : m_suggest(std::move(suggest)), m_suggestions(new QStringListModel(this))
{
    setTextMargins(0, 0, chevronSide, 0);
    setCompleter(new QCompleter(m_suggestions, this));
    connect(completer(), qOverload<const QString&>(&QCompleter::activated), this,
            &SuggestingEdit::suggestionChosen);
}

void SuggestingEdit::mouseReleaseEvent(QMouseEvent* event)
{
    QLineEdit::mouseReleaseEvent(event);
    if (text().isEmpty() || event->position().x() > width() - chevronRoom)
        showSuggestions();
}

void SuggestingEdit::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Down) {
        QLineEdit::keyPressEvent(event);
        return;
    }
    showSuggestions();
    completer()->popup()->setCurrentIndex(completer()->completionModel()->index(0, 0));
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
    m_suggestions->setStringList(m_suggest());
    completer()->setCompletionPrefix({});
    completer()->complete();
}

} // namespace gridtune::ui
