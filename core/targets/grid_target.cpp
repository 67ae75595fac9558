#include "core/targets/grid_target.hpp"

#include "core/scene/limits.hpp"

#include <fmt/core.h>
#include <gridtune/grid.hpp>

#include <chrono>
#include <cmath>
#include <limits>

namespace gridtune {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

/// Outward, so that no overlap is lost.
Box2 toFloat(const Bounds& bounds)
{
    Box2 box;
    for (int axis = 0; axis < dimensions; ++axis) {
        const auto min = static_cast<float>(bounds.min[axis]);
        const auto max = static_cast<float>(bounds.max[axis]);
        box.min[axis] = min > bounds.min[axis] ? std::nextafter(min, -infinity) : min;
        box.max[axis] = max < bounds.max[axis] ? std::nextafter(max, infinity) : max;
    }
    return box;
}

Bounds widened(const Box2& box)
{
    return {{box.min.x, box.min.y}, {box.max.x, box.max.y}};
}

Bounds rootOf(const Box2& world)
{
    const Bounds wide = widened(world);
    const double side = std::max(sizeOf(wide).x, sizeOf(wide).y);
    return {wide.min, wide.min + Point{side, side}};
}

/// Whether rounding makes the box more than a tenth wider. A point is taken as a 400th of the world.
bool isBlurred(const Bounds& exact, const Box2& box, const Bounds& world)
{
    const auto widthOf = [](const Bounds& bounds) { return sizeOf(bounds).x + sizeOf(bounds).y; };
    const double width = widthOf(exact);
    const double growth = widthOf(widened(box)) - width;
    return growth > (width > 0 ? width : widthOf(world) / 400) / 10;
}

tl::unexpected<Error> overLimit(std::uint64_t limit, std::string_view what, std::string_view advice)
{
    return fail(fmt::format("over the limit of {} {} in one frame; {}", withCommas(limit), what, advice));
}

tl::unexpected<Error> refusal(Status status)
{
    constexpr std::string_view coarser = "lower the max depth or raise the cell limit";
    if (status == Status::TooManyCells)
        return overLimit(limits::cells, "cells", coarser);
    if (status == Status::TooManyEntries)
        return overLimit(limits::entries, "entries", coarser);
    if (status == Status::TooManyPairs)
        return overLimit(limits::pairs, "pairs", "too many objects overlap");
    return fail(describe(status));
}

/// Adds the time that `work` takes to `milliseconds`.
template <class Work>
Status timed(double& milliseconds, const Work& work)
{
    const auto start = std::chrono::steady_clock::now();
    const Status status = work();
    milliseconds +=
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    return status;
}

class GridTarget final : public Target {
public:
    Result<Broadphase> run(const Frame& frame, std::span<const Bounds> boxes, Setting setting) override
    {
        Broadphase result;
        sort(frame, boxes, result);
        const Grid2::Settings settings{.world = toFloat(frame.world),
                                       .maxDepth = setting.maxDepth,
                                       .cellLimit = setting.cellLimit,
                                       .layers = frame.layers.matrix(),
                                       .maxIds = Id{1} << 29,
                                       .maxPairs = limits::pairs,
                                       .maxCells = limits::cells,
                                       .maxEntries = limits::entries};
        result.root = rootOf(settings.world);

        Status status = m_grid.setSettings(settings);
        if (status == Status::Ok)
            status = timed(result.milliseconds, [&] { return updateGrid(); });
        if (status != Status::Ok)
            return refusal(status);

        describeTree(result);
        if (result.tests > limits::tests)
            return overLimit(limits::tests, "tests", "too many pairs share a cell");
        status = findCandidates(result);
        if (status != Status::Ok)
            return refusal(status);
        return result;
    }

private:
    struct Stored {
        Id slot;
        Layer layer;
        Box2 box;
    };

    struct Batch {
        std::vector<Box2> boxes;
        std::vector<std::uint32_t> bodies;
    };

    static constexpr std::uint32_t noBody = ~std::uint32_t{0};

    /// Sorts the bodies into those to store and those that query, and notes which have gone.
    void sort(const Frame& frame, std::span<const Bounds> boxes, Broadphase& result)
    {
        const std::vector<Stored> before = std::exchange(m_stored, {});
        for (const Stored& stored : before)
            m_bodyOfSlot[stored.slot] = noBody;
        m_queries.assign(frame.layers.count(), {});

        std::size_t blurred = 0;
        for (std::uint32_t index = 0; index < frame.bodies.size(); ++index) {
            const Body& body = frame.bodies[index];
            const Box2 box = toFloat(boxes[index]);
            blurred += static_cast<std::size_t>(isBlurred(boxes[index], box, frame.world));
            if (frame.layers.isQuery(body.layer)) {
                m_queries[body.layer].boxes.push_back(box);
                m_queries[body.layer].bodies.push_back(index);
                continue;
            }
            if (body.slot >= m_bodyOfSlot.size())
                m_bodyOfSlot.resize(body.slot + 1, noBody);
            m_bodyOfSlot[body.slot] = index;
            m_stored.push_back({body.slot, body.layer, box});
        }

        for (const Stored& stored : before) {
            const std::uint32_t body = m_bodyOfSlot[stored.slot];
            if (m_grid.contains(stored.slot) && (body == noBody || frame.bodies[body].layer != stored.layer))
                m_gone.push_back(stored.slot);
        }
        if (blurred > 0)
            result.warnings.emplace_back(
                "float is too coarse for some objects this far from the origin: the grid "
                "widens their boxes, which adds tests but loses no collision");
    }

    Status updateGrid()
    {
        for (const Id slot : std::exchange(m_gone, {})) {
            if (const Status status = m_grid.remove(slot); status != Status::Ok)
                return status;
        }
        for (const auto& [slot, layer, box] : m_stored) {
            const Status status =
                m_grid.contains(slot) ? m_grid.move(slot, box) : m_grid.insert(slot, box, layer);
            if (status != Status::Ok)
                return status;
        }
        return m_grid.update();
    }

    void describeTree(Broadphase& result) const
    {
        const Counts counts = m_grid.counts();
        result.tests = counts.tests;
        result.oversized = counts.oversized;
        for (Layer layer = 0; layer < m_queries.size(); ++layer) {
            if (!m_queries[layer].boxes.empty())
                result.tests += m_grid.countTests(m_queries[layer].boxes, layer);
        }
        result.cells.reserve(counts.cells);
        m_grid.forEachCell([&](const Grid2::Cell& cell) {
            result.cells.push_back(
                {{static_cast<std::uint16_t>(cell.index.x), static_cast<std::uint16_t>(cell.index.y)},
                 static_cast<std::uint8_t>(cell.depth),
                 cell.leaf,
                 static_cast<std::uint32_t>(cell.objects),
                 static_cast<std::uint32_t>(cell.count)});
        });
    }

    Status findCandidates(Broadphase& result)
    {
        Status status = timed(result.milliseconds, [&] { return m_grid.findPairs(m_pairs); });
        if (status != Status::Ok)
            return status;
        result.candidates.reserve(m_pairs.size());
        for (const Pair& pair : m_pairs)
            result.candidates.push_back(BodyPair::of(m_bodyOfSlot[pair.a], m_bodyOfSlot[pair.b]));

        for (Layer layer = 0; layer < m_queries.size(); ++layer) {
            const Batch& batch = m_queries[layer];
            status = timed(result.milliseconds, [&] { return m_grid.queryAll(batch.boxes, m_hits, layer); });
            if (status != Status::Ok)
                return status;
            if (result.candidates.size() + m_hits.size() > limits::pairs)
                return Status::TooManyPairs;
            for (const Hit& hit : m_hits)
                result.candidates.push_back(BodyPair::of(batch.bodies[hit.query], m_bodyOfSlot[hit.id]));
        }
        return Status::Ok;
    }

    Grid2 m_grid{Grid2::Settings{}};
    std::vector<Stored> m_stored;
    std::vector<Id> m_gone;
    std::vector<Batch> m_queries; ///< By layer.
    std::vector<std::uint32_t> m_bodyOfSlot;
    std::vector<Pair> m_pairs;
    std::vector<Hit> m_hits;
};

} // namespace

std::unique_ptr<Target> makeGridTarget()
{
    return std::make_unique<GridTarget>();
}

} // namespace gridtune
