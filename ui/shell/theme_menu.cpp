#include "ui/shell/theme_menu.hpp"

#include "ui/theme/theme.hpp"

#include <QActionGroup>
#include <QEvent>
#include <QSettings>

namespace gridtune::ui {

ThemeMenu::ThemeMenu(QWidget* window) : QMenu(tr("&Theme"), window)
{
    auto* group = new QActionGroup(this);
    const auto offer = [&](const QString& key, const QString& title, void (*apply)()) {
        QAction* action = group->addAction(addAction(title, this, [key, apply] {
            apply();
            QSettings().setValue("theme", key);
        }));
        action->setCheckable(true);
        if (QSettings().value("theme") == key)
            action->trigger();
        return action;
    };
    m_system = offer("system", tr("&System"), applySystemTheme);
    offer("light", tr("&Light"), [] { applyTheme(lightColors()); });
    offer("dark", tr("&Dark"), [] { applyTheme(darkColors()); });
    if (!group->checkedAction())
        m_system->trigger();
    window->installEventFilter(this);
}

bool ThemeMenu::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::ThemeChange && m_system->isChecked())
        applySystemTheme();
    return false;
}

} // namespace gridtune::ui
