#pragma once

#include "core/teaching/cell_tree.hpp"

#include <QRectF>

namespace gridtune::ui {

/// Where the nodes of a tree's diagram are: a row for each depth, with siblings side by side.
///
/// A row has room for only a few families. It always has the one on the way to the focus, and then those
/// nearest to it.
class TreeLayout {
public:
    struct Node {
        CellIndex cell = 0;
        QRectF box;
        std::optional<QRectF> family{}; ///< Around its children, if they are shown.
    };

    TreeLayout() = default;
    TreeLayout(const CellTree& tree, CellIndex focus, double width, QSizeF nodeSize);

    /// Row by row, from the left.
    const std::vector<Node>& nodes() const { return m_nodes; }
    double height() const
    {
        return m_nodes.empty() ? 0 : m_nodes.back().box.bottom() + m_nodeSize.height() / 2;
    }
    std::optional<CellIndex> cellAt(QPointF point) const;

private:
    void addRow(const CellTree& tree, const std::vector<std::size_t>& parents);

    double m_width = 0;
    QSizeF m_nodeSize;
    std::vector<Node> m_nodes;
};

} // namespace gridtune::ui
