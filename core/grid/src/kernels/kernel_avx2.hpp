#pragma once

// The twins of the loops in kernel.hpp, for processors with AVX2. Only these functions are compiled
// for it, so the library needs no flag, and still runs on any x86-64.

#include "avx2_spans.hpp"
#include "kernel.hpp"

#ifdef GRIDTUNE_AVX2

namespace gridtune::detail::avx2 {

struct Kernel {
    static bool isSupported()
    {
        // A game's global grid may be made before the runtime has looked at the processor.
        __builtin_cpu_init();
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
    }

    template <class Work>
    GRIDTUNE_AVX2 __attribute__((flatten)) static auto run(const Work& work)
    {
        return work();
    }

    template <int Dim, class Scalar>
    static bool areValid(std::span<const Box<Dim, Scalar>> boxes)
    {
        return run([=] { return PortableKernel::areValid(boxes); });
    }

    /// Two boxes at once. The compiler would first sort their numbers by kind, which takes twice as long.
    GRIDTUNE_AVX2 static bool areValid(std::span<const Box2> boxes)
    {
        __m256 faults = _mm256_setzero_ps();
        for (std::size_t index = 0; index + 1 < boxes.size(); index += 2) {
            const __m256 numbers = _mm256_loadu_ps(reinterpret_cast<const float*>(&boxes[index]));
            const __m256 maxima = _mm256_permute_ps(numbers, 0b11'10'11'10);
            faults = _mm256_or_ps(faults, _mm256_cmp_ps(numbers, maxima, _CMP_NLE_UQ));
            // Infinity times 0 is NaN.
            const __m256 zeros = _mm256_mul_ps(numbers, _mm256_setzero_ps());
            faults = _mm256_or_ps(faults, _mm256_cmp_ps(zeros, zeros, _CMP_UNORD_Q));
        }
        return _mm256_movemask_ps(faults) == 0 && (boxes.empty() || isValid(boxes.back()));
    }

    template <int Dim, std::floating_point Scalar, std::size_t Count, class Visit>
    GRIDTUNE_AVX2 static void forEachSpan(const Lattice<Dim, Scalar>& lattice,
                                          std::span<const Box<Dim, Scalar>, Count> boxes, Visit visit)
    {
        // A box is 4 numbers, or 6 that are taken as the first four and the last four.
        constexpr int last = 2 * Dim - 4;
        const __m256d firstOrigin = originFrom(lattice.origin(), 0);
        const __m256d lastOrigin = originFrom(lattice.origin(), last);
        const __m256d step = _mm256_set1_pd(lattice.step());
        const __m256d reciprocal = _mm256_set1_pd(lattice.reciprocal());
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            const auto* numbers = reinterpret_cast<const Scalar*>(&boxes[index]);
            const __m128i first = stepsOf(numbers, firstOrigin, step, reciprocal);
            const __m128i rest =
                Dim == 2 ? first : _mm_srli_si128(stepsOf(numbers + last, lastOrigin, step, reciprocal), 8);
            const __m128i steps = _mm_packus_epi32(first, rest);
            Span<Dim> span;
            std::memcpy(static_cast<void*>(&span), &steps, sizeof span);
            visit(index, span);
        }
    }

    template <int Dim, std::size_t Count, class Visit>
    static void forEachSpan(const Lattice<Dim, Fixed>& lattice, std::span<const Box<Dim, Fixed>, Count> boxes,
                            Visit visit)
    {
        run([&] { PortableKernel::forEachSpan(lattice, boxes, visit); });
    }

    GRIDTUNE_AVX2 static Mask startingAlong(int axis, Block<Entry> columns)
    {
        Mask mask = 0;
        for (std::size_t first = 0; first < blockSize; first += lanes) {
            mask |= signsOf(_mm256_slli_epi32(load(&columns[first]), 31 - axis)) << first;
        }
        return mask;
    }

    template <int Dim>
    GRIDTUNE_AVX2 static void compare(Block<Span<Dim>> columns, std::span<const Span<Dim>> rows, Mask* masks)
    {
        const Eight<Dim> a = quarterOf(columns, 0);
        const Eight<Dim> b = quarterOf(columns, 1);
        const Eight<Dim> c = quarterOf(columns, 2);
        const Eight<Dim> d = quarterOf(columns, 3);
        const std::size_t count = rows.size();
        GRIDTUNE_KEEP_LOOP
        for (std::size_t first = 0; first < count; first += rowsInTurn) {
            for (const Span<Dim>& span : std::span<const Span<Dim>, rowsInTurn>(&rows[first], rowsInTurn)) {
                const Eight<Dim> row = copiesOf(span);
                *masks++ = maskOf(_mm256_packs_epi32(gaps(a, row), gaps(b, row)),
                                  _mm256_packs_epi32(gaps(c, row), gaps(d, row)));
            }
        }
    }

    /// Of the columns' starts only y is left, so a register holds 16 of them.
    GRIDTUNE_AVX2 static void compareOnward(Block<Span<2>> columns, std::span<const Span<2>> rows,
                                            Mask* masks)
    {
        const auto [a] = quarterOf(columns, 0).axes;
        const auto [b] = quarterOf(columns, 1).axes;
        const auto [c] = quarterOf(columns, 2).axes;
        const auto [d] = quarterOf(columns, 3).axes;
        const __m256i frontStarts = upperHalvesOf(a.min, b.min);
        const __m256i backStarts = upperHalvesOf(c.min, d.min);
        const std::size_t count = rows.size();
        GRIDTUNE_KEEP_LOOP
        for (std::size_t first = 0; first < count; first += rowsInTurn) {
            for (const Span<2>& row : std::span<const Span<2>, rowsInTurn>(&rows[first], rowsInTurn)) {
                const __m256i start = _mm256_set1_epi32(laneAt(row.min[0]));
                const __m256i end = _mm256_set1_epi16(static_cast<short>(row.max[1]));
                *masks++ = maskOf(
                    _mm256_or_si256(excessOf(start, a.max, b.max), _mm256_subs_epu16(frontStarts, end)),
                    _mm256_or_si256(excessOf(start, c.max, d.max), _mm256_subs_epu16(backStarts, end)));
            }
        }
    }

    static void compareOnward(Block<Span<3>> columns, std::span<const Span<3>> rows, Mask* masks)
    {
        compare(columns, rows, masks);
    }

    /// Takes 8 rows at once, so it reads up to 7 entries and masks past the last.
    GRIDTUNE_AVX2 static void applyFilter(const PairFilter& filter, Range rows, const Entry* entries,
                                          const Mask* masks, OverlapMasks& overlapping)
    {
        const __m256i ownedWith = load(filter.ownedWith.data());
        const __m256i firstColumn = copiesOf(filter.firstColumn);
        __m256i widths = _mm256_add_epi32(copiesOf(filter.widthFor(rows.first)), lanesIn(0xFF));
        __m256i firstRow = copiesOf(rows.first);
        std::size_t count = overlapping.count;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t done = 0; done < rows.size; done += lanes) {
            // This picks by the lowest 3 bits of each entry, and a shift by 32 or more leaves 0.
            const __m256i owned = _mm256_permutevar8x32_epi32(ownedWith, load(&entries[rows.first + done]));
            const __m256i beyond = _mm256_sllv_epi32(_mm256_set1_epi32(-1), widths);
            const __m256i passed = _mm256_andnot_si256(beyond, _mm256_and_si256(owned, load(masks + done)));
            const Mask kept = nonZerosOf(passed, rows.size - done);
            storeOnly(kept, &overlapping.masks[count], passed);
            store(&overlapping.rows[count], _mm256_add_epi32(firstRow, lanesIn(kept)));
            store(&overlapping.firstColumns[count], firstColumn);
            count += std::popcount(kept);
            widths = _mm256_add_epi32(widths, copiesOf(lanes));
            firstRow = _mm256_add_epi32(firstRow, copiesOf(lanes));
        }
        overlapping.count = count;
    }

    GRIDTUNE_AVX2 static void popOneOfEach(OverlapMasks& overlapping, Candidates& found)
    {
        const std::size_t count = overlapping.count;
        const std::size_t first = found.count;
        std::size_t left = 0;
        for (std::size_t done = 0; done < count; done += lanes) {
            const __m256i masks = load(&overlapping.masks[done]);
            const __m256i rows = load(&overlapping.rows[done]);
            const __m256i firstColumns = load(&overlapping.firstColumns[done]);
            const __m256i rest = _mm256_and_si256(masks, _mm256_sub_epi32(masks, copiesOf(1)));
            store(&found.rows[first + done], rows);
            store(&found.columns[first + done],
                  _mm256_add_epi32(firstColumns, numbersOf(_mm256_xor_si256(masks, rest))));
            const Mask kept = nonZerosOf(rest, count - done);
            storeOnly(kept, &overlapping.masks[left], rest);
            storeOnly(kept, &overlapping.rows[left], rows);
            storeOnly(kept, &overlapping.firstColumns[left], firstColumns);
            left += std::popcount(kept);
        }
        found.count = first + count;
        overlapping.count = left;
    }

    template <class Match>
    static void identify(Lineup<3> rows, Lineup<3> columns, Candidates& found, Identified<Match>& known)
    {
        run([&] { PortableKernel::identify(rows, columns, found, known); });
    }

    template <class Match>
    GRIDTUNE_AVX2 static void identify(Lineup<2> rows, Lineup<2> columns, Candidates& found,
                                       Identified<Match>& known)
    {
        const std::size_t count = std::exchange(found.count, 0);
        // The last 8 may run past the end, and must still be places that can be read.
        store(&found.rows[count], _mm256_setzero_si256());
        store(&found.columns[count], _mm256_setzero_si256());
        std::size_t doubts = 0;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t first = 0; first < count; first += lanes) {
            const Picked row = pick(rows, &found.rows[first]);
            const Picked column = pick(columns, &found.columns[first]);
            writeMatches(&known.matches[first], row.ids, column.ids);
            const __m256i crossed =
                _mm256_packs_epi16(crossings(row.front, column.front), crossings(row.back, column.back));
            const Mask unsure = nonZerosOf(_mm256_xor_si256(crossed, _mm256_set1_epi32(-1)), count - first);
            store(&known.doubts[doubts], _mm256_add_epi32(copiesOf(first), lanesIn(unsure)));
            doubts += std::popcount(unsure);
        }
        known.count = count;
        known.doubtCount = doubts;
    }

    template <int Dim, class Scalar>
    static bool areApart(const Box<Dim, Scalar>& a, const Box<Dim, Scalar>& b)
    {
        return PortableKernel::areApart(a, b);
    }

    GRIDTUNE_AVX2 static bool areApart(const Box2& a, const Box2& b)
    {
        const __m128 first = _mm_loadu_ps(reinterpret_cast<const float*>(&a));
        const __m128 second = _mm_loadu_ps(reinterpret_cast<const float*>(&b));
        return _mm_movemask_ps(_mm_cmplt_ps(_mm_movehl_ps(first, second), _mm_movelh_ps(first, second))) != 0;
    }

    template <int Dim>
    GRIDTUNE_AVX2 static int lastEndOf(Block<Span<Dim>> spans)
    {
        __m256i ends = _mm256_setzero_si256();
        for (std::size_t quarter = 0; quarter < 4; ++quarter)
            ends = _mm256_max_epu16(ends, quarterOf(spans, quarter).axes[0].max);
        const __m128i four = _mm_max_epu16(_mm256_castsi256_si128(ends), _mm256_extracti128_si256(ends, 1));
        const __m128i two = _mm_max_epu16(four, _mm_srli_si128(four, 8));
        return _mm_extract_epi16(_mm_max_epu16(two, _mm_srli_si128(two, 4)), 0);
    }

    template <int Dim, class BucketOf>
    GRIDTUNE_AVX2 static void compareWithBuckets(const Span<Dim>* columns, const Span<Dim>* spans, Range rows,
                                                 const BucketOf bucketOf, OverlapMasks& overlapping)
    {
        std::size_t count = overlapping.count;
        for (std::size_t row = rows.first; row < rows.end(); ++row) {
            if (const auto first = bucketOf(row, spans[row])) {
                const __m256i apart =
                    gaps(eightOf(columns + *first, columns + *first + 4), copiesOf(spans[row]));
                overlapping.write(count, row, *first, zerosOf(apart));
            }
        }
        overlapping.count = count;
    }

private:
    /// Comparing goes on past the last row to the end of its turn. A second loop for the rest would be one
    /// more branch to mispredict.
    static constexpr std::size_t rowsInTurn = 4;
};

} // namespace gridtune::detail::avx2

#endif
