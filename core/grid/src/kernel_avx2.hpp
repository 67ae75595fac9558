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
        for (const Span<Dim>& span : rows) {
            const Eight<Dim> row = copiesOf(span);
            // Packing saturates, so a lane that is not 0 never becomes 0.
            const __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32(gaps(a, row), gaps(b, row)),
                                                     _mm256_packs_epi32(gaps(c, row), gaps(d, row)));
            *masks++ = _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256()));
        }
    }

    /// Takes 8 rows at once, so it reads up to 7 entries and masks past the last.
    GRIDTUNE_AVX2 static void sift(const Sieve& sieve, Range rows, const Entry* entries, const Mask* masks,
                                   Meetings& meetings)
    {
        const __m256i ownedWith = load(sieve.ownedWith.data());
        const __m256i firstColumn = copiesOf(sieve.firstColumn);
        __m256i widths = _mm256_add_epi32(copiesOf(sieve.widthFor(rows.first)), lanesIn(0xFF));
        std::size_t count = meetings.count;
        for (std::size_t done = 0; done < rows.size; done += lanes) {
            // This picks by the lowest 3 bits of each entry, and a shift by 32 or more leaves 0.
            const __m256i owned = _mm256_permutevar8x32_epi32(ownedWith, load(&entries[rows.first + done]));
            const __m256i beyond = _mm256_sllv_epi32(_mm256_set1_epi32(-1), widths);
            const __m256i passed = _mm256_andnot_si256(beyond, _mm256_and_si256(owned, load(masks + done)));
            const __m256i places = _mm256_add_epi32(copiesOf(rows.first + done), lanesIn(0xFF));
            write(meetings, count, {passed, places, firstColumn}, rows.size - done);
            widths = _mm256_add_epi32(widths, copiesOf(lanes));
        }
        meetings.count = count;
    }

    GRIDTUNE_AVX2 static void popOneOfEach(Meetings& meetings, Candidates& found)
    {
        const std::size_t count = meetings.count;
        const std::size_t first = found.count;
        std::size_t kept = 0;
        for (std::size_t done = 0; done < count; done += lanes) {
            const __m256i masks = load(&meetings.masks[done]);
            const __m256i rows = load(&meetings.rows[done]);
            const __m256i firstColumns = load(&meetings.firstColumns[done]);
            const __m256i rest = _mm256_and_si256(masks, _mm256_sub_epi32(masks, copiesOf(1)));
            store(&found.rows[first + done], rows);
            store(&found.columns[first + done],
                  _mm256_add_epi32(firstColumns, numbersOf(_mm256_xor_si256(masks, rest))));
            write(meetings, kept, {rest, rows, firstColumns}, count - done);
        }
        found.count = first + count;
        meetings.count = kept;
    }

    static CandidateMask identify(Lineup<3> rows, Lineup<3> columns, Range part, Candidates& found)
    {
        return run([&] { return PortableKernel::identify(rows, columns, part, found); });
    }

    GRIDTUNE_AVX2 static CandidateMask identify(Lineup<2> rows, Lineup<2> columns, Range part,
                                                Candidates& found)
    {
        std::size_t end = part.end() - part.size % lanes;
        CandidateMask abutting = PortableKernel::identify(rows, columns, part.from(end, lanes), found);
        for (; end > part.first; end -= lanes) {
            const std::size_t first = end - lanes;
            const Picked row = pick(rows, &found.rows[first]);
            const Picked column = pick(columns, &found.columns[first]);
            store(&found.rowEntries[first], row.entries);
            store(&found.columnEntries[first], column.entries);
            const __m256i shared =
                _mm256_packs_epi16(sharedEnds(row.front, column.front), sharedEnds(row.back, column.back));
            abutting = abutting << lanes | (zerosOf(shared) ^ 0xFF);
        }
        return abutting;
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

    /// Which bit is set in each lane: its exponent as a float.
    GRIDTUNE_AVX2 static __m256i numbersOf(__m256i bits)
    {
        const __m256i floats = _mm256_castps_si256(_mm256_cvtepi32_ps(bits));
        return _mm256_sub_epi32(_mm256_srli_epi32(_mm256_slli_epi32(floats, 1), 24), copiesOf(127));
    }

    struct EightMeetings {
        __m256i masks;
        __m256i rows;
        __m256i firstColumns;
    };

    /// As `Meetings::write`, for the first `used` of eight.
    GRIDTUNE_AVX2 static void write(Meetings& meetings, std::size_t& place, const EightMeetings& eight,
                                    std::size_t used)
    {
        const Mask kept = _bzhi_u32(~zerosOf(eight.masks), static_cast<unsigned>(std::min(used, lanes)));
        const __m256i order = lanesIn(kept);
        store(&meetings.masks[place], _mm256_permutevar8x32_epi32(eight.masks, order));
        store(&meetings.rows[place], _mm256_permutevar8x32_epi32(eight.rows, order));
        store(&meetings.firstColumns[place], _mm256_permutevar8x32_epi32(eight.firstColumns, order));
        place += std::popcount(kept);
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

    /// Eight entries, and their spans in the order that packing the two registers sets right.
    struct Picked {
        __m256i entries;
        __m256i front;
        __m256i back;
    };

    /// Blends plain loads, since the gather instructions are slower than that on many processors.
    GRIDTUNE_AVX2 static Picked pick(Lineup<2> lineup, const std::uint32_t* at)
    {
        const auto* entries = lineup.entries;
        const auto* spans = lineup.spans;
        return {quartersOf(twoOf(entries[at[0]], entries[at[1]]), twoOf(entries[at[2]], entries[at[3]]),
                           twoOf(entries[at[4]], entries[at[5]]), twoOf(entries[at[6]], entries[at[7]])),
                fourOf(spans[at[0]], spans[at[1]], spans[at[4]], spans[at[5]]),
                fourOf(spans[at[2]], spans[at[3]], spans[at[6]], spans[at[7]])};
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

    /// Of four spans in each: the steps where one starts and the other ends.
    GRIDTUNE_AVX2 static __m256i sharedEnds(__m256i a, __m256i b)
    {
        return _mm256_cmpeq_epi16(a, _mm256_shuffle_epi32(b, 0b10'11'00'01));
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
};

} // namespace gridtune::detail

#endif
