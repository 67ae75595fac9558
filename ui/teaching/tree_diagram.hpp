#pragma once

#include "ui/teaching/tree_layout.hpp"

#include <QWidget>

namespace gridtune::ui {

/// The tree as nodes and branches, each node with its count. A click or the arrow keys choose one.
class TreeDiagram : public QWidget {
    Q_OBJECT

public:
    struct Contents {
        std::shared_ptr<const CellTree> tree{};
        int cellLimit = 1;
        std::optional<CellIndex> lit{};
        std::vector<CellIndex> marked{}; ///< Sorted. Without a lit cell, the diagram unfolds toward the last.
    };

    TreeDiagram();

    const Contents& contents() const { return m_contents; }
    const TreeLayout& nodes() const { return m_layout; }
    void setContents(Contents contents);

signals:
    void chosen(const Region& cell);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    CellIndex focusCell() const;
    void arrange();
    void paintNode(QPainter& painter, const TreeLayout::Node& node) const;

    Contents m_contents;
    TreeLayout m_layout;
};

} // namespace gridtune::ui
