#include "core/targets/grid_driver.hpp"

#include "core/scene/limits.hpp"
#include "core/targets/frame_limits.hpp"
#include "core/targets/stopwatch.hpp"

#include <utility>

namespace gridtune {
namespace {

Result<> resultOf(Status status)
{
    if (status == Status::Ok)
        return {};
    if (status == Status::TooManyCells)
        return tooManyCells();
    if (status == Status::TooManyEntries)
        return tooManyEntries();
    if (status == Status::TooManyPairs)
        return tooManyPairs();
    return fail(describe(status));
}

template <int Dim, class Scalar>
class TypedDriver final : public GridDriver {
public:
    Result<> update(const GridFrame& frame, Setting setting) override
    {
        m_milliseconds = 0;
        const Status status = m_grid.setSettings({.world = Type::boxOf(frame.world),
                                                  .maxDepth = setting.maxDepth,
                                                  .cellLimit = setting.cellLimit,
                                                  .layers = frame.layers,
                                                  .maxIds = Id{1} << 29,
                                                  .maxPairs = limits::pairs,
                                                  .maxCells = limits::cells,
                                                  .maxEntries = limits::entries});
        if (status != Status::Ok)
            return resultOf(status);
        // A game knows what has gone, and has its boxes in the grid's numbers, so neither is timed.
        const std::vector<Id> gone = takeGone(frame);
        takeBoxes(frame);
        return resultOf(timed(m_milliseconds, [&] { return edit(gone); }));
    }

    Broadphase describeTree() const override
    {
        const Counts counts = m_grid.counts();
        const Bounds world = widened(m_grid.settings().world);
        Broadphase result{.root = {world.min, world.min + diagonal(longestSideOf(world), Dim)},
                          .tests = counts.tests,
                          .oversized = counts.oversized};
        for (Layer layer = 0; layer < m_queries.size(); ++layer) {
            if (!m_queries[layer].empty())
                result.tests += m_grid.countTests(m_queries[layer], layer);
        }
        result.cells.reserve(counts.cells);
        m_grid.forEachCell([&](const Cell<Dim>& cell) {
            TreeCell& listed =
                result.cells.emplace_back(TreeCell{.depth = static_cast<std::uint8_t>(cell.depth),
                                                   .leaf = cell.leaf,
                                                   .objects = static_cast<std::uint32_t>(cell.objects),
                                                   .count = static_cast<std::uint32_t>(cell.count)});
            for (int axis = 0; axis < Dim; ++axis)
                listed.index[axis] = static_cast<std::uint16_t>(cell.index[axis]);
        });
        return result;
    }

    Result<> find() override
    {
        m_hits.resize(m_queries.size());
        return resultOf(timed(m_milliseconds, [&] { return search(); }));
    }

    const std::vector<Pair>& pairs() const override { return m_pairs; }
    const std::vector<Hit>& hits(Layer layer) const override { return m_hits[layer]; }
    double milliseconds() const override { return m_milliseconds; }

private:
    using Type = GridType<Dim, Scalar>;

    struct Stored {
        Id slot;
        Layer layer;
        Box<Dim, Scalar> box;
    };

    /// The objects that have left or changed their layer.
    std::vector<Id> takeGone(const GridFrame& frame)
    {
        const std::vector<Layer> before =
            std::exchange(m_layerOfSlot, std::vector(frame.slotCount, anyLayer));
        for (const GridFrame::Stored& stored : frame.stored)
            m_layerOfSlot[stored.slot] = stored.layer;
        std::vector<Id> gone;
        for (Id slot = 0; slot < before.size(); ++slot) {
            if ((slot >= frame.slotCount || m_layerOfSlot[slot] != before[slot]) && m_grid.contains(slot))
                gone.push_back(slot);
        }
        return gone;
    }

    void takeBoxes(const GridFrame& frame)
    {
        m_stored.clear();
        for (const auto& [slot, layer, box] : frame.stored)
            m_stored.push_back({slot, layer, Type::boxOf(box)});
        m_queries.resize(frame.queries.size());
        for (Layer layer = 0; layer < m_queries.size(); ++layer) {
            m_queries[layer].resize(frame.queries[layer].size());
            std::ranges::transform(frame.queries[layer], m_queries[layer].begin(), Type::boxOf);
        }
    }

    Status edit(std::span<const Id> gone)
    {
        for (const Id slot : gone) {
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

    Status search()
    {
        Status status = m_grid.findPairs(m_pairs);
        std::size_t found = m_pairs.size();
        for (Layer layer = 0; layer < m_queries.size() && status == Status::Ok; ++layer) {
            status = m_grid.queryAll(m_queries[layer], m_hits[layer], layer);
            found += m_hits[layer].size();
            if (found > limits::pairs)
                return Status::TooManyPairs;
        }
        return status;
    }

    Grid<Dim, Scalar> m_grid{Settings<Dim, Scalar>{}};
    std::vector<Layer> m_layerOfSlot; ///< `anyLayer` for a slot that is not in use.
    std::vector<Stored> m_stored;
    std::vector<std::vector<Box<Dim, Scalar>>> m_queries; ///< By layer.
    std::vector<Pair> m_pairs;
    std::vector<std::vector<Hit>> m_hits; ///< By layer.
    double m_milliseconds = 0;
};

} // namespace

std::unique_ptr<GridDriver> GridDriver::create(AnyGridType type)
{
    const auto make = []<int Dim, class Scalar>(GridType<Dim, Scalar>) -> std::unique_ptr<GridDriver> {
        return std::make_unique<TypedDriver<Dim, Scalar>>();
    };
    return std::visit(make, type);
}

Result<double> GridDriver::play(const GridFrame& frame, Setting setting)
{
    return update(frame, setting).and_then([&] { return find(); }).map([&] { return milliseconds(); });
}

} // namespace gridtune
