#include "ui/teaching/tree_layout.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

constexpr double familyGap = 8;
/// Deeper rows are shown only as far as the children of the focus.
constexpr int depthAlwaysShown = 3;

/// Moves rising places as little as will keep them `step` apart and between 0 and `last`.
std::vector<double> spread(const std::vector<double>& wanted, double step, double last)
{
    const std::size_t count = wanted.size();
    const auto allowed = [&](std::size_t i, double place) {
        return std::max(static_cast<double>(i) * step,
                        std::min(place, last - static_cast<double>(count - 1 - i) * step));
    };
    std::vector<double> pushedRight(count);
    std::vector<double> places(count);
    for (std::size_t i = 0; i < count; ++i)
        pushedRight[i] = allowed(i, i == 0 ? wanted[i] : std::max(wanted[i], pushedRight[i - 1] + step));
    double pushedLeft = last + step;
    for (std::size_t i = count; i-- > 0;) {
        pushedLeft = allowed(i, std::min(wanted[i], pushedLeft - step));
        places[i] = std::floor((pushedLeft + pushedRight[i]) / 2);
    }
    return places;
}

} // namespace

TreeLayout::TreeLayout(const CellTree& tree, CellIndex focus, double width, QSizeF nodeSize)
    : m_width(width),
      m_nodeSize(nodeSize),
      m_nodes{{0, {{std::floor((width - nodeSize.width()) / 2), 0}, nodeSize}}}
{
    const std::vector<CellIndex> path = tree.pathTo(tree[focus]);
    const auto mostFamilies = static_cast<std::size_t>(
        std::max(1.0, (width + familyGap) / (tree.childCount() * nodeSize.width() + familyGap)));
    double anchor = 0;
    std::size_t rowStart = 0;
    for (std::size_t depth = 0; depth < std::max<std::size_t>(path.size(), depthAlwaysShown); ++depth) {
        std::vector<std::size_t> parents;
        for (std::size_t i = std::exchange(rowStart, m_nodes.size()); i < m_nodes.size(); ++i) {
            if (depth < path.size() && m_nodes[i].cell == path[depth])
                anchor = m_nodes[i].box.left();
            if (!tree[m_nodes[i].cell].leaf)
                parents.push_back(i);
        }
        std::ranges::stable_sort(parents, {},
                                 [&](std::size_t i) { return std::abs(m_nodes[i].box.left() - anchor); });
        parents.resize(std::min(parents.size(), mostFamilies));
        std::ranges::sort(parents);
        addRow(tree, parents);
    }
}

void TreeLayout::addRow(const CellTree& tree, const std::vector<std::size_t>& parents)
{
    const QSizeF size(tree.childCount() * m_nodeSize.width(), m_nodeSize.height());
    std::vector<double> wanted(parents.size());
    for (std::size_t i = 0; i < parents.size(); ++i)
        wanted[i] = m_nodes[parents[i]].box.center().x() - size.width() / 2;
    const std::vector<double> lefts = spread(wanted, size.width() + familyGap, m_width - size.width());
    for (std::size_t i = 0; i < parents.size(); ++i) {
        QRectF box({lefts[i], m_nodes[parents[i]].box.top() + std::round(1.8 * size.height())}, m_nodeSize);
        m_nodes[parents[i]].family = QRectF(box.topLeft(), size);
        for (const CellIndex child : tree.children(m_nodes[parents[i]].cell)) {
            m_nodes.push_back({child, box});
            box.translate(box.width(), 0);
        }
    }
}

std::optional<CellIndex> TreeLayout::cellAt(QPointF point) const
{
    const auto node = std::ranges::find_if(m_nodes, [&](const Node& one) { return one.box.contains(point); });
    return node == m_nodes.end() ? std::nullopt : std::optional(node->cell);
}

} // namespace gridtune::ui
