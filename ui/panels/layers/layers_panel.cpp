#include "ui/panels/layers/layers_panel.hpp"

#include "core/scene/editing/arranging.hpp"
#include "core/scene/scene_warnings.hpp"
#include "ui/panels/layers/layer_behavior.hpp"
#include "ui/panels/layers/layer_models.hpp"
#include "ui/theme/widgets.hpp"

#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QScrollBar>
#include <QTableView>

namespace gridtune::ui {
namespace {

constexpr int cellSize = 28;

QTableView* tableOf(QAbstractItemModel* model, const QString& name)
{
    auto* table = new QTableView;
    table->setModel(model);
    table->setAccessibleName(name);
    table->setShowGrid(false);
    table->setWordWrap(false);
    table->setTabKeyNavigation(false);
    table->setCornerButtonEnabled(false);
    table->setSelectionMode(QAbstractItemView::SingleSelection);
    table->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table->setIconSize({16, 16});
    for (QHeaderView* header : {table->horizontalHeader(), table->verticalHeader()}) {
        header->setMinimumSectionSize(cellSize);
        header->setDefaultSectionSize(cellSize);
        header->setSectionResizeMode(QHeaderView::Fixed);
        header->setSectionsClickable(false);
        header->setHighlightSections(false);
    }
    return table;
}

/// The panel scrolls, so its tables show all their rows.
void fitRows(QTableView& table, bool mayScrollSideways)
{
    const int bar = mayScrollSideways ? table.horizontalScrollBar()->sizeHint().height() : 0;
    table.setFixedHeight(table.horizontalHeader()->sizeHint().height() +
                         table.model()->rowCount() * cellSize + bar + 6);
}

} // namespace

LayersPanel::LayersPanel(Workspace& workspace)
    : m_workspace(workspace),
      m_list(tableOf(new LayerListModel(workspace, this), tr("Layers"))),
      m_matrix(tableOf(new CollisionModel(workspace, this), tr("Collisions"))),
      m_add(new QPushButton(tr("Add"))),
      m_remove(new QPushButton(tr("Remove"))),
      m_problem(problemLabel()),
      m_idle(problemLabel())
{
    m_list->verticalHeader()->hide();
    m_list->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_list->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed);
    m_list->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->horizontalHeader()->setSectionResizeMode(LayerListModel::NameColumn, QHeaderView::Stretch);
    m_matrix->horizontalHeader()->setDefaultSectionSize(cellSize + 8);
    m_matrix->setObjectName("collisions");
    m_add->setAccessibleName(tr("Add layer"));
    m_remove->setAccessibleName(tr("Remove layer"));
    m_remove->setToolTip(tr("Remove the layer and all that is in it"));

    auto* buttons = new QHBoxLayout;
    buttons->addWidget(m_add);
    buttons->addWidget(m_remove);
    buttons->addStretch();
    QVBoxLayout* layout = sectionLayout(this, tr("Layers"));
    layout->addLayout(buttons);
    layout->addWidget(m_list);
    layout->addWidget(m_problem);
    layout->addWidget(
        noteLabel(tr("Double-click a name to change it. Objects are stored, and each queries for "
                     "what it touches.")));
    layout->addWidget(noteLabel(tr("Query: they query and are not stored, like bullets.")));
    layout->addWidget(noteLabel(tr("Passive: they are stored and never query, like walls.")));
    layout->addSpacing(10);
    layout->addWidget(new LayerBehavior(workspace));
    layout->addSpacing(10);
    layout->addWidget(headingLabel(tr("Which layers collide")));
    layout->addWidget(m_matrix);
    layout->addWidget(m_idle);
    layout->addStretch();

    connect(m_add, &QPushButton::clicked, this, &LayersPanel::addLayer);
    connect(m_remove, &QPushButton::clicked, this, &LayersPanel::removeLayer);
    connect(findChild<LayerListModel*>(), &LayerListModel::edited, this,
            [this](const QString& text) { showProblem(m_problem, text); });
    connect(m_list->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& index) {
                if (index.isValid())
                    m_workspace.layerView.setActive(index.row());
            });
    connect(&workspace.document, &Document::sceneChanged, this, &LayersPanel::refresh);
    connect(&workspace.layerView, &LayerView::changed, this, &LayersPanel::refresh);
    refresh();
}

void LayersPanel::addLayer()
{
    Draft draft = m_workspace.document.draft();
    Layers& layers = draft.scene.layers;
    const Layer added = layers.count();
    for (Layer number = added; layers.count() == added && added < maxLayers; ++number)
        layers.findOrAdd(tr("layer %1").arg(number).toStdString()).value();
    m_workspace.document.applyOrReport(tr("Add Layer"), std::move(draft));
    m_workspace.layerView.setActive(added);
    m_list->setFocus();
    m_list->edit(m_list->model()->index(static_cast<int>(added), LayerListModel::NameColumn));
}

void LayersPanel::removeLayer()
{
    Draft draft{m_workspace.document.scene()};
    gridtune::removeLayer(draft.scene, m_workspace.layerView.active(), m_workspace.sight());
    m_workspace.document.applyOrReport(tr("Remove Layer"), std::move(draft));
}

void LayersPanel::refresh()
{
    const Scene& scene = m_workspace.document.scene();
    const Layer active = m_workspace.layerView.active();
    if (m_list->currentIndex().row() != static_cast<int>(active))
        m_list->setCurrentIndex(m_list->model()->index(static_cast<int>(active), LayerListModel::NameColumn));
    m_add->setEnabled(scene.layers.count() < maxLayers);
    m_remove->setEnabled(scene.layers.count() > 1 && !scene.isRecorded(active));
    fitRows(*m_list, false);
    fitRows(*m_matrix, scene.layers.count() > 4);

    QStringList idle;
    for (const std::string& warning : idleLayerWarnings(scene))
        idle.append(tr("Warning: %1.").arg(toText(warning)));
    showProblem(m_idle, idle.join('\n'));
    showProblem(m_problem, {});
}

} // namespace gridtune::ui
