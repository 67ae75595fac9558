#include "ui/panels/inspector/inspector.hpp"

#include "ui/panels/inspector/scene_section.hpp"
#include "ui/panels/inspector/volume_section.hpp"
#include "ui/theme/widgets.hpp"

#include <QLabel>
#include <QVBoxLayout>

namespace gridtune::ui {

Inspector::Inspector(Workspace& workspace)
    : m_workspace(workspace),
      m_document(workspace.document),
      m_title(headingLabel()),
      m_note(noteLabel()),
      m_selection(new PropertyForm(m_document)),
      m_world(new PropertyForm(m_document))
{
    m_selection->setObjectName("selectionForm");
    m_world->setObjectName("worldForm");
    QVBoxLayout* layout = sectionLayout(this, {});
    layout->addWidget(headingLabel(tr("Scene")));
    layout->addWidget(new SceneSection(workspace));
    layout->addSpacing(10);
    layout->addWidget(m_title);
    layout->addWidget(m_note);
    layout->addWidget(m_selection);
    layout->addWidget(new VolumeSection(workspace));
    layout->addSpacing(10);
    layout->addWidget(headingLabel(tr("World")));
    layout->addWidget(m_world);
    layout->addStretch();
    connect(&m_document, &Document::sceneChanged, this, &Inspector::refresh);
    connect(&m_document, &Document::selectionChanged, this, &Inspector::refresh);
}

void Inspector::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void Inspector::refresh()
{
    if (!isVisible())
        return;
    const Scene& scene = m_document.scene();
    const Selection& selection = m_document.selection();
    m_title->setText(title());
    m_note->setText(scene.recording ? tr("Select an object that you painted to edit its numbers here. "
                                         "Recorded objects cannot be edited.")
                                    : tr("Select an object, an emitter or a query to edit it here. An object "
                                         "also shows its bounding volumes."));
    m_note->setVisible(selection.empty());
    m_selection->setVisible(!selection.empty());
    m_selection->setProperties(propertiesOf(m_workspace));
    m_world->setProperties(worldProperties(scene));
}

QString Inspector::title() const
{
    const Selection& selection = m_document.selection();
    if (selection.size() != 1)
        return selection.empty() ? tr("Selection") : tr("%1 selected").arg(countText(selection.size()));
    if (!selection.queries.empty())
        return tr("Query");
    if (selection.objects.empty())
        return m_document.scene().emitters[*selection.emitters.begin()].program ? tr("BulletML emitter")
                                                                                : tr("Emitter");
    // In the order of ShapeKind.
    const std::array titles{tr("Point"),   m_document.scene().dimensions() == 3 ? tr("Sphere") : tr("Circle"),
                            tr("Box"),     tr("Capsule"),
                            tr("Polygon"), tr("Polyline")};
    return titles[static_cast<std::size_t>(
        m_document.scene().objects[*selection.objects.begin()]->shape.kind)];
}

} // namespace gridtune::ui
