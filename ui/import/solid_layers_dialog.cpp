#include "ui/import/solid_layers_dialog.hpp"

#include "core/base/limits.hpp"
#include "core/formats/layer_names.hpp"
#include "ui/theme/widgets.hpp"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QShortcut>
#include <QTableWidget>
#include <QVBoxLayout>

namespace gridtune::ui {
namespace {

bool suggestsWalls(const std::string& layer)
{
    const std::string key = layerKey(layer);
    return std::ranges::any_of(std::array{"solid", "colli", "wall"},
                               [&](const char* word) { return key.find(word) != std::string::npos; });
}

} // namespace

SolidLayersDialog::SolidLayersDialog(MapReport report, const std::vector<std::string>& ticked,
                                     const QString& name, const QString& verb, QWidget* parent)
    : QDialog(parent),
      m_report(std::move(report)),
      m_table(new QTableWidget(static_cast<int>(m_report.plainTiles.size()), 2)),
      m_total(noteLabel()),
      m_accept(new QPushButton(verb))
{
    setWindowTitle(tr("Solid Layers of %1").arg(QString(name).replace("[*]", "[*][*]")));
    listLayers(ticked);
    m_total->setObjectName("total");
    m_accept->setObjectName("accept");
    setRole(m_accept, "primary");
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole)->setAutoDefault(false);
    buttons->addButton(m_accept, QDialogButtonBox::AcceptRole);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(16, 14, 16, 14);
    layout->setSpacing(10);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(headingLabel(tr("Which layers are solid?")));
    layout->addWidget(
        noteLabel(tr("Some tiles of this map have no collision shape. In a solid layer, each of "
                     "them becomes a full box. In the other layers, they are left out.")));
    layout->addWidget(m_table);
    layout->addWidget(m_total);
    layout->addWidget(buttons);
    m_accept->setDefault(true);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    // The whole row is the switch, and not only its box.
    connect(m_table, &QTableWidget::cellClicked, this, &SolidLayersDialog::toggle);
    new QShortcut(
        Qt::Key_Space, m_table, this, [this] { toggle(m_table->currentRow()); }, Qt::WidgetShortcut);
    showTotal();
    m_table->setFocus();
}

std::vector<std::string> SolidLayersDialog::solidLayers() const
{
    std::vector<std::string> names;
    for (int row = 0; row < m_table->rowCount(); ++row) {
        if (isTicked(row))
            names.push_back(m_report.plainTiles[row].layer);
    }
    return names;
}

void SolidLayersDialog::listLayers(const std::vector<std::string>& ticked)
{
    m_table->setAccessibleName(tr("Solid layers"));
    m_table->setHorizontalHeaderLabels({tr("Layer"), tr("Tiles with no shape")});
    m_table->horizontalHeaderItem(0)->setTextAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    m_table->horizontalHeaderItem(1)->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    m_table->horizontalHeader()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    m_table->horizontalHeader()->setSectionsClickable(false);
    m_table->horizontalHeader()->setHighlightSections(false);
    m_table->verticalHeader()->hide();
    m_table->setShowGrid(false);
    m_table->setWordWrap(false);
    m_table->setTabKeyNavigation(false);
    m_table->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);

    for (int row = 0; const auto& [layer, count] : m_report.plainTiles) {
        // The space stands in for padding, with which Qt 6.4 draws the box over the text.
        auto* name = new QTableWidgetItem(' ' + (layer.empty() ? tr("(no name)") : toText(layer)));
        const bool isSolid = ticked.empty() ? suggestsWalls(layer) : std::ranges::count(ticked, layer) > 0;
        name->setCheckState(isSolid ? Qt::Checked : Qt::Unchecked);
        auto* tiles = new QTableWidgetItem(countText(count));
        tiles->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        for (int column = 0; QTableWidgetItem * item : {name, tiles}) {
            item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
            m_table->setItem(row, column++, item);
        }
        ++row;
    }
    m_table->setCurrentCell(0, 0);

    constexpr int mostRowsShown = 10;
    const int rows = std::clamp(m_table->rowCount(), 2, mostRowsShown);
    m_table->setMinimumWidth(fontMetrics().horizontalAdvance(QChar(u'0')) * 52);
    m_table->setFixedHeight((rows + 1) * m_table->rowHeight(0) + 4);
}

bool SolidLayersDialog::isTicked(int row) const
{
    return m_table->item(row, 0)->checkState() == Qt::Checked;
}

void SolidLayersDialog::toggle(int row)
{
    m_table->item(row, 0)->setCheckState(isTicked(row) ? Qt::Unchecked : Qt::Checked);
    showTotal();
}

void SolidLayersDialog::showTotal()
{
    std::size_t boxes = 0;
    for (int row = 0; row < m_table->rowCount(); ++row)
        boxes += isTicked(row) ? m_report.plainTiles[row].count : 0;
    const std::size_t total = m_report.shapes + boxes;
    if (total == 0)
        m_total->setText(tr("The map has no shapes of its own, so tick at least one layer."));
    else if (total > limits::objects)
        m_total->setText(
            tr("%1 objects are over the limit of %2.").arg(countText(total), countText(limits::objects)));
    else
        m_total->setText(tr("Objects: %1 (%2 from shapes, %3 from solid layers)")
                             .arg(countText(total), countText(m_report.shapes), countText(boxes)));
    m_accept->setEnabled(total > 0 && total <= limits::objects);
}

} // namespace gridtune::ui
