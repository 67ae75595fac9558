#include "ui/canvas/query_painter.hpp"

#include "ui/canvas/query_lines.hpp"

#include <cmath>
#include <map>

namespace gridtune::ui {
namespace {

// More would hide the scene and slow the canvas. Zooming in shows those that are passed over.
constexpr double mostQueries = 300;
constexpr double mostQueryPixels = 60'000; ///< Of all their lines together.
constexpr std::size_t mostResultMarks = 500;
constexpr std::size_t mostResultsLookedAt = 100'000;

/// In pixels: how near to a line a click must be.
constexpr double clickReach = 6;

/// The queries in view that have one layer and one form.
struct QueryGroup {
    std::vector<std::size_t> indices;
    double pixels = 0; ///< About how long their lines are.
};

/// Each group has an equal share, so that a game's one camera still shows among its thousands of rays.
std::vector<std::size_t> queriesDrawn(const Frame& frame, const ViewTransform& view, const Sight& sight)
{
    std::map<std::pair<Layer, std::size_t>, QueryGroup> groups;
    for (std::size_t index = 0; index < frame.queries.size(); ++index) {
        const Query& query = frame.queries[index];
        const Bounds reach = reachOf(query);
        if (!showsQuery(sight, query) || !view.shows(reach, clickReach))
            continue;
        QueryGroup& group = groups[{query.layer, query.form.index()}];
        const QSizeF size = view.toScreenClipped(reach).size();
        group.indices.push_back(index);
        group.pixels +=
            (size.width() + size.height()) * (std::holds_alternative<RayQuery>(query.form) ? 1 : 2);
    }
    std::vector<std::size_t> drawn;
    for (const auto& [key, group] : groups) {
        const double excess =
            std::max(static_cast<double>(group.indices.size()) / mostQueries, group.pixels / mostQueryPixels);
        const auto stride = static_cast<std::size_t>(std::ceil(excess * static_cast<double>(groups.size())));
        for (std::size_t i = 0; i < group.indices.size(); i += stride)
            drawn.push_back(group.indices[i]);
    }
    return drawn;
}

Point nearestOnSegment(Point point, Point from, Point to)
{
    const Point along = to - from;
    const double squared = dot(along, along);
    return from + along * (squared > 0 ? std::clamp(dot(point - from, along) / squared, 0.0, 1.0) : 0.0);
}

/// Where a line from `point` should meet the shape. A wall's middle may be far from its nearest part.
Point linkEndOn(const Geometry& shape, Point point)
{
    if (const auto* ball = std::get_if<Ball>(&shape)) {
        const double apart = lengthOf(point - ball->center);
        return apart > ball->radius ? ball->center + (point - ball->center) * (ball->radius / apart) : point;
    }
    const auto* figure = std::get_if<Figure>(&shape);
    if (!figure)
        return cutTo(std::get<Bounds>(shape), {point, point}).min;
    const std::vector<Point>& corners = figure->outline->points;
    Point nearest = figure->at + corners.front();
    for (std::size_t i = figure->outline->filled ? 0 : 1; i < corners.size(); ++i) {
        const Point before = corners[(i + corners.size() - 1) % corners.size()];
        const Point candidate = nearestOnSegment(point, figure->at + before, figure->at + corners[i]);
        if (lengthOf(candidate - point) < lengthOf(nearest - point))
            nearest = candidate;
    }
    return nearest;
}

double pixelsBetween(QPointF pixel, const QPainterPath& path)
{
    const auto lifted = [](QPointF at) { return Point{at.x(), at.y()}; };
    double least = HUGE_VAL;
    for (const QPolygonF& chain : path.toSubpathPolygons()) {
        for (qsizetype i = 1; i < chain.size(); ++i) {
            const Point nearest = nearestOnSegment(lifted(pixel), lifted(chain[i - 1]), lifted(chain[i]));
            least = std::min(least, lengthOf(nearest - lifted(pixel)));
        }
    }
    return least;
}

class QueryPainter {
public:
    QueryPainter(const PaintContext& context, const Frame& frame, const QColor& color, double width)
        : m_context(context),
          m_frame(frame),
          m_dashed(color, width, Qt::DashLine, Qt::FlatCap),
          m_solid(color, width, Qt::SolidLine, Qt::FlatCap),
          m_thin(color, 1)
    {
        m_dashed.setDashPattern({4, 3});
        context.painter.setRenderHint(QPainter::Antialiasing);
    }

    void paintForm(const Query& query, std::span<const QueryHit> hits) const
    {
        const auto& [painter, view, colors] = m_context;
        if (const auto origin = originOf(query))
            paintDot(*origin);
        const auto* ray = std::get_if<RayQuery>(&query.form);
        if (!ray || !ray->stopsAtFirst || hits.empty()) {
            painter.strokePath(outlineOf(query, view), m_dashed);
            return;
        }
        const auto [from, to] = ray->ray;
        const double length = lengthOf(to - from);
        const Point hit = length > 0 ? from + (to - from) * (hits.front().distance / length) : from;
        painter.strokePath(lineBetween(from, hit, view), m_solid);
        paintDot(hit);
        QPen faint = m_dashed;
        faint.setColor(withAlpha(faint.color(), faint.color().alphaF() / 2));
        painter.strokePath(lineBetween(hit, to, view), faint);
    }

    void paintResults(const Query& query, std::span<const QueryHit> hits) const
    {
        const auto& [painter, view, colors] = m_context;
        const auto* nearest = std::get_if<NearestQuery>(&query.form);
        for (const QueryHit& hit : hits) {
            const Geometry& shape = m_frame.bodies[hit.body].geometry;
            if (nearest && hit.distance > 0)
                painter.strokePath(lineBetween(nearest->at, linkEndOn(shape, nearest->at), view), m_thin);
            painter.strokePath(ringAround(shape, view), m_solid);
        }
    }

private:
    void paintDot(Point at) const
    {
        const auto& [painter, view, colors] = m_context;
        if (!view.shows({at, at}, clickReach))
            return;
        const double radius = 1 + m_solid.widthF();
        painter.setPen(Qt::NoPen);
        painter.setBrush(m_solid.color());
        painter.drawEllipse(view.toScreen(at), radius, radius);
    }

    const PaintContext& m_context;
    const Frame& m_frame;
    QPen m_dashed;
    QPen m_solid;
    QPen m_thin;
};

std::vector<QueryHit> hitsInSight(const Frame& frame, std::span<const QueryHit> hits,
                                  const ViewTransform& view, const Sight& sight)
{
    std::vector<QueryHit> seen;
    std::ranges::copy_if(hits, std::back_inserter(seen), [&](const QueryHit& hit) {
        const Body& body = frame.bodies[hit.body];
        return sight.shows(body.layer) && view.shows(boundsOf(body.geometry), clickReach);
    });
    return seen;
}

} // namespace

void paintQueries(const PaintContext& context, const Frame& frame, const QueryResults& results,
                  const Sight& sight)
{
    // A frame that is over a limit has queries, but no results.
    const auto hitsOf = [&](std::size_t index) {
        return index < results.queryCount() ? results.of(index) : std::span<const QueryHit>();
    };
    std::vector<std::size_t> drawn = queriesDrawn(frame, context.view, sight);
    // They get thinner and fainter as they get more.
    constexpr double few = 20;
    const double share = std::min(1.0, few / static_cast<double>(drawn.size() + 1));
    const QueryPainter painter(context, frame, withAlpha(context.colors.good, 0.45 + 0.55 * std::sqrt(share)),
                               share == 1 ? 1.5 : 1);
    for (const std::size_t index : drawn)
        painter.paintForm(frame.queries[index], hitsOf(index));

    // A query has all of its results marked or none, since a sample of them would look like a fault.
    std::ranges::stable_sort(drawn, {}, [&](std::size_t index) { return hitsOf(index).size(); });
    std::size_t lookedAt = 0;
    std::size_t marked = 0;
    for (const std::size_t index : drawn) {
        lookedAt += hitsOf(index).size();
        if (lookedAt > mostResultsLookedAt)
            return;
        const std::vector<QueryHit> seen = hitsInSight(frame, hitsOf(index), context.view, sight);
        if (marked + seen.size() > mostResultMarks)
            continue;
        marked += seen.size();
        painter.paintResults(frame.queries[index], seen);
    }
}

void paintQuery(const PaintContext& context, const Frame& frame, const Query& query,
                std::span<const QueryHit> hits, const QColor& color)
{
    const QueryPainter painter(context, frame, color, 2);
    painter.paintForm(query, hits);
    if (const std::vector<QueryHit> seen = hitsInSight(frame, hits, context.view, {});
        seen.size() <= mostResultMarks)
        painter.paintResults(query, seen);
}

std::optional<std::size_t> queryAt(const Frame& frame, const ViewTransform& view, QPointF pixel,
                                   const Sight& sight)
{
    std::optional<std::size_t> nearest;
    double least = clickReach;
    for (const std::size_t index : queriesDrawn(frame, view, sight)) {
        const Query& query = frame.queries[index];
        double pixels = pixelsBetween(pixel, outlineOf(query, view));
        if (const auto origin = originOf(query))
            pixels = std::min(pixels, QLineF(pixel, view.toScreen(*origin)).length());
        if (pixels < least) {
            least = pixels;
            nearest = index;
        }
    }
    return nearest;
}

} // namespace gridtune::ui
