#include "ui/shell/menus.hpp"

#include "ui/canvas/volume_titles.hpp"
#include "ui/panels/inspector/scene_section.hpp"
#include "ui/panels/tune/setting_scale.hpp"
#include "ui/shell/theme_menu.hpp"
#include "ui/theme/text.hpp"

#include <QActionGroup>
#include <QSettings>

namespace gridtune::ui {
namespace {

/// Of those that are numbers. Null if the implementation has fewer.
const Parameter* sweptParameter(const Tuner& tuner, std::size_t index)
{
    const Setting current = tuner.current();
    for (const Parameter& parameter : tuner.parameters()) {
        if (parameter.isSwept() && valueOf(parameter, current).isNumber() &&
            std::ranges::all_of(parameter.sweep, &ParameterValue::isNumber) && index-- == 0)
            return &parameter;
    }
    return nullptr;
}

QString titleCase(const QString& text)
{
    QStringList words = text.split(' ');
    for (QString& word : words)
        word = word.left(1).toUpper() + word.mid(1);
    return words.join(' ');
}

} // namespace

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
    addSwitch(tr("&Queries"), {}, &Viewpoint::showsQueries, &Viewpoint::setShowsQueries);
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

void Menus::addStep(QMenu& menu, Workspace& workspace, std::size_t index, bool up, Qt::Key key)
{
    QAction* action = menu.addAction(QString(), key, &workspace.document, [&workspace, index, up] {
        Tuner& tuner = workspace.activeTuner();
        const Parameter& parameter = *sweptParameter(tuner, index);
        const double value = valueOf(parameter, tuner.current()).number();
        tuner.choose(
            {{parameter.name, SettingScale(parameter, workspace.document.scene().world).stepped(value, up)}});
    });
    const auto refresh = [action, &workspace, index, up] {
        const Parameter* parameter = sweptParameter(workspace.activeTuner(), index);
        action->setVisible(parameter != nullptr);
        if (parameter)
            action->setText((up ? tr("Raise %1") : tr("Lower %1"))
                                .arg(titleCase(toText(parameter->label)).replace('&', "&&")));
    };
    refresh();
    QObject::connect(&workspace.document, &Document::sceneChanged, action, refresh);
    QObject::connect(&workspace.code, &Tuner::changed, action, refresh);
}

void Menus::addChecks(QMenu& menu, Workspace& workspace, const QList<QAction*>& tuningActions)
{
    CodeTuner& code = workspace.code;
    menu.addActions(tuningActions);
    QAction* again = menu.addAction(tr("Run My Code &Again"), Qt::CTRL | Qt::Key_R, &code, &Tuner::restart);
    again->setEnabled(false);
    QObject::connect(&code, &Tuner::changed, again, [again, &code] { again->setEnabled(code.isActive()); });
    menu.addAction(tr("&Check All Frames"), &code, [&workspace] {
        workspace.code.isActive() ? workspace.code.checkAgain() : workspace.validator.checkAll();
    });
}

void Menus::addSceneChoices(QMenu& menu, Document& document)
{
    QMenu* volumes = menu.addMenu(tr("&Bounding Volume"));
    auto* group = new QActionGroup(volumes);
    for (std::size_t index = 0; index < volumeNames.all.size(); ++index) {
        const auto choose = [&document, index] {
            SceneSection::setVolume(document, static_cast<Volume>(index));
        };
        group->addAction(volumes->addAction(QString(), &document, choose))->setCheckable(true);
    }
    QAction* fixed = menu.addAction(tr("Fixed &Point"), &document, [&document](bool isFixed) {
        SceneSection::setFixedPoint(document, isFixed);
    });
    fixed->setCheckable(true);
    const auto refresh = [volumes, fixed, &document] {
        const Scene& scene = document.scene();
        for (int index = 0; index < volumes->actions().size(); ++index) {
            const auto volume = static_cast<Volume>(index);
            QAction* action = volumes->actions()[index];
            action->setText(titleCase(VolumeTitles::of(volume, scene.dimensions())));
            action->setEnabled(existsIn(volume, scene.dimensions()));
            action->setChecked(volume == scene.volume);
        }
        fixed->setChecked(scene.numbers == Numbers::Fixed);
    };
    refresh();
    QObject::connect(&document, &Document::sceneChanged, &menu, refresh);
}

QMenu* Menus::grid(Workspace& workspace, const QList<QAction*>& tuningActions,
                   const QList<QAction*>& stepActions, QWidget* window)
{
    auto* menu = new QMenu(tr("&Grid"), window);
    Document& document = workspace.document;
    addStep(*menu, workspace, 0, true, Qt::Key_BracketRight);
    addStep(*menu, workspace, 0, false, Qt::Key_BracketLeft);
    addStep(*menu, workspace, 1, true, Qt::Key_Equal);
    addStep(*menu, workspace, 1, false, Qt::Key_Minus);
    menu->addSeparator();
    addSceneChoices(*menu, document);
    menu->addSeparator();
    addChecks(*menu, workspace, tuningActions);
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
