#pragma once

// The twins of the loops in leaf_scan.hpp, for processors with AVX2.

#include "kernel_avx2.hpp"
#include "leaf_scan.hpp"

#ifdef GRIDTUNE_AVX2

namespace gridtune::detail::avx2 {

/// Eight bytes from `offset` in the span of each entry, as their first four and their last four.
template <int Dim>
GRIDTUNE_AVX2 Eight<Dim>::Corners gatherWords(const Entry* entries, const Span<Dim>* spans,
                                              std::size_t offset)
{
    const auto at = [&](std::size_t lane) GRIDTUNE_AVX2 {
        long long word = 0;
        std::memcpy(&word, reinterpret_cast<const char*>(spans + entries[lane].id()) + offset, sizeof word);
        return _mm256_set1_epi64x(word);
    };
    const __m256 front = _mm256_castsi256_ps(quartersOf(at(0), at(1), at(4), at(5)));
    const __m256 back = _mm256_castsi256_ps(quartersOf(at(2), at(3), at(6), at(7)));
    return {_mm256_castps_si256(_mm256_shuffle_ps(front, back, 0b10'00'10'00)),
            _mm256_castps_si256(_mm256_shuffle_ps(front, back, 0b11'01'11'01))};
}

/// The upper step of each lane of `a`, and then the lower step of `b`.
GRIDTUNE_AVX2 inline __m256i stepsBetween(__m256i a, __m256i b)
{
    return _mm256_or_si256(_mm256_srli_epi32(a, 16), _mm256_slli_epi32(b, 16));
}

/// The spans of eight entries, in their order. `spans` is by id.
template <int Dim>
GRIDTUNE_AVX2 Eight<Dim> gatherSpans(const Entry* entries, const Span<Dim>* spans)
{
    Eight<Dim> eight;
    if constexpr (Dim == 2) {
        eight.axes[0] = gatherWords(entries, spans, 0);
    } else {
        const auto [first, middle] = gatherWords(entries, spans, 0);
        const __m256i last = gatherWords(entries, spans, sizeof(int)).max;
        eight.axes[0] = {first, stepsBetween(middle, last)};
        eight.axes[1] = {stepsBetween(first, middle), last};
    }
    return eight;
}

/// A lane is 0 where the two spans cross.
template <int Dim>
GRIDTUNE_AVX2 __m256i shortfalls(const Eight<Dim>& a, const Eight<Dim>& b)
{
    __m256i least = _mm256_set1_epi32(-1);
    for (int axis = 0; axis < Dim - 1; ++axis) {
        least = _mm256_min_epu16(least, _mm256_subs_epu16(a.axes[axis].max, b.axes[axis].min));
        least = _mm256_min_epu16(least, _mm256_subs_epu16(b.axes[axis].max, a.axes[axis].min));
    }
    return _mm256_cmpeq_epi16(least, _mm256_setzero_si256());
}

/// Writes the ids of the entries that are `kept`, and returns their end.
GRIDTUNE_AVX2 inline Id* appendIds(Id* ids, __m256i entries, Mask kept)
{
    storeOnly(kept, ids, _mm256_srli_epi32(entries, Entry::startBits));
    return ids + std::popcount(kept);
}

template <int Dim>
GRIDTUNE_AVX2 RunMask meetingMask(Kernel /*kernel*/, std::span<const Entry> entries, const Span<Dim>* spans,
                                  const Span<Dim>& span)
{
    const Eight<Dim> query = copiesOf(span);
    RunMask mask = 0;
    forEachEight(entries, [&](const Entry* first, std::size_t place, std::size_t repeats) GRIDTUNE_AVX2 {
        mask |= RunMask{zerosOf(gaps(gatherSpans(first, spans), query))} >> repeats << place;
    });
    return mask;
}

template <int Dim>
GRIDTUNE_AVX2 void scanDense(Kernel /*kernel*/, EntryRun run, const Span<Dim>* spans,
                             const QuerySpans<Dim>& query, ScanResult& result)
{
    const Eight<Dim> outer = copiesOf(query.outer);
    const Eight<Dim> inner = copiesOf(query.inner);
    const __m256i mustStart = copiesOf(run.mustStart);
    Id* certain = &result.certain.ids[result.certain.count];
    Id* doubtful = &result.doubtful.ids[result.doubtful.count];
    forEachEight(
        run.entries, [&](const Entry* first, std::size_t /*place*/, std::size_t repeats) GRIDTUNE_AVX2 {
            const Eight<Dim> eight = gatherSpans(first, spans);
            const __m256i entries = load(first);
            const Mask meeting =
                (~Mask{0} << repeats) &
                zerosOf(_mm256_or_si256(gaps(eight, outer), _mm256_andnot_si256(entries, mustStart)));
            const Mask crossing = zerosOf(shortfalls(eight, inner));
            certain = appendIds(certain, entries, meeting & crossing);
            doubtful = appendIds(doubtful, entries, meeting & ~crossing);
        });
    result.certain.count = certain - result.certain.ids.data();
    result.doubtful.count = doubtful - result.doubtful.ids.data();
}

GRIDTUNE_AVX2 inline void takeAll(Kernel /*kernel*/, EntryRun run, IdBatch& batch)
{
    const __m256i mustStart = copiesOf(run.mustStart);
    Id* ids = &batch.ids[batch.count];
    forEachEight(run.entries, [&](const Entry* first, std::size_t /*place*/,
                                  std::size_t repeats) GRIDTUNE_AVX2 {
        const __m256i entries = load(first);
        ids =
            appendIds(ids, entries, (~Mask{0} << repeats) & zerosOf(_mm256_andnot_si256(entries, mustStart)));
    });
    batch.count = ids - batch.ids.data();
}

} // namespace gridtune::detail::avx2

#endif
