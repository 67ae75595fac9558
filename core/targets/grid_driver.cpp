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

} // namespace

Result<> GridDriver::update(const GridFrame& frame, Setting setting)
{
    m_milliseconds = 0;
    const Status status = m_grid.setSettings({.world = frame.world,
                                              .maxDepth = setting.maxDepth,
                                              .cellLimit = setting.cellLimit,
                                              .layers = frame.layers,
                                              .maxIds = Id{1} << 29,
                                              .maxPairs = limits::pairs,
                                              .maxCells = limits::cells,
                                              .maxEntries = limits::entries});
    if (status != Status::Ok)
        return resultOf(status);
    const std::vector<Id> gone = takeGone(frame);
    return resultOf(timed(m_milliseconds, [&] { return edit(frame, gone); }));
}

Result<> GridDriver::find(const GridFrame& frame)
{
    m_hits.resize(frame.queries.size());
    return resultOf(timed(m_milliseconds, [&] { return search(frame); }));
}

Result<double> GridDriver::play(const GridFrame& frame, Setting setting)
{
    return update(frame, setting).and_then([&] { return find(frame); }).map([&] { return m_milliseconds; });
}

/// The objects that have left or changed their layer. A game knows these, so this is not timed.
std::vector<Id> GridDriver::takeGone(const GridFrame& frame)
{
    const std::vector<Layer> before = std::exchange(m_layerOfSlot, std::vector(frame.slotCount, anyLayer));
    for (const GridFrame::Stored& stored : frame.stored)
        m_layerOfSlot[stored.slot] = stored.layer;
    std::vector<Id> gone;
    for (Id slot = 0; slot < before.size(); ++slot) {
        if ((slot >= frame.slotCount || m_layerOfSlot[slot] != before[slot]) && m_grid.contains(slot))
            gone.push_back(slot);
    }
    return gone;
}

Status GridDriver::edit(const GridFrame& frame, std::span<const Id> gone)
{
    for (const Id slot : gone) {
        if (const Status status = m_grid.remove(slot); status != Status::Ok)
            return status;
    }
    for (const auto& [slot, layer, box] : frame.stored) {
        const Status status =
            m_grid.contains(slot) ? m_grid.move(slot, box) : m_grid.insert(slot, box, layer);
        if (status != Status::Ok)
            return status;
    }
    return m_grid.update();
}

Status GridDriver::search(const GridFrame& frame)
{
    Status status = m_grid.findPairs(m_pairs);
    std::size_t found = m_pairs.size();
    for (Layer layer = 0; layer < frame.queries.size() && status == Status::Ok; ++layer) {
        status = m_grid.queryAll(frame.queries[layer], m_hits[layer], layer);
        found += m_hits[layer].size();
        if (found > limits::pairs)
            return Status::TooManyPairs;
    }
    return status;
}

} // namespace gridtune
