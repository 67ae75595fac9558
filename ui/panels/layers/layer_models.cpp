#include "ui/panels/layers/layer_models.hpp"

#include "ui/theme/colors.hpp"

#include <QApplication>
#include <QFontMetrics>
#include <QIcon>
#include <QPainter>

namespace gridtune::ui {
namespace {

/// Unlike a plain colour, it is not tinted when its row is selected.
QIcon swatch(const QColor& color)
{
    QPixmap pixmap(32, 32);
    pixmap.fill(Qt::transparent);
    QPainter(&pixmap).fillRect(4, 4, 22, 24, color);
    QIcon icon(pixmap);
    icon.addPixmap(pixmap, QIcon::Selected);
    return icon;
}

/// Two query layers cannot collide. A tick that was kept out of sight would come back, but not from a saved
/// file.
void setQuery(Layers& layers, Layer layer, bool query)
{
    layers.setQuery(layer, query);
    for (Layer other = 0; query && other < layers.count(); ++other) {
        if (layers.isQuery(other))
            layers.setCollide(layer, other, false);
    }
}

QString tooltipOf(const QString& plainText)
{
    return QStringLiteral("<nobr>%1</nobr>").arg(plainText.toHtmlEscaped());
}

QVariant checkState(bool checked)
{
    return checked ? Qt::Checked : Qt::Unchecked;
}

} // namespace

LayerTable::LayerTable(Workspace& workspace, QObject* parent)
    : QAbstractTableModel(parent), m_workspace(workspace), m_layers(workspace.document.scene().layers)
{
    connect(&workspace.document, &Document::sceneChanged, this, &LayerTable::followScene);
    connect(&workspace.layerView, &LayerView::changed, this, &LayerTable::announceValues);
}

int LayerTable::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_layers.count());
}

void LayerTable::followScene()
{
    const Layers& now = m_workspace.document.scene().layers;
    if (now.count() != m_layers.count()) {
        beginResetModel();
        m_layers = now;
        endResetModel();
    } else if (now != m_layers) {
        m_layers = now;
        announceValues();
    }
}

void LayerTable::announceValues()
{
    emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    emit headerDataChanged(Qt::Vertical, 0, rowCount({}) - 1);
    emit headerDataChanged(Qt::Horizontal, 0, columnCount({}) - 1);
}

int LayerListModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant LayerListModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::TextAlignmentRole)
        return int{Qt::AlignLeft | Qt::AlignVCenter};
    if (orientation == Qt::Horizontal && role == Qt::DisplayRole)
        return std::array{tr("Name"), tr("Show"), tr("Query"), tr("Passive")}[section];
    return {};
}

QVariant LayerListModel::data(const QModelIndex& index, int role) const
{
    const auto layer = static_cast<Layer>(index.row());
    if (index.column() == NameColumn && (role == Qt::DisplayRole || role == Qt::EditRole))
        return nameOf(index.row());
    if (index.column() == NameColumn && role == Qt::DecorationRole)
        return swatch(currentColors().layer(layer));
    if (index.column() == VisibleColumn && role == Qt::CheckStateRole)
        return checkState(Sight{0, workspace().layerView.hiddenIn(layers())}.shows(layer));
    if (index.column() == QueryColumn && role == Qt::CheckStateRole)
        return checkState(layers().isQuery(layer));
    if (index.column() == PassiveColumn && role == Qt::CheckStateRole)
        return checkState(layers().isPassive(layer));
    if (index.column() != NameColumn && role == Qt::AccessibleTextRole)
        return tr("%1: %2").arg(nameOf(index.row()),
                                headerData(index.column(), Qt::Horizontal, Qt::DisplayRole).toString());
    return {};
}

Qt::ItemFlags LayerListModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return {};
    return LayerTable::flags(index) |
           (index.column() == NameColumn ? Qt::ItemIsEditable : Qt::ItemIsUserCheckable);
}

bool LayerListModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/)
{
    const auto layer = static_cast<Layer>(index.row());
    if (index.column() == VisibleColumn) {
        workspace().layerView.setHidden(layer, value.toInt() != Qt::Checked);
        return true;
    }
    const bool hidden = !workspace().sight().shows(layer);
    Draft draft = workspace().document.draft();
    Result<> result;
    if (index.column() == QueryColumn)
        setQuery(draft.scene.layers, layer, value.toInt() == Qt::Checked);
    else if (index.column() == PassiveColumn)
        draft.scene.layers.setPassive(layer, value.toInt() == Qt::Checked);
    else if (draft.scene.isRecorded(layer) && value != nameOf(index.row()))
        result = fail(tr("The recording names this layer, so it cannot be renamed.").toStdString());
    else
        result = draft.scene.layers.rename(layer, value.toString().trimmed().toStdString());
    if (result)
        result = workspace().document.apply(tr("Change Layer"), std::move(draft));
    // Hiding goes by name, so a new name needs it again.
    workspace().layerView.setHidden(layer, hidden);
    emit edited(result ? QString() : messageOf(result.error()));
    return result.has_value();
}

QVariant CollisionModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::ToolTipRole)
        return tooltipOf(nameOf(section));
    if (role == Qt::DecorationRole)
        return swatch(currentColors().layer(section));
    if (role != Qt::DisplayRole)
        return {};
    const QString name = nameOf(section).simplified();
    if (orientation == Qt::Horizontal)
        return QString::fromUcs4(name.toStdU32String().data(), std::min<qsizetype>(1, name.size()));
    constexpr int widest = 100;
    return QFontMetrics(QApplication::font()).elidedText(name, Qt::ElideRight, widest);
}

bool CollisionModel::canCollide(const QModelIndex& index) const
{
    return index.isValid() && !(layers().isQuery(index.row()) && layers().isQuery(index.column()));
}

QVariant CollisionModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::CheckStateRole && canCollide(index))
        return checkState(layers().collide(index.row(), index.column()));
    const QString pair = tr("%1 with %2").arg(nameOf(index.row()), nameOf(index.column()));
    if (role == Qt::AccessibleTextRole)
        return pair;
    if (role == Qt::ToolTipRole)
        return tooltipOf(canCollide(index) ? pair : tr("Two query layers never collide: neither is stored."));
    if (role == Qt::DisplayRole && !canCollide(index))
        return QStringLiteral("–");
    if (role == Qt::TextAlignmentRole)
        return int{Qt::AlignCenter};
    return {};
}

Qt::ItemFlags CollisionModel::flags(const QModelIndex& index) const
{
    return canCollide(index) ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable
                             : Qt::ItemFlags();
}

bool CollisionModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/)
{
    Draft draft = workspace().document.draft();
    draft.scene.layers.setCollide(index.row(), index.column(), value.toInt() == Qt::Checked);
    return workspace().document.apply(tr("Change Collisions"), std::move(draft)).has_value();
}

} // namespace gridtune::ui
