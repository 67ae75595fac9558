#pragma once

#include "core/grid/src/tree/room.hpp"

#include <gridtune/grid.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace gridtune::detail {

/// Finds the pairs that are in only one of two lists. Any order gives the right answer, but it is fastest
/// when the lists are in nearly the same order, as those of two searches of one tree are.
///
/// A small table that slides along both lists strikes out most of the common pairs, and stays in the cache.
/// Only the rest go through a hash set.
class PairDifference {
public:
    /// No pair has one id twice, so this marks a place in a list as empty.
    static constexpr Pair struckOut{0, 0};

    /// Adds to both lists of `changes`, of which `began` must be empty. It overwrites `before`.
    void run(std::span<Pair> before, std::span<const Pair> after, PairChanges& changes)
    {
        if (before.empty()) {
            append(after, changes.began);
            return;
        }
        matchNearby(before, after, changes.began);
        before = compact(before);
        matchAnywhere(before, changes.began);
        append(compact(before), changes.ended);
    }

private:
    static constexpr std::size_t runLength = 256;
    static constexpr std::size_t slidingSlots = 1U << 13;
    /// How far the table runs ahead in the old list. Long lists drift further apart, and get more.
    static constexpr std::size_t leastLead = 256;

    static std::uint64_t bitsOf(Pair pair) { return std::bit_cast<std::uint64_t>(pair); }
    static std::uint64_t hashOf(Pair pair) { return bitsOf(pair) * 0x9E37'79B9'7F4A'7C15; }

    /// 1 if they differ, and otherwise 0. It takes no branch.
    static std::size_t strikeUnlessDifferent(Pair& old, Pair pair)
    {
        const auto differs = static_cast<std::uint64_t>(bitsOf(old) != bitsOf(pair));
        old = std::bit_cast<Pair>(bitsOf(old) & (0 - differs));
        return static_cast<std::size_t>(differs);
    }

    /// With room to spare, or every frame with a record number of events would allocate.
    static void append(std::span<const Pair> pairs, std::vector<Pair>& list)
    {
        if (const std::size_t size = list.size() + pairs.size(); size > list.capacity())
            list.reserve(size + size / 2 + runLength);
        list.insert(list.end(), pairs.begin(), pairs.end());
    }

    static std::span<Pair> compact(std::span<Pair> pairs)
    {
        std::size_t count = 0;
        for (const Pair pair : pairs) {
            pairs[count] = pair;
            count += static_cast<std::size_t>(bitsOf(pair) != bitsOf(struckOut));
        }
        return pairs.first(count);
    }

    std::span<std::uint32_t> emptyTable(std::size_t slots)
    {
        extendScratch(m_table, slots);
        std::fill_n(m_table.begin(), slots, 0);
        return std::span(m_table).first(slots);
    }

    /// Strikes out of `before` the pairs that it finds at about the same place in `after`, and adds the
    /// rest of `after` to `unmatched`. A slot holds the last place that was hashed to it.
    void matchNearby(std::span<Pair> before, std::span<const Pair> after, std::vector<Pair>& unmatched)
    {
        const std::span table = emptyTable(std::min(std::bit_ceil(16 * before.size()), slidingSlots));
        const int shift = std::countl_zero(std::uint64_t{table.size() - 1});
        const std::size_t lead = leastLead + before.size() / 1024;
        std::array<Pair, runLength> missed;
        std::size_t entered = 0;
        for (std::size_t first = 0; first < after.size(); first += runLength) {
            const std::span run = after.subspan(first, std::min(runLength, after.size() - first));
            const auto level =
                static_cast<std::size_t>(std::uint64_t{first + run.size()} * before.size() / after.size());
            for (const std::size_t end = std::min(level + lead, before.size()); entered < end; ++entered)
                table[hashOf(before[entered]) >> shift] = static_cast<std::uint32_t>(entered);
            std::size_t count = 0;
            for (const Pair pair : run) {
                missed[count] = pair;
                count += strikeUnlessDifferent(before[table[hashOf(pair) >> shift]], pair);
            }
            append(std::span(missed).first(count), unmatched);
        }
    }

    /// Strikes the common pairs out of `before`, and erases them from `after`. The places with one hash are
    /// chained. Most chains have one place or none, and those take the same branches.
    void matchAnywhere(std::span<Pair> before, std::vector<Pair>& after)
    {
        if (before.empty())
            return;
        // A link is a place plus 1, and 0 ends a chain.
        const std::size_t chains = 4 * before.size();
        const std::span table = emptyTable(1 + before.size() + chains);
        const auto headOf = [chains, heads = table.last(chains)](Pair pair) -> std::uint32_t& {
            return heads[(hashOf(pair) >> 32) * chains >> 32];
        };
        for (std::uint32_t link = 1; link <= before.size(); ++link)
            table[link] = std::exchange(headOf(before[link - 1]), link);
        std::size_t count = 0;
        for (const Pair pair : after) {
            std::size_t unmatched = 1;
            std::uint32_t link = headOf(pair);
            do {
                unmatched &= strikeUnlessDifferent(before[link - static_cast<unsigned>(link != 0)], pair);
                link = table[link];
            } while (link != 0);
            after[count] = pair;
            count += unmatched;
        }
        after.resize(count);
    }

    std::vector<std::uint32_t> m_table;
};

} // namespace gridtune::detail
