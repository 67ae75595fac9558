#pragma once

#include "changed_ids.hpp"
#include "core/grid/src/tree/bits.hpp"
#include "core/grid/src/tree/checks.hpp"
#include "core/grid/src/tree/spatial_index.hpp"

namespace gridtune::detail {

/// One call of `moveAll`. If most of the boxes are as they were, it only compares those.
template <int Dim, class Scalar, class Kernel>
class BatchMove {
public:
    using Box = gridtune::Box<Dim, Scalar>;

    /// `boxes` is by id, and no longer than the index's own.
    BatchMove(SpatialIndex<Dim, Scalar>& index, ChangedIds& changed, std::span<const Box> boxes)
        : m_index(index), m_changed(changed), m_before(index.boxes().data()), m_after(boxes)
    {
    }

    /// False, with nothing changed, if the box of an id in use is bad.
    bool run(std::vector<Id>& scratch)
    {
        if (!mostSeemToMove())
            return moveOnly(findDiffering(scratch));
        if (!areAllValid())
            return false;
        // To take a still object for a changed one costs only time.
        m_changed.addBelow(static_cast<Id>(m_after.size()));
        m_index.move(Kernel(), 0, m_after);
        return true;
    }

private:
    bool differs(std::size_t id) const { return differingBits(m_before[id], m_after[id]) != 0; }
    bool isBad(Id id) const { return !isValid(m_after[id]) && m_index.contains(id); }

    bool mostSeemToMove() const
    {
        constexpr std::uint32_t sampleSize = 16;
        std::uint32_t moving = 0;
        for (std::size_t turn = 0; turn < sampleSize && !m_after.empty(); ++turn) {
            const auto id = static_cast<Id>(sampledPlace(turn, m_after.size()));
            moving += static_cast<std::uint32_t>(differs(id) && m_index.contains(id));
        }
        return moving > sampleSize * 5 / 8;
    }

    bool areAllValid() const
    {
        // An unused id may have any box, so a fault only calls for a closer look.
        if (Kernel::areValid(m_after))
            return true;
        for (Id id = 0; id < m_after.size(); ++id) {
            if (isBad(id))
                return false;
        }
        return true;
    }

    std::span<const Id> findDiffering(std::vector<Id>& scratch) const
    {
        constexpr std::size_t runLength = 32;
        std::size_t count = 0;
        for (std::size_t first = 0; first < m_after.size(); first += runLength) {
            const auto run = m_after.subspan(first, std::min(runLength, m_after.size() - first));
            if (std::memcmp(std::as_bytes(run).data(), static_cast<const void*>(m_before + first),
                            run.size_bytes()) == 0)
                continue;
            extendScratch(scratch, count + runLength);
            for (std::size_t id = first; id < first + run.size(); ++id) {
                scratch[count] = static_cast<Id>(id);
                count += static_cast<std::size_t>(differs(id));
            }
        }
        return std::span(scratch).first(count);
    }

    /// An unused id takes its box too, so that it does not differ again in the next frame.
    bool moveOnly(std::span<const Id> ids)
    {
        return Kernel::run([&] {
            if (std::ranges::any_of(ids, [&](Id id) { return isBad(id); }))
                return false;
            for (const Id id : ids) {
                if (m_index.contains(id))
                    m_changed.add(id);
                m_index.move(Kernel(), id, std::span<const Box, 1>(&m_after[id], 1));
            }
            return true;
        });
    }

    SpatialIndex<Dim, Scalar>& m_index;
    ChangedIds& m_changed;
    const Box* m_before; ///< By id.
    std::span<const Box> m_after;
};

} // namespace gridtune::detail
