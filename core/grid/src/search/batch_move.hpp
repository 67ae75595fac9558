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
        const Sample sample = takeSample();
        if (sample.differing <= sampleSize / 2)
            return moveOnly(findDiffering(scratch));
        if (!areAllValid())
            return false;
        // To take a still object for a changed one costs only time.
        if (m_after.size() * sample.moving / sampleSize > m_changed.room())
            m_changed.addAll();
        for (Id id = 0; id < m_after.size() && !m_changed.isAll(); ++id) {
            if (differs(id) && m_index.contains(id))
                m_changed.add(id);
        }
        m_index.move(Kernel(), 0, m_after);
        return true;
    }

private:
    static constexpr std::uint32_t sampleSize = 16;

    struct Sample {
        std::size_t differing = 0;
        std::size_t moving = 0; ///< Differing, and in use.
    };

    bool differs(std::size_t id) const { return differingBits(m_before[id], m_after[id]) != 0; }
    bool isBad(Id id) const { return m_index.contains(id) && !isValid(m_after[id]); }

    Sample takeSample() const
    {
        // Steps of the golden ratio fall in with no pattern of ids, such as every tenth.
        constexpr std::uint32_t goldenStep = 0x9E37'79B9;
        Sample sample;
        for (std::uint32_t turn = 1; turn <= sampleSize && !m_after.empty(); ++turn) {
            const std::uint32_t fraction = turn * goldenStep;
            if (const auto id = static_cast<Id>(std::uint64_t{m_after.size()} * fraction >> 32);
                differs(id)) {
                ++sample.differing;
                sample.moving += static_cast<std::size_t>(m_index.contains(id));
            }
        }
        return sample;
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

    bool moveOnly(std::span<const Id> ids)
    {
        if (std::ranges::any_of(ids, [&](Id id) { return isBad(id); }))
            return false;
        for (const Id id : ids) {
            if (m_index.contains(id)) {
                m_changed.add(id);
                m_index.move(Kernel(), id, std::span<const Box, 1>(&m_after[id], 1));
            }
        }
        return true;
    }

    SpatialIndex<Dim, Scalar>& m_index;
    ChangedIds& m_changed;
    const Box* m_before; ///< By id.
    std::span<const Box> m_after;
};

} // namespace gridtune::detail
