#include "ui/shell/menus.hpp"

#include "ui/panels/tune/setting_scale.hpp"
#include "ui/shell/theme_menu.hpp"

#include <QSettings>

namespace gridtune::ui {

QMenu* Menus::view(Canvas& canvas, Viewpoint& viewpoint, const QList<QAction*>& spaceActions, QWidget* window)
{
    constexpr double zoomStep = 1.5;
    auto* menu = new QMenu(tr("&View"), window);
    menu->addAction(tr("Zoom &In"), &canvas, [&canvas] { canvas.zoom(zoomStep); })
        ->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu->addAction(tr("Zoom &Out"), Qt::CTRL | Qt::Key_Minus, &canvas,
                    [&canvas] { canvas.zoom(1 / zoomStep); });
    menu->addAction(tr("&Fit the World"), Qt::CTRL | Qt::Key_0, &canvas, &Canvas::fit);
    menu->addSeparator();

    menu->addActions(spaceActions);
    menu->addSeparator();

    const auto addSwitch = [&](const QString& text, const QKeySequence& key, auto isOn, auto set) {
        QAction* action = menu->addAction(text, key, &viewpoint, set);
        action->setCheckable(true);
        action->setChecked((viewpoint.*isOn)());
        QObject::connect(&viewpoint, &Viewpoint::changed, action,
                         [action, isOn, &viewpoint] { action->setChecked((viewpoint.*isOn)()); });
    };
    addSwitch(tr("Outline &Volumes"), Qt::Key_V, &Viewpoint::showsVolumes, &Viewpoint::setShowsVolumes);
    addSwitch(tr("Outline Sp&here Fits"), {}, &Viewpoint::showsSphereFits, &Viewpoint::setShowsSphereFits);
    addSwitch(tr("Le&gend"), {}, &Viewpoint::showsLegend, &Viewpoint::setShowsLegend);
    QAction* yUp = menu->addAction(tr("&Y Points Up"));
    yUp->setCheckable(true);
    QObject::connect(yUp, &QAction::toggled, &viewpoint, [&viewpoint](bool up) {
        viewpoint.setYUp(up);
        QSettings().setValue("yUp", up);
    });
    yUp->setChecked(QSettings().value("yUp").toBool());
    menu->addMenu(new ThemeMenu(window));
    menu->addSeparator();
    addSwitch(tr("&Presentation"), Qt::Key_F9, &Viewpoint::isPresenting, &Viewpoint::setPresenting);
    menu->addAction(tr("F&ull Screen"), Qt::Key_F11, window,
                    [window] { window->setWindowState(window->windowState() ^ Qt::WindowFullScreen); });
    return menu;
}

QMenu* Menus::grid(Workspace& workspace, const QList<QAction*>& stepActions, QWidget* window)
{
    auto* menu = new QMenu(tr("&Grid"), window);
    Document& document = workspace.document;
    const auto addStep = [&](const QString& text, Qt::Key key, const SettingScale& scale, bool up) {
        menu->addAction(text, key, &document, [&document, &scale, up] {
            const int value = scale.stepped(scale.valueIn(document.scene()), up);
            document.applyOrReport(tr("Change Setting"), scale.withValue(document.draft(), value));
        });
    };
    addStep(tr("Raise Max &Depth"), Qt::Key_BracketRight, depthScale(), true);
    addStep(tr("Lower Max D&epth"), Qt::Key_BracketLeft, depthScale(), false);
    addStep(tr("Raise Cell &Limit"), Qt::Key_Equal, limitScale(), true);
    addStep(tr("Lower Cell Li&mit"), Qt::Key_Minus, limitScale(), false);
    menu->addSeparator();
    menu->addAction(tr("&Check All Frames"), &workspace.validator, &ValidationRunner::checkAll);
    QAction* compare = menu->addAction(tr("Compare &Side by Side"), Qt::Key_K, &document, [&document] {
        Draft draft = document.draft();
        const bool starts = !draft.scene.isSideBySide();
        draft.scene.comparison = {draft.scene.pinned().value_or(draft.scene.grid), starts};
        document.applyOrReport(starts ? tr("Start Comparison") : tr("End Comparison"), std::move(draft));
    });
    compare->setCheckable(true);
    QObject::connect(&document, &Document::sceneChanged, compare,
                     [compare, &document] { compare->setChecked(document.scene().isSideBySide()); });
    menu->addSeparator();
    menu->addActions(stepActions);
    return menu;
}

} // namespace gridtune::ui
