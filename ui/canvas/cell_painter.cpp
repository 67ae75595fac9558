#include "ui/canvas/cell_painter.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

/// Below this width in pixels, a cell's lines would fill it.
constexpr double smallestCell = 3;

bool isVisible(const ViewTransform& view, const Bounds& cell)
{
    return sizeOf(cell).x * view.scale() >= smallestCell && overlaps(cell, view.visible());
}

/// The two lines that divide a cell.
void addCross(QList<QLineF>& lines, const ViewTransform& view, const Bounds& cell)
{
    const Point middle = centerOf(cell);
    for (const Bounds& line : {Bounds{{cell.min.x, middle.y}, {cell.max.x, middle.y}},
                               Bounds{{middle.x, cell.min.y}, {middle.x, cell.max.y}}}) {
        const QRectF ends = view.toScreenClipped(line);
        lines.append({ends.topLeft(), ends.bottomRight()});
    }
}

/// Half way at the limit, and the rest for leaves that are over it.
double fullnessOf(const TreeCell& cell, int cellLimit)
{
    const double share = static_cast<double>(cell.objects) / cellLimit;
    return share <= 1 ? 0.6 * share : std::min(1.0, 0.6 + 0.2 * std::log2(share));
}

} // namespace

void paintCells(const Easel& easel, const FrameResult& result, int cellLimit)
{
    const auto& [painter, view, colors] = easel;
    painter.setRenderHint(QPainter::Antialiasing, false);
    std::array<QList<QLineF>, largestDepth> linesAtDepth;
    for (const TreeCell& cell : result.cells) {
        if (cell.leaf && cell.objects == 0)
            continue;
        const Bounds bounds = boundsOf(cell, result.root);
        if (!isVisible(view, bounds))
            continue;
        const bool tooFine = sizeOf(bounds).x * view.scale() < 2 * smallestCell;
        if (cell.leaf || tooFine)
            painter.fillRect(
                view.toScreenClipped(bounds),
                mixed(colors.canvas, colors.fullCell, cell.leaf ? fullnessOf(cell, cellLimit) : 1));
        if (!cell.leaf)
            addCross(linesAtDepth[cell.depth], view, bounds);
    }
    for (int depth = largestDepth - 1; depth >= 0; --depth) {
        painter.setPen(QPen(mixed(colors.canvas, colors.cellLine, std::max(0.36, 0.8 - 0.09 * depth)), 0));
        painter.drawLines(linesAtDepth[depth]);
    }
    if (!result.cells.empty()) {
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(view.toScreenClipped(result.root));
    }
}

void paintWorldEdge(const Easel& easel, const Bounds& world)
{
    const auto& [painter, view, colors] = easel;
    const QRect inside = view.toScreenClipped(world).toRect();
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const QRect& outside : QRegion(QRect({}, view.size().toSize())).subtracted(inside))
        painter.fillRect(outside, withAlpha(mixed(colors.canvas, colors.panel, 0.35), 0.8));
    painter.setPen(QPen(colors.cellLine, 0));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(inside);
}

void Flashes::add(const TreeChanges& changes, const Bounds& root, qint64 now)
{
    // More than this would hide the scene and slow the canvas. The shallowest say the most.
    constexpr std::size_t mostFlashes = 1500;
    std::vector<std::pair<TreeCell, bool>> cells;
    for (const auto* list : {&changes.splits, &changes.merges}) {
        for (const TreeCell& cell : *list)
            cells.emplace_back(cell, list == &changes.splits);
    }
    std::ranges::stable_sort(cells, {}, [](const auto& entry) { return entry.first.depth; });
    for (const auto& [cell, split] : std::span(cells).first(std::min(cells.size(), mostFlashes)))
        m_flashes.push_back({boundsOf(cell, root), split, now});
    while (m_flashes.size() > mostFlashes)
        m_flashes.pop_front();
}

bool Flashes::advance(qint64 now)
{
    std::erase_if(m_flashes, [&](const Flash& flash) { return now - flash.start >= duration; });
    return !m_flashes.empty();
}

void Flashes::paint(const Easel& easel, qint64 now) const
{
    const auto& [painter, view, colors] = easel;
    painter.setRenderHint(QPainter::Antialiasing, false);
    QList<QLineF> lines;
    for (const Flash& flash : m_flashes) {
        if (!isVisible(view, flash.cell))
            continue;
        const double left = 1 - static_cast<double>(now - flash.start) / duration;
        // Dashes tell a merge from a split without the help of colour.
        painter.setPen(QPen(withAlpha(flash.split ? colors.split : colors.merge, left * std::abs(left)), 0,
                            flash.split ? Qt::SolidLine : Qt::DashLine));
        lines.clear();
        addCross(lines, view, flash.cell);
        painter.drawLines(lines);
    }
}

} // namespace gridtune::ui
