#include "ui/shell/help_menu.hpp"

#include <QCoreApplication>
#include <QMessageBox>

namespace gridtune::ui {

HelpMenu::HelpMenu(QWidget* window) : QMenu(tr("&Help"), window)
{
    addAction(tr("&Manual"), Qt::Key_F1, this, [this] { showManual({}); });
    addAction(tr("&Tutorial"), this, [this] { showManual("tutorial.md"); });
    addAction(tr("&Shortcuts"), this, [this] { showManual("shortcuts.md"); });
    addSeparator();
    addAction(tr("&About gridtune"), window, [window] {
        QMessageBox::about(
            window, tr("About gridtune"),
            tr("gridtune %1\n\nTune a game's collision broadphase.\nReleased under the MIT licence.")
                .arg(QCoreApplication::applicationVersion()));
    });
    addAction(tr("About &Qt"), window, [window] { QMessageBox::aboutQt(window); });
}

void HelpMenu::showManual(const QString& place)
{
    if (!m_manual)
        m_manual = std::make_unique<ManualWindow>();
    m_manual->present(place);
}

} // namespace gridtune::ui
