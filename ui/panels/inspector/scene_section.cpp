#include "ui/panels/inspector/scene_section.hpp"

#include "ui/canvas/volume_titles.hpp"
#include "ui/theme/widgets.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

namespace gridtune::ui {
namespace {

QCheckBox* sceneSwitch(const QString& text, const QString& help)
{
    auto* box = new QCheckBox(text);
    box->setAccessibleName(text);
    box->setFocusPolicy(Qt::TabFocus);
    box->setToolTip(help);
    return box;
}

} // namespace

void SceneSection::setVolume(Document& document, Volume volume)
{
    Draft draft = document.draft();
    draft.scene.volume = volume;
    document.applyOrReport(tr("Change Volume"), std::move(draft));
}

void SceneSection::setFixedPoint(Document& document, bool isFixed)
{
    Draft draft = document.draft();
    draft.scene.numbers = isFixed ? Numbers::Fixed : Numbers::Float;
    document.applyOrReport(tr("Change Numbers"), std::move(draft));
}

SceneSection::SceneSection(Workspace& workspace)
{
    Document& document = workspace.document;
    Viewpoint& viewpoint = workspace.viewpoint;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(5);
    grid->setColumnStretch(1, 1);
    grid->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance(tr("At the edge")) + 4);
    grid->addWidget(quietLabel(tr("Volume")), 0, 0);
    grid->addWidget(makeVolumeChoice(document), 0, 1);

    QCheckBox* outline =
        sceneSwitch(tr("Outline"), withShortcut(tr("Draw the volumes on the canvas"), Qt::Key_V));
    grid->addWidget(outline, 0, 2);
    connect(outline, &QCheckBox::clicked, &viewpoint, &Viewpoint::setShowsVolumes);
    connect(&viewpoint, &Viewpoint::changed, this,
            [outline, &viewpoint] { outline->setChecked(viewpoint.showsVolumes()); });

    QCheckBox* fixed =
        sceneSwitch(tr("Fixed point"),
                    tr("Round the scene to Q48.16 and run the grid in integers, as a lockstep game does"));
    grid->addWidget(quietLabel(tr("Numbers")), 1, 0);
    grid->addWidget(fixed, 1, 1, 1, 2);
    connect(fixed, &QCheckBox::clicked, this,
            [&document](bool isFixed) { setFixedPoint(document, isFixed); });
    connect(&document, &Document::sceneChanged, this,
            [fixed, &document] { fixed->setChecked(document.scene().numbers == Numbers::Fixed); });
}

QWidget* SceneSection::makeVolumeChoice(Document& document)
{
    auto* box = new QComboBox;
    box->setAccessibleName(tr("Volume"));
    box->setToolTip(tr("A bounding volume to test between the AABBs and the shapes"));
    // Its longest title is one that cannot be chosen, and must not widen the panel.
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    const auto refresh = [box, &document] {
        const int dimensions = document.scene().dimensions();
        for (int index = 0; index < std::ssize(volumeNames.all); ++index) {
            const auto volume = static_cast<Volume>(index);
            if (index == box->count())
                box->addItem({});
            const QString title = VolumeTitles::of(volume, dimensions);
            box->setItemText(index, existsIn(volume, dimensions) ? title : tr("%1 (2D only)").arg(title));
            setItemEnabled(box, index, existsIn(volume, dimensions));
        }
        fitListOf(box);
        box->setCurrentIndex(static_cast<int>(document.scene().volume));
    };
    refresh();
    connect(&document, &Document::sceneChanged, this, refresh);
    connect(box, &QComboBox::activated, this,
            [&document](int index) { setVolume(document, static_cast<Volume>(index)); });
    return box;
}

} // namespace gridtune::ui
