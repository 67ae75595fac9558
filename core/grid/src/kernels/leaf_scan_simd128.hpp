#pragma once

// The twins of the loops in leaf_scan.hpp, in registers of 128 bits.

#include "kernel_simd128.hpp"
#include "leaf_scan.hpp"

#ifdef GRIDTUNE_SIMD128

namespace gridtune::detail::simd128 {

/// Compares the spans of entries with a query's as they lie in memory, since transposing does not pay for
/// one query. A register holds a word of four steps from each of two spans. A span in 3D is two words, which
/// overlap.
template <int Dim>
class SpanComparer {
public:
    /// `spans` is by id.
    SpanComparer(const Span<Dim>* spans, const Span<Dim>& query) : m_spans(spans)
    {
        Span<Dim> flips;
        flips.min.fill(0x8000);
        flips.max.fill(0x7FFF);
        const Span<Dim> opposite{query.max, query.min};
        for (int word = 0; word < Dim - 1; ++word) {
            m_flips[word] = wordsOf(flips, flips, word);
            m_limits[word] = wordsOf(opposite, opposite, word) ^ m_flips[word];
        }
    }

    Mask meeting(const Entry* eight) const
    {
        return faultless(eight, [](Ints steps, Ints limits) { return greaterS16(steps, limits); });
    }

    Mask crossing(const Entry* eight) const
    {
        return faultless(eight,
                         [](Ints steps, Ints limits) { return equal16(maxS16(steps, limits), steps); });
    }

private:
    static Ints wordsOf(const Span<Dim>& a, const Span<Dim>& b, int word)
    {
        const std::size_t offset = word * sizeof(std::uint32_t);
        return loadHalves(reinterpret_cast<const char*>(&a) + offset,
                          reinterpret_cast<const char*>(&b) + offset);
    }

    /// The entries for which `faultsOf` is 0 in every step. Packing saturates, so it loses no fault.
    template <class FaultsOf>
    Mask faultless(const Entry* eight, FaultsOf faultsOf) const
    {
        const auto two = [&](std::size_t first) {
            Ints faults = copies32(0);
            for (int word = 0; word < Dim - 1; ++word) {
                const Ints steps = wordsOf(m_spans[eight[first].id()], m_spans[eight[first + 1].id()], word);
                faults = faults | faultsOf(steps ^ m_flips[word], m_limits[word]);
            }
            return faults;
        };
        return maskOf16(equal16(packS32(packS32(two(0), two(2)), packS32(two(4), two(6))), copies32(0)));
    }

    const Span<Dim>* m_spans;
    std::array<Ints, Dim - 1>
        m_flips; ///< They make the steps signed, and turn round the order of the maxima.
    std::array<Ints, Dim - 1> m_limits; ///< For each step, the query's opposite end, flipped alike.
};

template <int Dim>
RunMask meetingMask(Kernel /*kernel*/, std::span<const Entry> entries, const Span<Dim>* spans,
                    const Span<Dim>& span)
{
    const SpanComparer query(spans, span);
    RunMask mask = 0;
    forEachEight(entries, [&](const Entry* first, std::size_t place, std::size_t repeats) {
        mask |= RunMask{query.meeting(first)} >> repeats << place;
    });
    return mask;
}

/// Adds the entries that are in `mask` and that the run owns.
inline void appendIds(IdBatch& batch, EntryRun run, RunMask mask)
{
    std::size_t count = batch.count;
    GRIDTUNE_KEEP_LOOP
    for (; mask != 0; mask &= mask - 1) {
        const Entry entry = run.entries[std::countr_zero(mask)];
        batch.ids[count] = entry.id();
        count += static_cast<std::size_t>(run.owns(entry));
    }
    batch.count = count;
}

template <int Dim>
void scanDense(Kernel /*kernel*/, EntryRun run, const Span<Dim>* spans, const QuerySpans<Dim>& query,
               ScanResult& result)
{
    const SpanComparer outer(spans, query.outer);
    const SpanComparer inner(spans, query.inner);
    for (std::size_t index = 0; index * runMaskSize < run.entries.size(); ++index) {
        const EntryRun part{run.entriesOfMask(index), run.mustStart};
        RunMask meets = 0;
        RunMask crosses = 0;
        forEachEight(part.entries, [&](const Entry* first, std::size_t place, std::size_t repeats) {
            meets |= RunMask{outer.meeting(first)} >> repeats << place;
            crosses |= RunMask{inner.crossing(first)} >> repeats << place;
        });
        appendIds(result.certain, part, meets & crosses);
        appendIds(result.doubtful, part, meets & ~crosses);
    }
}

} // namespace gridtune::detail::simd128

#endif
