#include "core/targets/grid_driver.hpp"

#include "core/base/abandonable.hpp"
#include "core/base/limits.hpp"
#include "core/base/stopwatch.hpp"
#include "core/grid/src/entry.hpp"
#include "core/grid/src/query_tests.hpp"
#include "core/targets/frame_limits.hpp"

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

/// Until a call fails.
template <class Call>
Status forEachSlot(std::span<const Id> slots, const Call& call)
{
    for (const Id slot : slots) {
        if (const Status status = call(slot); status != Status::Ok)
            return status;
    }
    return Status::Ok;
}

template <int Dim, class Scalar>
class TypedDriver final : public GridDriver {
public:
    Result<> update(const GridFrame& frame, Setting setting) override
    {
        m_milliseconds = 0;
        if (const auto settings = settingsFor(frame, setting); settings != m_grid.settings()) {
            if (const Status status = m_grid.setSettings(settings); status != Status::Ok)
                return resultOf(status);
        }
        // A game knows what has come and gone, so that is not timed.
        const auto& boxes = std::get<GridBoxes<Dim, Scalar>>(frame.boxes);
        const bool hasChanged = takeObjects(frame, boxes.stored);
        m_queries = boxes.queries;
        // A frame in which nothing moves would take no search at all, and its time would say nothing of the
        // setting. Taking the settings again makes the grid forget its pairs.
        if (const Status status = hasChanged ? Status::Ok : m_grid.setSettings(m_grid.settings());
            status != Status::Ok)
            return resultOf(status);
        return resultOf(timed(m_milliseconds, [&] { return edit(); }));
    }

    Broadphase describeTree() const override
    {
        const Counts counts = m_grid.counts();
        const Bounds world = widened(m_grid.settings().world);
        Broadphase result{.root = {world.min, world.min + diagonal(longestSideOf(world), Dim)},
                          .tests = counts.tests,
                          .tooLarge = counts.tooLarge};
        for (Layer layer = 0; layer < m_queries.size(); ++layer) {
            if (!m_queries[layer].empty())
                result.tests += detail::QueryTests<Dim, Scalar>::count(m_grid, m_queries[layer], layer);
        }
        result.cells.reserve(counts.cells);
        m_grid.forEachCell([&](const Cell<Dim>& cell) {
            Region& listed =
                result.cells.emplace_back(Region{.depth = static_cast<std::uint8_t>(cell.depth),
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
    static Settings<Dim, Scalar> settingsFor(const GridFrame& frame, Setting setting)
    {
        return {.world = GridType<Dim, Scalar>::boxOf(frame.world),
                .maxDepth = setting.maxDepth,
                .cellLimit = setting.cellLimit,
                .layers = frame.layers,
                .maxIds = detail::largestMaxIds,
                .maxPairs = limits::pairs,
                .maxCells = limits::cells,
                .maxEntries = limits::entries};
    }

    /// False if they are just as in the frame before.
    bool takeObjects(const GridFrame& frame, std::span<const Box<Dim, Scalar>> boxes)
    {
        bool moved = false;
        const std::vector<Layer> before =
            std::exchange(m_layerOfSlot, std::vector(frame.slotCount, anyLayer));
        m_boxes.resize(frame.slotCount);
        m_staying.clear();
        m_arriving.clear();
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            const auto [slot, layer] = frame.stored[index];
            m_layerOfSlot[slot] = layer;
            moved |= std::exchange(m_boxes[slot], boxes[index]) != boxes[index];
            (slot < before.size() && before[slot] == layer ? m_staying : m_arriving).push_back(slot);
        }
        m_gone.clear();
        for (Id slot = 0; slot < before.size(); ++slot) {
            if (before[slot] != anyLayer && (slot >= frame.slotCount || m_layerOfSlot[slot] != before[slot]))
                m_gone.push_back(slot);
        }
        return moved || !m_arriving.empty() || !m_gone.empty();
    }

    Status edit()
    {
        Status status = forEachSlot(m_gone, [&](Id slot) { return m_grid.remove(slot); });
        if (status == Status::Ok)
            status = moveStaying();
        if (status == Status::Ok)
            status = forEachSlot(
                m_arriving, [&](Id slot) { return m_grid.insert(slot, m_boxes[slot], m_layerOfSlot[slot]); });
        return status == Status::Ok ? m_grid.update() : status;
    }

    /// One call is quicker, unless it has to pass over many slots that are not in use, as a recording's may
    /// be.
    Status moveStaying()
    {
        if (2 * m_staying.size() >= m_boxes.size())
            return m_grid.moveAll(m_boxes);
        return forEachSlot(m_staying, [&](Id slot) { return m_grid.move(slot, m_boxes[slot]); });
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
    std::vector<Layer> m_layerOfSlot;      ///< `anyLayer` for a slot that is not in use.
    std::vector<Box<Dim, Scalar>> m_boxes; ///< By slot.
    std::vector<Id> m_gone;                ///< With those that have changed their layer, which also arrive.
    std::vector<Id> m_staying;
    std::vector<Id> m_arriving;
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

Result<> findUnlessStopped(std::unique_ptr<GridDriver>& driver, double tests, const std::stop_token& stop)
{
    if (tests <= slowSearchTests || !stop.stop_possible())
        return driver->find();
    struct Search {
        std::unique_ptr<GridDriver> driver;
        Result<> outcome{};
    };
    const auto search = std::make_shared<Search>(Search{std::move(driver)});
    if (!runUnlessAbandoned([search] { search->outcome = search->driver->find(); }, stop))
        return cancelled();
    driver = std::move(search->driver);
    return search->outcome;
}

} // namespace gridtune
