#pragma once

#include <QMenu>

namespace gridtune::ui {

/// Applies the theme that was last chosen. The choice "System" follows the desktop as that changes.
class ThemeMenu : public QMenu {
    Q_OBJECT

public:
    explicit ThemeMenu(QWidget* window);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* m_system = nullptr;
};

} // namespace gridtune::ui
