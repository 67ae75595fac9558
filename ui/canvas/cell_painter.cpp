#include "ui/canvas/cell_painter.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

/// Below this width in pixels, a cell's lines would fill it.
constexpr double smallestCell = 3;

bool isCut(const TreeCell& cell, const Bounds& root, const Slice& slice)
{
    const double columns = std::ldexp(1.0, cell.depth);
    const double share = (slice.at - root.min[slice.axis]) / sizeOf(root)[slice.axis];
    return cell.index[slice.axis] == std::clamp(std::floor(share * columns), 0.0, columns - 1);
}

/// Where the slice cuts the cell, if that is in view and large enough to draw.
std::optional<Bounds> sectionOf(const TreeCell& cell, const Bounds& root, const ViewTransform& view)
{
    if (view.is3d() && !isCut(cell, root, view.slice()))
        return std::nullopt;
    const Bounds section = view.slice().onto(boundsOf(cell, root));
    return longestSideOf(section) * view.scale() >= smallestCell && view.shows(section)
               ? std::optional(section)
               : std::nullopt;
}

/// The two lines that divide a section.
void addCross(QList<QLineF>& lines, const ViewTransform& view, const Bounds& section)
{
    for (const int turn : {1, 2}) {
        const int axis = (view.slice().axis + turn) % axisCount;
        Bounds line = section;
        line.min[axis] = line.max[axis] = centerOf(section)[axis];
        if (view.is3d()) {
            lines.append({view.toScreen(line.min), view.toScreen(line.max)});
        } else {
            const QRectF ends = view.toScreenClipped(line);
            lines.append({ends.topLeft(), ends.bottomRight()});
        }
    }
}

void tint(const Easel& easel, const Bounds& section, double fullness)
{
    const auto& [painter, view, colors] = easel;
    if (!view.is3d()) {
        painter.fillRect(view.toScreenClipped(section), mixed(colors.canvas, colors.fullCell, fullness));
        return;
    }
    // What is behind the slice should show through.
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(colors.accent, 0.24 * fullness));
    painter.drawPolygon(faceOf(section, view.slice().axis, view));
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
        const auto section = sectionOf(cell, result.root, view);
        if (!section)
            continue;
        if (cell.leaf || longestSideOf(*section) * view.scale() < 2 * smallestCell)
            tint(easel, *section, cell.leaf ? fullnessOf(cell, cellLimit) : 1);
        if (!cell.leaf)
            addCross(linesAtDepth[cell.depth], view, *section);
    }
    painter.setRenderHint(QPainter::Antialiasing, view.is3d());
    for (int depth = largestDepth - 1; depth >= 0; --depth) {
        const double strength = std::max(0.36, 0.8 - 0.09 * depth);
        // Slanting lines are blurred, and cross others, so they need more colour.
        painter.setPen(QPen(view.is3d() ? withAlpha(colors.accent, strength + 0.1)
                                        : mixed(colors.canvas, colors.cellLine, strength),
                            0));
        painter.drawLines(linesAtDepth[depth]);
    }
    if (!result.cells.empty() && !view.is3d()) {
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(view.toScreenClipped(result.root));
    }
}

QPolygonF faceOf(const Bounds& face, int axis, const ViewTransform& view)
{
    const unsigned first = 1U << (axis + 1) % axisCount;
    const unsigned second = 1U << (axis + 2) % axisCount;
    QPolygonF corners;
    for (const unsigned corner : {0U, first, first | second, second})
        corners.append(view.toScreen(cornerOf(face, corner)));
    return corners;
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
        m_flashes.push_back({cell, root, split, now});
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
    painter.setRenderHint(QPainter::Antialiasing, view.is3d());
    QList<QLineF> lines;
    for (const Flash& flash : m_flashes) {
        const auto section = sectionOf(flash.cell, flash.root, view);
        if (!section)
            continue;
        const double left = 1 - static_cast<double>(now - flash.start) / duration;
        // Dashes tell a merge from a split without the help of colour.
        painter.setPen(QPen(withAlpha(flash.split ? colors.split : colors.merge, left * std::abs(left)), 0,
                            flash.split ? Qt::SolidLine : Qt::DashLine));
        lines.clear();
        addCross(lines, view, *section);
        painter.drawLines(lines);
    }
}

} // namespace gridtune::ui
