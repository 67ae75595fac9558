#include "ui/teaching/tree_diagram.hpp"

#include "ui/theme/colors.hpp"
#include "ui/theme/widgets.hpp"

#include <QMouseEvent>
#include <QPainter>

namespace gridtune::ui {
namespace {

/// For the border of the lit node.
constexpr int margin = 2;

QString shortCount(std::uint32_t count)
{
    if (count < 1000)
        return QString::number(count);
    if (count < 100'000)
        return QStringLiteral("%1k").arg(count / 1000);
    return count < 1'000'000 ? QStringLiteral(".%1M").arg(count / 100'000)
                             : QStringLiteral("%1M").arg(count / 1'000'000);
}

} // namespace

TreeDiagram::TreeDiagram()
{
    setAccessibleName(tr("Tree diagram"));
    setToolTip(tr("Each node shows its cell's count. A stub stands for children that there is no room for."));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    followFont(this, [this] { arrange(); });
}

void TreeDiagram::setContents(Contents contents)
{
    m_contents = std::move(contents);
    arrange();
}

CellIndex TreeDiagram::focusCell() const
{
    return m_contents.lit.value_or(m_contents.marked.empty() ? 0 : m_contents.marked.back());
}

void TreeDiagram::arrange()
{
    const QFontMetrics metrics(smallFontOf(*this));
    const QSizeF node(metrics.horizontalAdvance(QStringLiteral("000")) + 4, metrics.height() + 8);
    m_layout = m_contents.tree ? TreeLayout(*m_contents.tree, focusCell(), width() - 2 * margin, node)
                               : TreeLayout();
    setFixedHeight(qCeil(m_layout.height()) + margin);
    update();
}

void TreeDiagram::resizeEvent(QResizeEvent* /*event*/)
{
    arrange();
}

void TreeDiagram::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(smallFontOf(*this));
    painter.translate(margin, margin);
    const Colors& colors = currentColors();
    for (const TreeLayout::Node& node : m_layout.nodes()) {
        const CellIndex focus = focusCell();
        const bool leadsOn = node.cell < focus && focus < m_contents.tree->endOf(node.cell);
        painter.setPen(leadsOn ? QPen(colors.lit, 1.5) : QPen(colors.cellLine, 1));
        const QPointF foot(node.box.center().x(), node.box.bottom() - 1);
        if (node.family) {
            const QRectF bar = node.family->adjusted(1, -2, -1, 0);
            painter.drawLine(foot, {bar.center().x(), bar.top()});
            painter.drawLine(bar.topLeft(), bar.topRight());
        } else if (!(*m_contents.tree)[node.cell].leaf) {
            painter.drawLine(foot, foot + QPointF(0, node.box.height() / 3));
        }
    }
    for (const TreeLayout::Node& node : m_layout.nodes())
        paintNode(painter, node);
}

/// A leaf is a square, and a cell that has split is rounded.
void TreeDiagram::paintNode(QPainter& painter, const TreeLayout::Node& node) const
{
    const Colors& colors = currentColors();
    const Region& cell = (*m_contents.tree)[node.cell];
    const bool isLit = node.cell == m_contents.lit;
    const bool isMarked = std::ranges::binary_search(m_contents.marked, node.cell);
    const QColor fill = cell.leaf ? colors.field : colors.border;
    painter.setBrush(isLit ? colors.lit : mixed(fill, colors.lit, isMarked ? 0.25 : 0));
    painter.setPen(isLit && hasFocus() ? QPen(colors.text, 1.5)
                                       : QPen(isLit || isMarked ? colors.lit : colors.border, 1));
    const double corner = cell.leaf ? 2 : node.box.height() / 2;
    painter.drawRoundedRect(node.box.adjusted(1.5, 1.5, -1.5, -1.5), corner, corner);
    const bool isOver = cell.leaf && std::cmp_greater(cell.count, m_contents.cellLimit);
    const QColor ink = cell.count == 0 ? colors.quietText : colors.text;
    painter.setPen(isOver ? colors.bad : ink);
    if (isLit)
        painter.setPen(colors.canvas);
    painter.drawText(node.box, Qt::AlignCenter, shortCount(cell.count));
}

void TreeDiagram::mousePressEvent(QMouseEvent* event)
{
    if (const auto cell = m_layout.cellAt(event->position() - QPointF(margin, margin)))
        emit chosen(Region((*m_contents.tree)[*cell]));
}

void TreeDiagram::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (!m_contents.tree || key < Qt::Key_Left || key > Qt::Key_Down) {
        QWidget::keyPressEvent(event);
        return;
    }
    const CellTree& tree = *m_contents.tree;
    const std::vector<CellIndex> path = tree.pathTo(tree[focusCell()]);
    CellIndex next = path.back();
    if (key == Qt::Key_Down) {
        next += static_cast<CellIndex>(!tree[next].leaf);
    } else if (path.size() > 1 && key == Qt::Key_Up) {
        next = path[path.size() - 2];
    } else if (path.size() > 1) {
        const std::vector<CellIndex> family = tree.children(path[path.size() - 2]);
        const std::size_t place = std::ranges::find(family, next) - family.begin();
        next = family[(place + (key == Qt::Key_Right ? 1 : family.size() - 1)) % family.size()];
    }
    emit chosen(Region(tree[next]));
}

} // namespace gridtune::ui
