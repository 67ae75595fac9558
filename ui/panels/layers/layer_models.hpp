#pragma once

#include "ui/simulation/workspace.hpp"
#include "ui/theme/text.hpp"

#include <QAbstractTableModel>

namespace gridtune::ui {

/// A table with a row for each of the scene's layers.
class LayerTable : public QAbstractTableModel {
    Q_OBJECT

public:
    LayerTable(Workspace& workspace, QObject* parent);

    int rowCount(const QModelIndex& parent) const override;

protected:
    Workspace& workspace() const { return m_workspace; }
    /// A copy, so that the table never changes size without saying so.
    const Layers& layers() const { return m_layers; }
    QString nameOf(int layer) const { return toText(m_layers.name(layer)); }

private:
    void followScene();
    void announceValues();

    Workspace& m_workspace;
    Layers m_layers;
};

/// Each layer's name, whether it shows, and whether it only queries or never does.
class LayerListModel final : public LayerTable {
    Q_OBJECT

public:
    enum Column { NameColumn, VisibleColumn, QueryColumn, PassiveColumn, ColumnCount };

    using LayerTable::LayerTable;

    int columnCount(const QModelIndex& parent) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// After each edit: why it was refused, or nothing.
    void edited(const QString& problem);
};

/// Which layers collide.
class CollisionModel final : public LayerTable {
    Q_OBJECT

public:
    using LayerTable::LayerTable;

    int columnCount(const QModelIndex& parent) const override { return rowCount(parent); }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    bool canCollide(const QModelIndex& index) const;
};

} // namespace gridtune::ui
