#include "core/replay/planned_frame.hpp"

#include "core/targets/library/grid_target.hpp"
#include "core/targets/pipeline.hpp"
#include "core/targets/search_area.hpp"

namespace gridtune {
namespace {

bool isNearest(const Query& query)
{
    return std::holds_alternative<NearestQuery>(query.form);
}

Result<QueryResults> trueResultsOf(Frame frame, const std::stop_token& stop)
{
    return Pipeline()
        .run(std::move(frame), faithfulChoice(), Volume::Aabb,
             {.stop = stop, .isTimed = false, .needsPairs = false})
        .map([](FrameResult&& result) { return std::move(result.queryResults); });
}

/// A structure knows neither layers, owners nor exact shapes. So to get a query's true hits from its own
/// nearest search, a game must ask for every stored box that is as near as the last of them. These are those
/// boxes, for each query of `nearest`. The reach allows for a structure that rounds to 32-bit floats.
Result<QueryResults> boxesWithinReach(Frame nearest, const QueryResults& hits, const std::stop_token& stop)
{
    for (Body& body : nearest.bodies) {
        const ShapeOperands box = operandsOf(body, nearest.dimensions());
        body.geometry = Bounds{{box[0], box[1], box[2]}, {box[3], box[4], box[5]}};
        body.travel = {};
    }
    for (std::size_t index = 0; index < nearest.queries.size(); ++index) {
        const Bounds box = areaOfOwnSearch(nearest.queries[index], hits.of(index), nearest.dimensions()).box;
        const Point at = std::get<NearestQuery>(nearest.queries[index].form).at;
        const double reach = sizeOf(box).x / 2;
        const double magnitude =
            reach + std::max({lengthOf(at), lengthOf(nearest.world.min), lengthOf(nearest.world.max)});
        nearest.queries[index] = {OverlapQuery{Ball{at, reach + magnitude * 0x1p-18}}};
    }
    nearest.numbers = Numbers::Float;
    return trueResultsOf(std::move(nearest), stop);
}

/// Writes the searches of a frame's queries, which it must be given in order.
class SearchWriter {
public:
    SearchWriter(PlannedFrame& planned, const OptionalCalls& calls)
        : m_planned(planned), m_calls(calls), m_plan(planned.frame), m_dimensions(planned.frame.dimensions())
    {
    }

    Result<> learnNearestAnswers(const std::stop_token& stop)
    {
        if (std::ranges::none_of(m_planned.frame.queries, isNearest))
            return {};
        Frame nearest = m_planned.frame;
        std::erase_if(nearest.queries, std::not_fn(isNearest));
        return trueResultsOf(nearest, stop)
            .and_then([&](QueryResults&& hits) {
                m_nearestHits = std::move(hits);
                return m_calls.nearest ? boxesWithinReach(std::move(nearest), m_nearestHits, stop)
                                       : QueryResults();
            })
            .map([&](QueryResults&& boxes) { m_boxesWithinReach = std::move(boxes); });
    }

    void write(const Query& query)
    {
        m_planned.searchesOfQuery.push_back(0);
        appendLayer(m_planned.queryOperations, query.layer, m_layer);
        if (const auto* overlap = std::get_if<OverlapQuery>(&query.form))
            search(Operation::QueryArea, overlap->shape);
        else if (const auto* cast = std::get_if<RayQuery>(&query.form))
            writeRay(cast->ray);
        else
            writeNearest(query, m_nearestCount++);
    }

private:
    void search(Operation operation, const Geometry& area, std::initializer_list<double> more = {})
    {
        ReplayStep& step = m_planned.queryOperations;
        append(step, operation, operandsOf(area, m_dimensions));
        step.insert(step.end(), more);
        ++m_planned.searchesOfQuery.back();
    }

    void writeRay(const Segment& ray)
    {
        const auto [from, to] = ray;
        if (m_calls.ray)
            search(Operation::Ray, spanning(from, to), {from.x, from.y, from.z, to.x, to.y, to.z});
        else
            search(Operation::QueryArea, spanning(from, to));
    }

    void writeNearest(const Query& query, std::size_t place)
    {
        if (m_calls.nearest) {
            const auto [at, count, range] = std::get<NearestQuery>(query.form);
            const std::size_t wanted = std::max<std::size_t>(count, m_boxesWithinReach.of(place).size());
            search(Operation::Nearest, areaOfOwnSearch(query, {}, m_dimensions).box,
                   {at.x, at.y, at.z, static_cast<double>(wanted), range});
            return;
        }
        const int last = m_plan.lastAttempt(query, m_nearestHits.of(place));
        for (int attempt = 0; attempt <= last; ++attempt)
            search(Operation::QueryArea, m_plan.areaOf(query, attempt).box);
    }

    PlannedFrame& m_planned;
    OptionalCalls m_calls;
    QueryPlan m_plan;
    int m_dimensions;
    std::optional<Layer> m_layer;
    // Of the nearest queries alone.
    QueryResults m_nearestHits;
    QueryResults m_boxesWithinReach;
    std::size_t m_nearestCount = 0;
};

std::vector<BodyIndex> queryingBodiesOf(const Frame& frame)
{
    std::array<bool, maxLayers> collidesWithAny{};
    for (const auto& [a, b] : frame.layers.collisions())
        collidesWithAny[a] = collidesWithAny[b] = true;
    std::vector<BodyIndex> querying;
    for (BodyIndex index = 0; index < frame.bodies.size(); ++index) {
        if (frame.bodies[index].queries() && collidesWithAny[frame.bodies[index].layer])
            querying.push_back(index);
    }
    return querying;
}

/// A search for all pairs goes through the whole structure, which does not pay if few objects query.
bool paysToFindPairs(const Frame& frame, std::span<const BodyIndex> querying)
{
    const auto isStored = [&](BodyIndex index) { return frame.bodies[index].isStored(); };
    return 3 * std::ranges::count_if(querying, isStored) >
           std::ranges::count_if(frame.bodies, &Body::isStored);
}

} // namespace

ShapeOperands operandsOf(const Geometry& shape, int dimensions)
{
    const auto [min, max] = boundsOf(shape);
    const auto* ball = std::get_if<Ball>(&shape);
    const bool isFlat = dimensions == 2;
    return {min.x, min.y, isFlat ? 0 : min.z, max.x, max.y, isFlat ? 0 : max.z, ball ? ball->radius : 0};
}

ShapeOperands operandsOf(const Body& body, int dimensions)
{
    return body.isSwept() ? operandsOf(boundsOf(body), dimensions) : operandsOf(body.geometry, dimensions);
}

Result<PlannedFrame> PlannedFrame::of(Frame frame, const OptionalCalls& calls, const std::stop_token& stop)
{
    PlannedFrame planned{std::move(frame)};
    planned.queryingBodies = queryingBodiesOf(planned.frame);
    planned.findsPairs = calls.pairs && paysToFindPairs(planned.frame, planned.queryingBodies);
    if (planned.findsPairs)
        std::erase_if(planned.queryingBodies,
                      [&](BodyIndex index) { return planned.frame.bodies[index].isStored(); });
    SearchWriter writer(planned, calls);
    if (const auto learned = writer.learnNearestAnswers(stop); !learned)
        return fail(learned.error());
    for (const Query& query : planned.frame.queries)
        writer.write(query);
    return planned;
}

} // namespace gridtune
