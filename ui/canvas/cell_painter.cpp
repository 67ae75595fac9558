#include "ui/canvas/cell_painter.hpp"

#include "ui/canvas/cell_pixels.hpp"
#include "ui/canvas/raster.hpp"

#include <cmath>
#include <ranges>

namespace gridtune::ui {
namespace {

/// Below this width in pixels, a cell's lines would fill it.
constexpr double smallestCell = 3;

/// A slice at the far wall of the world cuts the cells before that wall.
bool isCut(const Region& cell, const RegionsInWorld& cells, const Slice& slice)
{
    const double columns = std::ldexp(1.0, cell.depth);
    const double place = (slice.at - cells.root.min[slice.axis]) / sizeOf(cells.root)[slice.axis] * columns;
    const double column = slice.at < cells.world.max[slice.axis] ? std::floor(place) : std::ceil(place) - 1;
    return static_cast<double>(cell.index[slice.axis]) ==
           (cells.isUnbounded ? column : std::clamp(column, 0.0, columns - 1));
}

/// Where the slice cuts the cell, if that is in view and large enough to draw.
std::optional<Bounds> sectionOf(const Region& cell, const RegionsInWorld& cells, const ViewTransform& view)
{
    if (view.is3d() && !isCut(cell, cells, view.slice()))
        return std::nullopt;
    const Bounds section = view.slice().onto(boundsOf(cell, cells.root));
    return longestSideOf(section) * view.scale() >= smallestCell && view.shows(section)
               ? std::optional(section)
               : std::nullopt;
}

/// The two lines that divide a section, as far as they are `within` that box.
void addCross(QList<QLineF>& lines, const ViewTransform& view, const Bounds& section, const Bounds& within)
{
    for (const int turn : {1, 2}) {
        const int axis = (view.slice().axis + turn) % axisCount;
        Bounds line = section;
        line.min[axis] = line.max[axis] = centerOf(section)[axis];
        if (const Bounds part = cutTo(within, line); overlaps(line, within))
            lines.append({view.toScreen(part.min), view.toScreen(part.max)});
    }
}

/// From 0 to 1, or nothing for a cell with no tint. The scale is the same for every structure and setting, so
/// that two pictures can be compared. A cell whose children are too small to draw is full.
std::optional<double> tintOf(const Region& cell, double pixelsWide)
{
    constexpr float halfTinted = 6;
    const auto objects = static_cast<float>(cell.objects);
    if (cell.leaf)
        return cell.objects > 0 ? std::optional<double>(objects / (objects + halfTinted)) : std::nullopt;
    return pixelsWide < 2 * smallestCell ? std::optional(1.0) : std::nullopt;
}

/// The depth whose lines the regions of depth 0 are outlined with. Many such outlines must be fainter than
/// one.
int outlineDepthOf(const RegionsInWorld& cells)
{
    return cells.isUnbounded ? 3 : 0;
}

double lineStrengthAt(int depth)
{
    return std::max(0.36, 0.8 - 0.09 * depth);
}

/// What is behind a slice should show through.
QColor tintColor(const PaintContext& context, double tint)
{
    const Colors& colors = context.colors;
    return context.view.is3d() ? withAlpha(colors.accent, 0.24 * tint)
                               : mixed(colors.canvas, colors.fullCell, tint);
}

/// Slanting lines are blurred, and cross others, so they need more colour.
QColor lineColor(const PaintContext& context, int depth)
{
    const Colors& colors = context.colors;
    return context.view.is3d() ? withAlpha(colors.accent, lineStrengthAt(depth) + 0.1)
                               : mixed(colors.canvas, colors.cellLine, lineStrengthAt(depth));
}

/// For 3D cells, and for any that go into a vector image.
void paintCellsAsShapes(const PaintContext& context, const RegionsInWorld& cells)
{
    const auto& [painter, view, colors] = context;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    std::array<QList<QLineF>, largestDepth> linesAtDepth;
    QList<QPolygonF> outlines;
    for (const Region& cell : cells.regions) {
        const bool isBlank = cell.leaf && cell.objects == 0 && cell.depth > 0;
        const auto section = isBlank ? std::nullopt : sectionOf(cell, cells, view);
        if (!section || (view.is3d() && !overlaps(*section, cells.world)))
            continue;
        const Bounds within = view.is3d() ? cells.world : *section;
        const auto face = [&] {
            return context.view.is3d()
                       ? faceOf(cutTo(within, *section), context.view.slice().axis, context.view)
                       : QPolygonF(context.view.toScreenClipped(*section));
        };
        if (const auto tint = tintOf(cell, longestSideOf(*section) * view.scale())) {
            painter.setBrush(tintColor(context, *tint));
            painter.drawPolygon(face());
        }
        if (cell.depth == 0)
            outlines.append(face());
        if (!cell.leaf)
            addCross(linesAtDepth[cell.depth], view, *section, within);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (int depth = largestDepth - 1; depth >= 0; --depth) {
        painter.setPen(QPen(lineColor(context, depth), view.thinLine()));
        painter.drawLines(linesAtDepth[depth]);
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(lineColor(context, outlineDepthOf(cells)), view.thinLine()));
    for (const QPolygonF& outline : outlines)
        painter.drawPolygon(outline);
}

void tintFlatCells(const Raster& raster, const CellPixels& pixels, std::span<const Region> cells,
                   const PaintContext& context)
{
    // The two colours are fewer steps apart than this in any channel.
    constexpr int shadeCount = 64;
    std::array<QRgb, shadeCount + 1> shades{};
    for (int shade = 0; shade <= shadeCount; ++shade)
        shades[shade] = tintColor(context, static_cast<double>(shade) / shadeCount).rgb();
    for (const Region& cell : cells) {
        const double width = pixels.widthAt(cell.depth);
        if (const auto tint = width >= smallestCell ? tintOf(cell, width) : std::nullopt)
            raster.fill(pixels.areaOf(cell), shades[qRound(*tint * shadeCount)]);
    }
}

void paintCellsAsPixels(const PaintContext& context, const RegionsInWorld& cells)
{
    const Raster raster(context.painter);
    const CellPixels pixels(cells.root, context.view, raster.ratio());
    tintFlatCells(raster, pixels, cells.regions, context);
    std::array<QRgb, largestDepth> lineColors{};
    for (int depth = 0; depth < largestDepth; ++depth)
        lineColors[depth] = lineColor(context, depth).rgb();
    const auto fillAll = [&](std::span<const QRect> lines, int depth) {
        for (const QRect& line : lines)
            raster.fill(line, lineColors[depth]);
    };
    // Backward, so that a cell's lines lie over the ends of its children's.
    for (const Region& cell : std::views::reverse(cells.regions)) {
        if (!cell.leaf && pixels.widthAt(cell.depth) >= smallestCell)
            fillAll(pixels.crossOf(cell), cell.depth);
        if (cell.depth == 0 && pixels.widthAt(0) >= smallestCell)
            fillAll(pixels.borderOf(cell), outlineDepthOf(cells));
    }
}

/// Four pixels on and two off, as in Qt's dashes. A thicker line's are as much longer.
void blendDashes(const Raster& raster, const QRect& line, QRgb color)
{
    const int thickness = std::min(line.width(), line.height());
    const QPoint along = (line.width() > thickness ? QPoint(1, 0) : QPoint(0, 1)) * thickness;
    for (QPoint from = line.topLeft(); thickness > 0 && line.contains(from); from += 6 * along)
        raster.blend(QRect(from, QSize(thickness, thickness) + 3 * QSize(along.x(), along.y())) & line,
                     color);
}

} // namespace

void paintCells(const PaintContext& context, const RegionsInWorld& cells)
{
    const bool asPixels = !context.view.is3d() && isOnImage(context.painter);
    if (!cells.regions.empty())
        (asPixels ? paintCellsAsPixels : paintCellsAsShapes)(context, cells);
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

void paintWorldEdge(const PaintContext& context, const Bounds& world, bool hides)
{
    const auto& [painter, view, colors] = context;
    const QRect inside = view.toScreenClipped(world).toRect();
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const QRect& outside : QRegion(QRect({}, view.size().toSize())).subtracted(inside))
        painter.fillRect(outside,
                         hides ? colors.canvas : withAlpha(mixed(colors.canvas, colors.panel, 0.35), 0.8));
    painter.setPen(QPen(colors.cellLine, view.thinLine()));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(inside);
}

void Flashes::add(const TreeChanges& changes, const Bounds& root, qint64 now)
{
    // More than this would hide the scene and slow the canvas. The shallowest say the most.
    constexpr std::size_t mostFlashes = 1500;
    std::vector<std::pair<Region, bool>> cells;
    for (const auto* list : {&changes.splits, &changes.merges}) {
        for (const Region& cell : *list)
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
    m_now = now;
    std::erase_if(m_flashes, [&](const Flash& flash) { return now - flash.start >= duration; });
    return !m_flashes.empty();
}

void Flashes::paint(const PaintContext& context) const
{
    if (context.view.is3d())
        paintSliced(context);
    else if (!m_flashes.empty())
        paintFlat(context);
}

QColor Flashes::Flash::colorAt(qint64 now, const Colors& colors) const
{
    const double left = 1 - static_cast<double>(now - start) / duration;
    return withAlpha(split ? colors.split : colors.merge, left * std::abs(left));
}

void Flashes::paintFlat(const PaintContext& context) const
{
    const Raster raster(context.painter);
    for (const Flash& flash : m_flashes) {
        const CellPixels pixels(flash.root, context.view, raster.ratio());
        if (pixels.widthAt(flash.cell.depth) < smallestCell)
            continue;
        const QRgb color = qPremultiply(flash.colorAt(m_now, context.colors).rgba());
        for (const QRect& line : pixels.crossOf(flash.cell)) {
            if (flash.split)
                raster.blend(line, color);
            else
                blendDashes(raster, line, color);
        }
    }
}

void Flashes::paintSliced(const PaintContext& context) const
{
    const auto& [painter, view, colors] = context;
    painter.setRenderHint(QPainter::Antialiasing);
    QList<QLineF> lines;
    for (const Flash& flash : m_flashes) {
        const auto section = sectionOf(flash.cell, {.root = flash.root, .world = flash.root}, view);
        if (!section)
            continue;
        painter.setPen(
            QPen(flash.colorAt(m_now, colors), view.thinLine(), flash.split ? Qt::SolidLine : Qt::DashLine));
        lines.clear();
        addCross(lines, view, *section, *section);
        painter.drawLines(lines);
    }
}

} // namespace gridtune::ui
