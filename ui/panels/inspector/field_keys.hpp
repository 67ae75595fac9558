#pragma once

#include <QObject>

class QWidget;

namespace gridtune::ui {

/// Makes Enter and Esc in a window's fields hand the focus back to the window. A field that kept it
/// would go on swallowing Undo and the keys of the tools.
class FieldKeys : public QObject {
public:
    explicit FieldKeys(QWidget& window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget& m_window;
};

/// A field hands over what was typed when it loses the focus, which a shortcut alone does not cause.
void commitTyping(QWidget& window);

} // namespace gridtune::ui
