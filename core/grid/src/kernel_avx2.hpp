#pragma once

// The twins of the loops in kernel.hpp, for processors with AVX2. Only these functions are compiled
// for it, so the library needs no flag, and still runs on any x86-64.

#include "kernel.hpp"

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER) && !defined(GRIDTUNE_NO_AVX2)
#define GRIDTUNE_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

#include <cstring>
#include <immintrin.h>

namespace gridtune::detail {

struct Avx2Kernel {
    static bool isSupported()
    {
        // A game's global grid may be made before the runtime has looked at the processor.
        __builtin_cpu_init();
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
               __builtin_cpu_supports("bmi2");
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
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            const auto* numbers = reinterpret_cast<const Scalar*>(&boxes[index]);
            const __m128i first = stepsOf(loadFour(numbers), firstOrigin, step);
            const __m128i rest =
                Dim == 2 ? first : _mm_srli_si128(stepsOf(loadFour(numbers + last), lastOrigin, step), 8);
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
    GRIDTUNE_AVX2 static void sift(const Sieve& sieve, Range rows, const Entry* entries, const Mask* masks,
                                   Meetings& meetings)
    {
        const __m256i ownedWith = load(sieve.ownedWith.data());
        const __m256i firstColumn = copiesOf(sieve.firstColumn);
        __m256i widths = _mm256_add_epi32(copiesOf(sieve.widthFor(rows.first)), lanesIn(0xFF));
        __m256i firstRow = copiesOf(rows.first);
        std::size_t count = meetings.count;
        GRIDTUNE_KEEP_LOOP
        for (std::size_t done = 0; done < rows.size; done += lanes) {
            // This picks by the lowest 3 bits of each entry, and a shift by 32 or more leaves 0.
            const __m256i owned = _mm256_permutevar8x32_epi32(ownedWith, load(&entries[rows.first + done]));
            const __m256i beyond = _mm256_sllv_epi32(_mm256_set1_epi32(-1), widths);
            const __m256i passed = _mm256_andnot_si256(beyond, _mm256_and_si256(owned, load(masks + done)));
            const Mask kept = nonZerosOf(passed, rows.size - done);
            storeOnly(kept, &meetings.masks[count], passed);
            store(&meetings.rows[count], _mm256_add_epi32(firstRow, lanesIn(kept)));
            store(&meetings.firstColumns[count], firstColumn);
            count += std::popcount(kept);
            widths = _mm256_add_epi32(widths, copiesOf(lanes));
            firstRow = _mm256_add_epi32(firstRow, copiesOf(lanes));
        }
        meetings.count = count;
    }

    GRIDTUNE_AVX2 static void popOneOfEach(Meetings& meetings, Candidates& found)
    {
        const std::size_t count = meetings.count;
        const std::size_t first = found.count;
        std::size_t left = 0;
        for (std::size_t done = 0; done < count; done += lanes) {
            const __m256i masks = load(&meetings.masks[done]);
            const __m256i rows = load(&meetings.rows[done]);
            const __m256i firstColumns = load(&meetings.firstColumns[done]);
            const __m256i rest = _mm256_and_si256(masks, _mm256_sub_epi32(masks, copiesOf(1)));
            store(&found.rows[first + done], rows);
            store(&found.columns[first + done],
                  _mm256_add_epi32(firstColumns, numbersOf(_mm256_xor_si256(masks, rest))));
            const Mask kept = nonZerosOf(rest, count - done);
            storeOnly(kept, &meetings.masks[left], rest);
            storeOnly(kept, &meetings.rows[left], rows);
            storeOnly(kept, &meetings.firstColumns[left], firstColumns);
            left += std::popcount(kept);
        }
        found.count = first + count;
        meetings.count = left;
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
                                                 const BucketOf bucketOf, Meetings& meetings)
    {
        std::size_t count = meetings.count;
        for (std::size_t row = rows.first; row < rows.end(); ++row) {
            if (const auto first = bucketOf(row, spans[row])) {
                const __m256i apart =
                    gaps(eightOf(columns + *first, columns + *first + 4), copiesOf(spans[row]));
                meetings.write(count, row, *first, zerosOf(apart));
            }
        }
        meetings.count = count;
    }

private:
    static constexpr std::size_t lanes = 8;
    /// Comparing goes on past the last row to the end of its turn. A second loop for the rest would be one
    /// more branch to mispredict.
    static constexpr std::size_t rowsInTurn = 4;

    /// Eight spans. A lane holds two steps of one corner: x and y, and in 3D another holds y and z.
    template <int Dim>
    struct Eight {
        struct Corners {
            __m256i min;
            __m256i max;
        };
        std::array<Corners, Dim - 1> axes;
    };

    GRIDTUNE_AVX2 static __m256i load(const void* first)
    {
        return _mm256_loadu_si256(static_cast<const __m256i*>(first));
    }
    GRIDTUNE_AVX2 static void store(void* first, __m256i values)
    {
        _mm256_storeu_si256(static_cast<__m256i*>(first), values);
    }
    GRIDTUNE_AVX2 static __m256i copiesOf(std::size_t number)
    {
        return _mm256_set1_epi32(static_cast<int>(number));
    }

    /// The numbers of the set bits among the lowest 8, rising.
    GRIDTUNE_AVX2 static __m256i lanesIn(Mask mask)
    {
        static constexpr auto table = [] {
            std::array<std::array<std::uint8_t, lanes>, 1U << lanes> numbers{};
            for (unsigned bits = 0; bits < numbers.size(); ++bits) {
                for (unsigned rest = bits, place = 0; rest != 0; rest &= rest - 1)
                    numbers[bits][place++] = static_cast<std::uint8_t>(std::countr_zero(rest));
            }
            return numbers;
        }();
        return _mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(&table[mask])));
    }

    /// Writes the lanes that are `kept` side by side, and other numbers after them.
    GRIDTUNE_AVX2 static void storeOnly(Mask kept, std::uint32_t* first, __m256i values)
    {
        store(first, _mm256_permutevar8x32_epi32(values, lanesIn(kept)));
    }

    /// Which bit is set in each lane: its exponent as a float.
    GRIDTUNE_AVX2 static __m256i numbersOf(__m256i bits)
    {
        const __m256i floats = _mm256_castps_si256(_mm256_cvtepi32_ps(bits));
        return _mm256_sub_epi32(_mm256_srli_epi32(_mm256_slli_epi32(floats, 1), 24), copiesOf(127));
    }

    GRIDTUNE_AVX2 static __m256d loadFour(const float* numbers)
    {
        return _mm256_cvtps_pd(_mm_loadu_ps(numbers));
    }
    GRIDTUNE_AVX2 static __m256d loadFour(const double* numbers) { return _mm256_loadu_pd(numbers); }

    template <std::size_t Dim>
    GRIDTUNE_AVX2 static __m256d originFrom(const std::array<double, Dim>& origin, std::size_t first)
    {
        return _mm256_setr_pd(origin[first % Dim], origin[(first + 1) % Dim], origin[(first + 2) % Dim],
                              origin[(first + 3) % Dim]);
    }

    /// Rounds just as `Lattice::stepOf` does. Packing to 16 bits then lifts what is below 0.
    GRIDTUNE_AVX2 static __m128i stepsOf(__m256d coordinates, __m256d origin, __m256d step)
    {
        const __m256d steps = _mm256_div_pd(_mm256_sub_pd(coordinates, origin), step);
        return _mm256_cvttpd_epi32(_mm256_min_pd(steps, _mm256_set1_pd(latticeSteps - 1)));
    }

    GRIDTUNE_AVX2 static Mask signsOf(__m256i values)
    {
        return _mm256_movemask_ps(_mm256_castsi256_ps(values));
    }

    GRIDTUNE_AVX2 static Mask zerosOf(__m256i values)
    {
        return signsOf(_mm256_cmpeq_epi32(values, _mm256_setzero_si256()));
    }

    /// Among the first `count` lanes, which may be more than there are.
    GRIDTUNE_AVX2 static Mask nonZerosOf(__m256i values, std::size_t count)
    {
        return _bzhi_u32(~zerosOf(values), static_cast<unsigned>(std::min(count, lanes)));
    }

    /// Eight ids, in the order that unpacking sets right, and their spans, in the order that packing does.
    struct Picked {
        __m256i ids;
        __m256i front;
        __m256i back;
    };

    /// Blends plain loads, since the gather instructions are slower than that on many processors.
    GRIDTUNE_AVX2 static Picked pick(Lineup<2> lineup, const std::uint32_t* at)
    {
        const auto* entries = lineup.entries;
        const auto* spans = lineup.spans;
        const __m256i eight =
            quartersOf(twoOf(entries[at[0]], entries[at[1]]), twoOf(entries[at[4]], entries[at[5]]),
                       twoOf(entries[at[2]], entries[at[3]]), twoOf(entries[at[6]], entries[at[7]]));
        return {_mm256_srli_epi32(eight, Entry::startBits),
                fourOf(spans[at[0]], spans[at[1]], spans[at[4]], spans[at[5]]),
                fourOf(spans[at[2]], spans[at[3]], spans[at[6]], spans[at[7]])};
    }

    GRIDTUNE_AVX2 static void writeMatches(Pair* pairs, __m256i rows, __m256i columns)
    {
        interleave(pairs, _mm256_min_epu32(rows, columns), _mm256_max_epu32(rows, columns));
    }
    GRIDTUNE_AVX2 static void writeMatches(Hit* hits, __m256i rows, __m256i columns)
    {
        interleave(hits, rows, columns);
    }

    template <class Match>
    GRIDTUNE_AVX2 static void interleave(Match* matches, __m256i first, __m256i second)
    {
        store(matches, _mm256_unpacklo_epi32(first, second));
        store(matches + lanes / 2, _mm256_unpackhi_epi32(first, second));
    }

    /// In every quarter.
    GRIDTUNE_AVX2 static __m256i twoOf(const Entry& a, const Entry& b)
    {
        return _mm256_blend_epi32(_mm256_set1_epi32(std::bit_cast<int>(a)),
                                  _mm256_set1_epi32(std::bit_cast<int>(b)), 0b10'10'10'10);
    }

    GRIDTUNE_AVX2 static __m256i fourOf(const Span<2>& a, const Span<2>& b, const Span<2>& c,
                                        const Span<2>& d)
    {
        return quartersOf(
            _mm256_set1_epi64x(std::bit_cast<long long>(a)), _mm256_set1_epi64x(std::bit_cast<long long>(b)),
            _mm256_set1_epi64x(std::bit_cast<long long>(c)), _mm256_set1_epi64x(std::bit_cast<long long>(d)));
    }

    /// The first quarter of `a`, the second of `b`, and so on.
    GRIDTUNE_AVX2 static __m256i quartersOf(__m256i a, __m256i b, __m256i c, __m256i d)
    {
        return _mm256_blend_epi32(_mm256_blend_epi32(a, b, 0b00'00'11'00),
                                  _mm256_blend_epi32(c, d, 0b11'00'00'00), 0b11'11'00'00);
    }

    /// Of four spans in each: a step is 0 if that end is not strictly past the other span's opposite end.
    GRIDTUNE_AVX2 static __m256i crossings(__m256i a, __m256i b)
    {
        // This makes the steps signed, and turns round the order of the minima.
        const __m256i flips = _mm256_set1_epi64x(std::bit_cast<long long>(0x8000'8000'7FFF'7FFFULL));
        return _mm256_cmpgt_epi16(_mm256_xor_si256(a, flips),
                                  _mm256_xor_si256(_mm256_shuffle_epi32(b, 0b10'11'00'01), flips));
    }

    static int laneAt(const std::uint16_t& first)
    {
        int lane = 0;
        std::memcpy(&lane, &first, sizeof lane);
        return lane;
    }

    /// Packing works within each half of a register. So a quarter is four columns from each half of
    /// the block, and the bits of a mask come out in order.
    template <int Dim>
    GRIDTUNE_AVX2 static Eight<Dim> quarterOf(Block<Span<Dim>> columns, std::size_t quarter)
    {
        return eightOf(&columns[4 * quarter], &columns[4 * quarter + blockSize / 2]);
    }

    /// Four spans from each.
    template <int Dim>
    GRIDTUNE_AVX2 static Eight<Dim> eightOf(const Span<Dim>* low, const Span<Dim>* high)
    {
        Eight<Dim> eight;
        if constexpr (Dim == 2) {
            const __m256 front =
                _mm256_loadu2_m128(reinterpret_cast<const float*>(high), reinterpret_cast<const float*>(low));
            const __m256 back = _mm256_loadu2_m128(reinterpret_cast<const float*>(high + 2),
                                                   reinterpret_cast<const float*>(low + 2));
            eight.axes[0] = {_mm256_castps_si256(_mm256_shuffle_ps(front, back, 0b10'00'10'00)),
                             _mm256_castps_si256(_mm256_shuffle_ps(front, back, 0b11'01'11'01))};
        } else {
            for (int axis = 0; axis < Dim - 1; ++axis)
                eight.axes[axis] = {lanesOf(low, high, &Span<Dim>::min, axis),
                                    lanesOf(low, high, &Span<Dim>::max, axis)};
        }
        return eight;
    }

    template <int Dim, class Corner>
    GRIDTUNE_AVX2 static __m256i lanesOf(const Span<Dim>* low, const Span<Dim>* high, Corner corner, int axis)
    {
        const auto at = [&](const Span<Dim>& span) { return laneAt((span.*corner)[axis]); };
        return _mm256_setr_epi32(at(low[0]), at(low[1]), at(low[2]), at(low[3]), at(high[0]), at(high[1]),
                                 at(high[2]), at(high[3]));
    }

    template <int Dim>
    GRIDTUNE_AVX2 static Eight<Dim> copiesOf(const Span<Dim>& span)
    {
        Eight<Dim> eight;
        for (int axis = 0; axis < Dim - 1; ++axis)
            eight.axes[axis] = {_mm256_set1_epi32(laneAt(span.min[axis])),
                                _mm256_set1_epi32(laneAt(span.max[axis]))};
        return eight;
    }

    /// A lane is 0 where the two spans meet. A difference that would be negative saturates at 0.
    template <int Dim>
    GRIDTUNE_AVX2 static __m256i gaps(const Eight<Dim>& a, const Eight<Dim>& b)
    {
        __m256i any = _mm256_setzero_si256();
        for (int axis = 0; axis < Dim - 1; ++axis) {
            any = _mm256_or_si256(any, _mm256_subs_epu16(a.axes[axis].min, b.axes[axis].max));
            any = _mm256_or_si256(any, _mm256_subs_epu16(b.axes[axis].min, a.axes[axis].max));
        }
        return any;
    }

    /// For 16 lanes of two steps each: a step that is 0 where neither of `value` is greater.
    GRIDTUNE_AVX2 static __m256i excessOf(__m256i value, __m256i a, __m256i b)
    {
        return _mm256_packs_epi32(_mm256_subs_epu16(value, a), _mm256_subs_epu16(value, b));
    }

    GRIDTUNE_AVX2 static __m256i upperHalvesOf(__m256i a, __m256i b)
    {
        return _mm256_packus_epi32(_mm256_srli_epi32(a, 16), _mm256_srli_epi32(b, 16));
    }

    /// Which of 32 steps are 0. Packing saturates, so one that is not never becomes 0.
    GRIDTUNE_AVX2 static Mask maskOf(__m256i front, __m256i back)
    {
        return _mm256_movemask_epi8(
            _mm256_cmpeq_epi8(_mm256_packs_epi16(front, back), _mm256_setzero_si256()));
    }
};

} // namespace gridtune::detail

#endif
