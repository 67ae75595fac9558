#pragma once

#include "core/grid/src/tree/bits.hpp"
#include "core/grid/src/tree/room.hpp"

#include <gridtune/grid.hpp>

#include <algorithm>

namespace gridtune::detail {

/// Remembers the pairs among the objects that stand still, so that a search can leave those out.
///
/// It holds every pair of two objects that did not change before the last search. An object is
/// awake if it changed then or has since, and a search finds the pairs that have an awake object.
class StillPairs {
public:
    void extendTo(std::size_t ids) { extend(m_changes, ids); }
    void noteChange(Id id) { m_changes[id] |= changedNow; }

    template <class Box>
    void noteIfChanged(std::size_t id, const Box& before, const Box& after)
    {
        m_changes[id] |= static_cast<std::uint8_t>(differingBits(before, after) != 0);
    }

    /// For the ids from 0 on. To take a still object for a changed one costs only time, so if all of a
    /// sample have changed, the rest are not compared.
    template <class Box>
    void noteChanges(std::span<const Box> before, std::span<const Box> after)
    {
        if (hasSampleChanged(before, after)) {
            for (std::uint8_t& changes : std::span(m_changes).first(after.size()))
                changes |= changedNow;
            return;
        }
        for (std::size_t id = 0; id < after.size(); ++id)
            noteIfChanged(id, before[id], after[id]);
    }

    void forget()
    {
        m_pairs.clear();
        m_known = false;
    }

    /// Sorting the still from the moving pays only if most are still.
    static bool pays(std::size_t objects, std::size_t changed) { return changed <= objects / 2; }

    bool isAllAwake() const { return !m_known; }
    bool isAwake(Id id) const { return m_changes[id] != 0; }

    /// Before a search: the pairs that it must leave out.
    std::span<const Pair> recall(std::size_t objects)
    {
        // Among sparse ids, even counting the changes costs too much.
        const bool dense = m_changes.size() <= 64 * objects;
        m_census = dense ? takeCensus() : Census{};
        m_worthKeeping = dense && pays(objects, m_census.changed);
        if (!m_worthKeeping)
            forget();
        else if (m_census.woken > 0)
            std::erase_if(m_pairs, [&](Pair pair) { return hasChanged(pair); });
        return m_pairs;
    }

    /// After a whole search, with the pairs that it added to those recalled.
    void learn(std::span<const Pair> found, std::size_t objects)
    {
        if (!m_worthKeeping || m_pairs.size() + found.size() > mostPairsEach * objects) {
            forget();
        } else if (!m_known || m_census.stopped > 0) {
            keepStill(found);
            m_known = true;
        }
        if (m_census.changed + m_census.stopped > 0)
            std::ranges::transform(m_changes, m_changes.begin(), [](std::uint8_t changes) {
                return static_cast<std::uint8_t>((changes & changedNow) * changedBefore);
            });
    }

private:
    static constexpr std::uint8_t changedNow = 1;    ///< Since the last search.
    static constexpr std::uint8_t changedBefore = 2; ///< Between the last two.
    /// A pile of objects is not worth holding twice.
    static constexpr std::size_t mostPairsEach = 8;

    struct Census {
        std::uint32_t changed = 0;
        std::uint32_t woken = 0;   ///< Changed now, and not before.
        std::uint32_t stopped = 0; ///< Changed before, and not now.
    };

    bool hasChanged(Pair pair) const { return ((m_changes[pair.a] | m_changes[pair.b]) & changedNow) != 0; }

    template <class Box>
    static bool hasSampleChanged(std::span<const Box> before, std::span<const Box> after)
    {
        // Steps of the golden ratio fall in with no pattern of ids, such as every tenth.
        constexpr std::uint32_t goldenStep = 0x9E37'79B9;
        for (std::uint32_t sample = 1; sample <= 16 && !after.empty(); ++sample) {
            const std::size_t id =
                std::uint64_t{after.size()} * static_cast<std::uint32_t>(sample * goldenStep) >> 32;
            if (differingBits(before[id], after[id]) == 0)
                return false;
        }
        return true;
    }

    Census takeCensus() const
    {
        // Counts that fit in a byte let the compiler take a whole register of objects at once.
        constexpr std::size_t run = 240;
        Census census;
        for (std::size_t first = 0; first < m_changes.size(); first += run) {
            std::uint8_t now = 0;
            std::uint8_t before = 0;
            std::uint8_t both = 0;
            for (const std::uint8_t bits :
                 std::span(m_changes).subspan(first, std::min(run, m_changes.size() - first))) {
                now += bits & changedNow;
                before += bits >> 1U;
                both += bits & bits >> 1U;
            }
            census = {census.changed + now, census.woken + now - both, census.stopped + before - both};
        }
        return census;
    }

    void keepStill(std::span<const Pair> found)
    {
        const auto isStill = [&](Pair pair) { return !hasChanged(pair); };
        const std::size_t known = m_pairs.size();
        extend(m_pairs, known + std::ranges::count_if(found, isStill));
        std::ranges::copy_if(found, m_pairs.data() + known, isStill);
    }

    std::vector<std::uint8_t> m_changes; ///< By id.
    std::vector<Pair> m_pairs;
    Census m_census;
    bool m_worthKeeping = false;
    bool m_known = false;
};

} // namespace gridtune::detail
