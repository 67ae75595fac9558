#include "ui/panels/inspector/field_keys.hpp"

#include <QAbstractItemView>
#include <QAbstractSpinBox>
#include <QApplication>
#include <QKeyEvent>
#include <QLineEdit>

namespace gridtune::ui {

FieldKeys::FieldKeys(QWidget& window) : m_window(window)
{
    qApp->installEventFilter(this);
}

bool FieldKeys::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::KeyPress || watched != m_window.focusWidget())
        return false;
    auto* edit = qobject_cast<QAbstractSpinBox*>(watched) ? watched->findChild<QLineEdit*>()
                                                          : qobject_cast<QLineEdit*>(watched);
    // A table's editor has its own use for both keys.
    if (!edit || qobject_cast<QAbstractItemView*>(watched->parent()->parent()))
        return false;
    const int key = dynamic_cast<QKeyEvent&>(*event).key();
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter)
        return false;
    while (key == Qt::Key_Escape && edit->isUndoAvailable())
        edit->undo();
    // Losing the focus is what makes a field hand over its value.
    m_window.setFocus();
    return true;
}

void commitTyping(QWidget& window)
{
    if (QWidget* focused = window.focusWidget()) {
        focused->clearFocus();
        window.setFocus();
    }
}

} // namespace gridtune::ui
