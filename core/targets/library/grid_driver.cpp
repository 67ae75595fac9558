#include "core/targets/library/grid_driver.hpp"

#include "core/base/abandonable.hpp"
#include "core/base/limits.hpp"
#include "core/base/stopwatch.hpp"
#include "core/targets/frame_limits.hpp"
#include "core/targets/library/grid_queries.hpp"
#include "core/targets/trees/tree_shape.hpp"

#include <utility>

namespace gridtune {
namespace {

Result<> resultOf(Status status)
{
    if (status == Status::Ok)
        return {};
    if (status == Status::TooManyCells)
        return checkSize({.cells = HUGE_VAL}, coarserTree);
    if (status == Status::TooManyEntries)
        return checkSize({.entries = HUGE_VAL}, coarserTree);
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
    Result<> update(const GridFrame& frame, const Setting& setting) override
    {
        m_milliseconds = 0;
        const auto settings = settingsFor(frame, TreeSetting::of(setting));
        // A game knows what has come and gone, so that is not timed.
        const auto& boxes = std::get<GridBoxes<Dim, Scalar>>(frame.boxes);
        const bool hasChanged = takeObjects(frame, boxes.stored);
        m_batches = boxes.batches;
        m_queries = frame.queries;
        m_findsPairs = frame.hasActive;
        constexpr double spacingsInStride = 4;
        m_stride = spacingsInStride * longestSideOf(frame.world) /
                   std::pow(static_cast<double>(frame.stored.size() + 1), 1.0 / Dim);
        // A frame in which nothing moves would take no search for pairs at all, and its time would say
        // nothing of the setting. Taking the settings again makes the grid forget its pairs.
        if (settings != m_grid.settings() || (m_findsPairs && !hasChanged)) {
            if (const Status status = m_grid.setSettings(settings); status != Status::Ok)
                return resultOf(status);
        }
        const bool updates = updatesInPlace(setting);
        return resultOf(timed(m_milliseconds, [&] { return updates ? edit() : rebuild(); }));
    }

    Result<std::optional<Broadphase>> describeAt(const Setting& setting, const Work& most) override
    {
        auto settings = m_grid.settings();
        settings.maxDepth = TreeSetting::of(setting).maxDepth;
        settings.cellLimit = TreeSetting::of(setting).cellLimit;
        settings.maxCells = static_cast<std::size_t>(std::clamp<double>(most.cells, 1, limits::cells));
        settings.maxEntries = static_cast<std::size_t>(std::clamp<double>(most.entries, 1, limits::entries));
        if (const auto taken = resultOf(m_grid.setSettings(settings)); !taken)
            return fail(taken.error());
        const Counts counts = m_grid.counts();
        if ((counts.status == Status::TooManyCells && settings.maxCells < limits::cells) ||
            (counts.status == Status::TooManyEntries && settings.maxEntries < limits::entries))
            return std::nullopt;
        return resultOf(counts.status).map([&] { return std::optional(broadphaseOf(counts)); });
    }

    Result<Broadphase> describeTree() const override
    {
        const Counts counts = m_grid.counts();
        return resultOf(counts.status).map([&] { return broadphaseOf(counts); });
    }

    std::uint64_t countQueryTests(const QueryResults& results) const override
    {
        return GridQueries<Dim, Scalar>::countTests(m_grid, m_queries, results);
    }

    std::span<const Id> gather(const SearchArea& area, Layer layer) override
    {
        return m_caller.gather(m_grid, area, layer, m_stride);
    }

    Result<> find(bool makesQueries) override
    {
        m_pairs.clear();
        m_hits.resize(m_batches.size());
        return resultOf(timed(m_milliseconds, [&] {
            const Status status = search();
            return status == Status::Ok && makesQueries ? makeQueries() : status;
        }));
    }

    const std::vector<Pair>& pairs() const override { return m_pairs; }
    const std::vector<Hit>& hits(Layer layer) const override { return m_hits[layer]; }
    double milliseconds() const override { return m_milliseconds; }

private:
    static Settings<Dim, Scalar> settingsFor(const GridFrame& frame, TreeSetting setting)
    {
        return {.world = GridType<Dim, Scalar>::boxOf(frame.world),
                .maxDepth = setting.maxDepth,
                .cellLimit = setting.cellLimit,
                .layers = frame.layers,
                .maxIds = largestMaxIds,
                .maxPairs = limits::pairs,
                .maxCells = limits::cells,
                .maxEntries = limits::entries};
    }

    Broadphase broadphaseOf(const Counts& counts) const
    {
        std::uint64_t tests = counts.tests;
        for (Layer layer = 0; layer < m_batches.size(); ++layer)
            tests += m_batches[layer].empty() ? 0 : m_grid.countTests(m_batches[layer], layer);
        const Bounds world = widened(m_grid.settings().world);
        Broadphase result{.root = {world.min, world.min + diagonal(longestSideOf(world), Dim)},
                          .work = {.cells = static_cast<double>(counts.cells),
                                   .entries = static_cast<double>(counts.entries),
                                   .tests = static_cast<double>(tests)},
                          .tooLarge = counts.tooLarge};
        result.regions.reserve(counts.cells);
        m_grid.forEachCell([&](const Cell<Dim>& cell) {
            Region& listed =
                result.regions.emplace_back(Region{.depth = static_cast<std::uint8_t>(cell.depth),
                                                   .leaf = cell.leaf,
                                                   .objects = static_cast<std::uint32_t>(cell.objects),
                                                   .count = static_cast<std::uint32_t>(cell.count)});
            for (int axis = 0; axis < Dim; ++axis)
                listed.index[axis] = cell.index[axis];
        });
        return result;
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

    Status insert(std::span<const Id> slots)
    {
        return forEachSlot(slots,
                           [&](Id slot) { return m_grid.insert(slot, m_boxes[slot], m_layerOfSlot[slot]); });
    }

    Status edit()
    {
        Status status = forEachSlot(m_gone, [&](Id slot) { return m_grid.remove(slot); });
        if (status == Status::Ok)
            status = moveStaying();
        if (status == Status::Ok)
            status = insert(m_arriving);
        return status == Status::Ok ? m_grid.update() : status;
    }

    Status rebuild()
    {
        m_grid.clear();
        Status status = insert(m_staying);
        if (status == Status::Ok)
            status = insert(m_arriving);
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
        Status status = m_findsPairs ? m_grid.findPairs(m_pairs) : Status::Ok;
        std::size_t found = m_pairs.size();
        for (Layer layer = 0; layer < m_batches.size() && status == Status::Ok; ++layer) {
            status = m_grid.queryAll(m_batches[layer], m_hits[layer], layer);
            found += m_hits[layer].size();
            if (found > limits::pairs)
                return Status::TooManyPairs;
        }
        return status;
    }

    Status makeQueries()
    {
        for (const Query& query : m_queries) {
            if (const Status status = m_caller.call(m_grid, query); status != Status::Ok)
                return status;
        }
        return Status::Ok;
    }

    Grid<Dim, Scalar> m_grid{Settings<Dim, Scalar>{}};
    std::vector<Layer> m_layerOfSlot;      ///< `anyLayer` for a slot that is not in use.
    std::vector<Box<Dim, Scalar>> m_boxes; ///< By slot.
    std::vector<Id> m_gone;                ///< With those that have changed their layer, which also arrive.
    std::vector<Id> m_staying;
    std::vector<Id> m_arriving;
    std::vector<std::vector<Box<Dim, Scalar>>> m_batches; ///< By layer.
    std::vector<Query> m_queries;
    GridQueries<Dim, Scalar> m_caller;
    double m_stride = 1;
    bool m_findsPairs = false;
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

Result<> findUnlessStopped(std::unique_ptr<GridDriver>& driver, bool makesQueries, double tests,
                           const std::stop_token& stop)
{
    if (tests <= slowSearchTests || !stop.stop_possible())
        return driver->find(makesQueries);
    struct Search {
        std::unique_ptr<GridDriver> driver;
        Result<> outcome{};
    };
    const auto search = std::make_shared<Search>(Search{std::move(driver)});
    if (!runUnlessAbandoned([search, makesQueries] { search->outcome = search->driver->find(makesQueries); },
                            stop))
        return cancelled();
    driver = std::move(search->driver);
    return search->outcome;
}

} // namespace gridtune
