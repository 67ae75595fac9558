#include "ui/canvas/findings_painter.hpp"

#include "ui/canvas/body_painter.hpp"
#include "ui/canvas/query_painter.hpp"
#include "ui/canvas/room_painter.hpp"
#include "ui/canvas/tag.hpp"
#include "ui/theme/text.hpp"

#include <QCoreApplication>

namespace gridtune::ui {
namespace {

constexpr std::size_t mostCells = 2000;
constexpr std::size_t mostOutlines = 500;
constexpr std::size_t mostLinks = 60;

/// More would hide the scene and slow the canvas, and marking only some would mislead.
std::span<const std::uint32_t> unlessOver(std::size_t most, const std::vector<std::uint32_t>& items)
{
    return std::span(items).first(items.size() <= most ? items.size() : 0);
}

class FindingsPainter {
    Q_DECLARE_TR_FUNCTIONS(FindingsPainter)

public:
    FindingsPainter(const PaintContext& context, const Findings& findings)
        : m_context(context),
          m_painter(context.painter),
          m_colors(context.colors),
          m_flat(context.view.flattened()),
          m_shown(*findings.shown),
          m_cells(*findings.answer.cells),
          m_traits(findings.answer.traits)
    {
        m_painter.setRenderHint(QPainter::Antialiasing);
    }

    void operator()(std::monostate /*nothing*/) const {}

    void operator()(const CellReport& report) const
    {
        light(report.cell, 2);
        paintGrown(report.cell);
        outline(report.counted, QPen(m_colors.lit, 1.5));
        outline(report.tooLarge, QPen(m_colors.lit, 1.5, Qt::DashLine));
        outline(report.dropped, QPen(m_colors.bad, 2));
    }

    void operator()(const BodyReport& report) const
    {
        for (const CellIndex cell : unlessOver(mostCells, report.holding))
            lightUnlessAlone(cell, 2);
        paintGrown(report.holding);
        paintSearch(report.search, report.holding);
        outline(report.search.hits, QPen(m_colors.good, 2.5));
        if (m_shown.result.frame.bodies[report.body].queries() && m_traits.queryGrowth != Point())
            paintArea(boundsOf(m_shown.result.frame.bodies[report.body]));
        if (report.search.candidates.size() <= mostLinks && isDivided()) {
            for (const BodyIndex other : report.search.candidates)
                link(centerOfBody(report.body), other);
        }
        if (const Body& body = m_shown.result.frame.bodies[report.body]; body.isSwept())
            paintFarBox(boundsOf(body), QPen(m_colors.text, 1));
        markSubject(report.body);
        name({report.body});
    }

    void operator()(const PairReport& report) const
    {
        for (const CellIndex cell : unlessOver(mostCells, report.shared))
            lightUnlessAlone(cell, 1);
        for (const Bounds& box : report.boxes)
            paintBox(box, QPen(m_colors.text, 1));
        paintGrown(report.shared);
        name({report.bodies[0], report.bodies[1]},
             m_context.view.is3d() ? std::vector<QRectF>() : paintShadows(report));
    }

    void operator()(const QueryReport& report) const
    {
        shadeEmptyPlaces(report);
        paintSearch(report.search, {});
        for (const Bounds& box : report.earlierBoxes)
            paintFarBox(box, QPen(m_colors.quietText, 1, Qt::DotLine));
        paintOwnQuery(report, report.results);
    }

    void paintStep(const Trace& trace, std::size_t number, const Report& report) const
    {
        const TraceStep& step = trace.steps[number];
        if (step.isInCell() && !m_traits.isList())
            light(step.cell, 2);
        if (step.children != 0) {
            for (const CellIndex child : m_cells.children(m_cells.pathTo(step.cell).back(), step.children))
                paintBox(boundsOf(m_cells[child], m_shown.result.root), QPen(m_colors.lit, 2, Qt::DashLine));
        }
        std::vector<BodyIndex> named;
        if (const auto* query = std::get_if<QueryReport>(&report)) {
            paintQueryStep(*query, trace, number);
        } else {
            markSubject(*trace.body);
            named.push_back(*trace.body);
            if (trace.operation == TracedOperation::Query && m_traits.queryGrowth != Point())
                paintArea(boundsOf(m_shown.result.frame.bodies[*trace.body]));
            if (step.other)
                link(centerOfBody(*trace.body), *step.other);
        }
        if (step.other) {
            outline({*step.other}, QPen(step.decision == Decision::Hit ? m_colors.good : m_colors.lit, 2));
            named.push_back(*step.other);
        }
        name(named);
    }

private:
    bool isDivided() const { return m_traits.isHash() || !m_cells[0].leaf; }
    const Geometry& shapeOf(BodyIndex body) const { return m_shown.result.frame.bodies[body].geometry; }
    Point centerOfBody(BodyIndex body) const { return centerOf(boundsOf(shapeOf(body))); }

    QPainterPath silhouetteOf(const Geometry& shape) const
    {
        return pathOf(m_context.view.projection().flat(shape), m_flat);
    }

    void paintBox(const Bounds& box, const QPen& pen) const
    {
        if (!m_context.view.is3d()) {
            m_painter.strokePath(silhouetteOf(box), pen);
            return;
        }
        QList<QLineF> edges;
        addEdges(edges, box, m_context.view);
        m_painter.setPen(pen);
        m_painter.drawLines(edges);
    }

    void light(const Region& cell, double weight) const
    {
        const Bounds box = boundsOf(cell, m_shown.result.root);
        if (!m_context.view.shows(box))
            return;
        m_painter.fillPath(silhouetteOf(box),
                           withAlpha(m_colors.lit, (m_context.view.is3d() ? 0.03 : 0.06) * weight));
        // In 3D many edges lie over each other.
        paintBox(box, QPen(withAlpha(m_colors.lit, 0.45 * weight), m_context.view.is3d() ? 1 : weight));
    }

    /// It says nothing that an object is in the only cell.
    void lightUnlessAlone(CellIndex cell, double weight) const
    {
        if (isDivided())
            light(m_cells[cell], weight);
    }

    /// One that is too small for its border to show gets a ring.
    void outline(const std::vector<BodyIndex>& bodies, const QPen& pen) const
    {
        constexpr double ring = 6;
        m_painter.setPen(pen);
        m_painter.setBrush(Qt::NoBrush);
        for (const BodyIndex body : unlessOver(mostOutlines, bodies)) {
            if (longestSideOf(boundsOf(shapeOf(body))) * m_flat.scale() < ring)
                m_painter.drawEllipse(m_context.view.toScreen(centerOfBody(body)), ring, ring);
            else
                m_painter.drawPath(silhouetteOf(shapeOf(body)));
        }
    }

    void link(Point from, BodyIndex to) const
    {
        m_painter.setPen(QPen(withAlpha(m_colors.lit, 0.7), 1));
        m_painter.drawLine(m_context.view.toScreen(from), m_context.view.toScreen(centerOfBody(to)));
    }

    QRectF boxOf(BodyIndex body) const { return m_context.view.toScreenClipped(boundsOf(shapeOf(body))); }

    /// The names cover none of these bodies, no other name, and nothing that is `taken`.
    void name(const std::vector<BodyIndex>& bodies, std::vector<QRectF> taken = {}) const
    {
        for (const BodyIndex body : bodies)
            taken.push_back(boxOf(body));
        for (const BodyIndex body : bodies) {
            const QString text = toText(nameOf(*m_shown.scene, m_shown.result.frame.bodies[body]));
            const QPointF foot = freeFoot(m_context, boxOf(body), text, taken);
            paintTag(m_context, foot, text, m_colors.text);
            taken.push_back(tagBox(m_context, foot, text));
        }
    }

    /// Filled, since an outline alone would pass for a hit.
    void markSubject(BodyIndex body) const
    {
        if (!isLine(shapeOf(body)))
            m_painter.fillPath(silhouetteOf(shapeOf(body)), withAlpha(m_colors.lit, 0.6));
        outline({body}, QPen(m_colors.lit, 2.5));
    }

    /// The larger bounds that a loose tree goes by.
    void paintGrown(const Region& cell) const
    {
        const Bounds box = boundsOf(cell, m_shown.result.root);
        if (m_traits.cellGrowth > 0 && cell.depth > 0)
            paintBox(centered(centerOf(box), sizeOf(box) * (1 + 2 * m_traits.cellGrowth)),
                     QPen(m_colors.lit, 1, Qt::DashLine));
    }

    void paintGrown(const std::vector<CellIndex>& cells) const
    {
        for (const CellIndex cell : unlessOver(mostCells, cells))
            paintGrown(m_cells[cell]);
    }

    /// The box that picks the cells to visit.
    void paintArea(const Bounds& box) const
    {
        paintFarBox({box.min - m_traits.queryGrowth, box.max + m_traits.queryGrowth},
                    QPen(m_colors.lit, 1, Qt::DashLine));
    }

    /// A box that is far larger than the world says nothing, and its dashes would take long to draw.
    bool isNearWorldSize(const Bounds& box) const
    {
        return longestSideOf(box) <= 8 * longestSideOf(m_shown.result.frame.world);
    }

    void paintFarBox(const Bounds& box, const QPen& pen) const
    {
        if (isNearWorldSize(box))
            paintBox(box, pen);
    }

    /// A hash visits a whole block of cells, of which it has only the occupied ones.
    void shadeEmptyPlaces(const QueryReport& report) const
    {
        if (report.search.emptyVisited == 0)
            return;
        const CellBlock block =
            cellsTouching(report.area.box, m_traits.cellSize, m_shown.result.frame.dimensions());
        const Bounds& root = m_shown.result.root;
        const Bounds box = united(boundsOf(Region{block.min}, root), boundsOf(Region{block.max}, root));
        if (isNearWorldSize(box))
            m_painter.fillPath(silhouetteOf(box), withAlpha(m_colors.lit, 0.05));
    }

    void paintSearch(const Search& search, const std::vector<CellIndex>& litAlready) const
    {
        for (const CellIndex cell : unlessOver(mostCells, search.visited)) {
            if (m_cells[cell].leaf && !std::ranges::binary_search(litAlready, cell))
                lightUnlessAlone(cell, 1);
        }
        outline(search.candidates, QPen(m_colors.lit, 1.5));
        outline(search.missed, QPen(m_colors.bad, 2.5, Qt::DotLine));
    }

    void paintOwnQuery(const QueryReport& report, std::span<const QueryHit> results) const
    {
        const bool isOwnBox = queryKindOf(report.query) == QueryKind::Box && m_traits.queryGrowth == Point();
        if (isDivided() && !report.followsShape && !isOwnBox)
            paintArea(report.area.box);
        const std::span marked = results.first(results.size() <= mostOutlines ? results.size() : 0);
        paintQuery(m_context, m_shown.result.frame, report.query, marked, m_colors.text);
        for (const QueryHit& hit : marked)
            outline({hit.body}, QPen(m_colors.good, 3));
    }

    void paintQueryStep(const QueryReport& report, const Trace& trace, std::size_t number) const
    {
        if (trace.steps[number].decision == Decision::Widen)
            paintFarBox(report.earlierBoxes[number - 1], QPen(m_colors.lit, 2));
        paintOwnQuery(report, trace.resultsAt(number));
    }

    /// Each box's stretch along x, under the two, and along y, at their right. Green if they overlap. Gives
    /// the places that it has covered.
    std::vector<QRectF> paintShadows(const PairReport& report) const
    {
        std::vector<QRectF> covered;
        const std::array boxes{m_flat.toScreenClipped(report.boxes[0]),
                               m_flat.toScreenClipped(report.boxes[1])};
        const QPointF corner(std::max(boxes[0].right(), boxes[1].right()),
                             std::max(boxes[0].bottom(), boxes[1].bottom()));
        for (int axis = 0; axis < 2; ++axis) {
            const QColor color = report.overlapsAlong(axis) ? m_colors.good : m_colors.bad;
            double offset = 12;
            for (const QRectF& box : boxes) {
                const QPointF at = corner + QPointF(offset, offset);
                const QLineF edge(axis == 0 ? box.bottomLeft() : box.topRight(), box.bottomRight());
                const QLineF shadow = edge.translated(axis == 0 ? QPointF(0, at.y() - box.bottom())
                                                                : QPointF(at.x() - box.right(), 0));
                m_painter.setPen(QPen(withAlpha(m_colors.quietText, 0.7), 1, Qt::DotLine));
                m_painter.drawLines({QLineF(edge.p1(), shadow.p1()), QLineF(edge.p2(), shadow.p2())});
                m_painter.setPen(QPen(color, 4, Qt::SolidLine, Qt::RoundCap));
                m_painter.drawLine(shadow);
                covered.push_back(QRectF(shadow.p1(), shadow.p2()).adjusted(-3, -3, 3, 3));
                offset += 7;
            }
            const QString text =
                (report.overlapsAlong(axis) ? tr("%1 overlaps") : tr("%1 apart")).arg(axisNames[axis]);
            const QPointF middle = (boxes[0].center() + boxes[1].center()) / 2;
            const QSizeF size = tagSize(m_context, text);
            const QPointF foot =
                axis == 0 ? QPointF(middle.x(), corner.y() + offset + size.height())
                          : QPointF(corner.x() + offset + size.width() / 2, middle.y() + size.height() / 2);
            paintTag(m_context, foot, text, color);
            covered.push_back(tagBox(m_context, foot, text));
        }
        return covered;
    }

    const PaintContext& m_context;
    QPainter& m_painter;
    const Colors& m_colors;
    ViewTransform m_flat;
    const ShownFrame& m_shown;
    const CellTree& m_cells;
    const StructureTraits& m_traits;
};

} // namespace

void paintFindings(const PaintContext& context, const Findings& findings, std::optional<std::size_t> step)
{
    const FindingsPainter painter(context, findings);
    if (const Trace* trace = findings.trace(); trace && step)
        painter.paintStep(*trace, *step, findings.answer.report);
    else
        std::visit(painter, findings.answer.report);
}

} // namespace gridtune::ui
