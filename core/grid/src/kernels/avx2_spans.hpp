#pragma once

// How boxes, spans and ids are brought into registers, and compared there.

#include "avx2_lanes.hpp"

#ifdef GRIDTUNE_AVX2

#include <gridtune/grid.hpp>

#include <cstring>

namespace gridtune::detail::avx2 {

GRIDTUNE_AVX2 inline __m256d loadFour(const float* numbers)
{
    return _mm256_cvtps_pd(_mm_loadu_ps(numbers));
}

GRIDTUNE_AVX2 inline __m256d loadFour(const double* numbers)
{
    return _mm256_loadu_pd(numbers);
}

template <std::size_t Dim>
GRIDTUNE_AVX2 __m256d originFrom(const std::array<double, Dim>& origin, std::size_t first)
{
    return _mm256_setr_pd(origin[first % Dim], origin[(first + 1) % Dim], origin[(first + 2) % Dim],
                          origin[(first + 3) % Dim]);
}

/// Rounds just as a division does, which would be the slowest part of a move. The product with the
/// reciprocal is corrected by its exact remainder (Brisebarre, Muller and Raina, 2004). It must not overflow.
GRIDTUNE_AVX2 inline __m256d quotientsOf(__m256d dividends, __m256d divisor, __m256d reciprocal)
{
    const __m256d rough = _mm256_mul_pd(dividends, reciprocal);
    return _mm256_fmadd_pd(_mm256_fnmadd_pd(rough, divisor, dividends), reciprocal, rough);
}

/// Rounds just as `Lattice::stepOf` does. Packing to 16 bits then lifts what is below 0.
template <class Scalar>
GRIDTUNE_AVX2 __m128i stepsOf(const Scalar* coordinates, __m256d origin, __m256d step, __m256d reciprocal)
{
    const __m256d offsets = _mm256_sub_pd(loadFour(coordinates), origin);
    // No quotient of floats overflows a double.
    const __m256d steps =
        std::same_as<Scalar, float> ? quotientsOf(offsets, step, reciprocal) : _mm256_div_pd(offsets, step);
    return _mm256_cvttpd_epi32(_mm256_min_pd(steps, _mm256_set1_pd(latticeSteps - 1)));
}

/// Eight spans. A lane holds two steps of one corner: x and y, and in 3D another holds y and z.
template <int Dim>
struct Eight {
    struct Corners {
        __m256i min;
        __m256i max;
    };
    std::array<Corners, Dim - 1> axes;
};

inline int laneAt(const std::uint16_t& first)
{
    int lane = 0;
    std::memcpy(&lane, &first, sizeof lane);
    return lane;
}

template <int Dim, class Corner>
GRIDTUNE_AVX2 __m256i lanesOf(const Span<Dim>* low, const Span<Dim>* high, Corner corner, int axis)
{
    const auto at = [&](const Span<Dim>& span) { return laneAt((span.*corner)[axis]); };
    return _mm256_setr_epi32(at(low[0]), at(low[1]), at(low[2]), at(low[3]), at(high[0]), at(high[1]),
                             at(high[2]), at(high[3]));
}

/// Four spans from each.
template <int Dim>
GRIDTUNE_AVX2 Eight<Dim> eightOf(const Span<Dim>* low, const Span<Dim>* high)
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

/// Packing works within each half of a register. So a quarter is four columns from each half of
/// the block, and the bits of a mask come out in order.
template <int Dim>
GRIDTUNE_AVX2 Eight<Dim> quarterOf(Block<Span<Dim>> columns, std::size_t quarter)
{
    return eightOf(&columns[4 * quarter], &columns[4 * quarter + blockSize / 2]);
}

template <int Dim>
GRIDTUNE_AVX2 Eight<Dim> copiesOf(const Span<Dim>& span)
{
    Eight<Dim> eight;
    for (int axis = 0; axis < Dim - 1; ++axis)
        eight.axes[axis] = {_mm256_set1_epi32(laneAt(span.min[axis])),
                            _mm256_set1_epi32(laneAt(span.max[axis]))};
    return eight;
}

/// A lane is 0 where the two spans meet. A difference that would be negative saturates at 0.
template <int Dim>
GRIDTUNE_AVX2 __m256i gaps(const Eight<Dim>& a, const Eight<Dim>& b)
{
    __m256i any = _mm256_setzero_si256();
    for (int axis = 0; axis < Dim - 1; ++axis) {
        any = _mm256_or_si256(any, _mm256_subs_epu16(a.axes[axis].min, b.axes[axis].max));
        any = _mm256_or_si256(any, _mm256_subs_epu16(b.axes[axis].min, a.axes[axis].max));
    }
    return any;
}

/// For 16 lanes of two steps each: a step that is 0 where neither of `value` is greater.
GRIDTUNE_AVX2 inline __m256i excessOf(__m256i value, __m256i a, __m256i b)
{
    return _mm256_packs_epi32(_mm256_subs_epu16(value, a), _mm256_subs_epu16(value, b));
}

/// In every quarter.
GRIDTUNE_AVX2 inline __m256i twoOf(const Entry& a, const Entry& b)
{
    return _mm256_blend_epi32(_mm256_set1_epi32(std::bit_cast<int>(a)),
                              _mm256_set1_epi32(std::bit_cast<int>(b)), 0b10'10'10'10);
}

GRIDTUNE_AVX2 inline __m256i fourOf(const Span<2>& a, const Span<2>& b, const Span<2>& c, const Span<2>& d)
{
    return quartersOf(
        _mm256_set1_epi64x(std::bit_cast<long long>(a)), _mm256_set1_epi64x(std::bit_cast<long long>(b)),
        _mm256_set1_epi64x(std::bit_cast<long long>(c)), _mm256_set1_epi64x(std::bit_cast<long long>(d)));
}

/// Eight ids, in the order that unpacking sets right, and their spans, in the order that packing does.
struct Picked {
    __m256i ids;
    __m256i front;
    __m256i back;
};

/// Blends plain loads, since the gather instructions are slower than that on many processors.
GRIDTUNE_AVX2 inline Picked pick(Lineup<2> lineup, const std::uint32_t* at)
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

/// Of four spans in each: a step is 0 if that end is not strictly past the other span's opposite end.
GRIDTUNE_AVX2 inline __m256i crossings(__m256i a, __m256i b)
{
    // This makes the steps signed, and turns round the order of the minima.
    const __m256i flips = _mm256_set1_epi64x(std::bit_cast<long long>(0x8000'8000'7FFF'7FFFULL));
    return _mm256_cmpgt_epi16(_mm256_xor_si256(a, flips),
                              _mm256_xor_si256(_mm256_shuffle_epi32(b, 0b10'11'00'01), flips));
}

GRIDTUNE_AVX2 inline void writeMatches(Pair* pairs, __m256i rows, __m256i columns)
{
    interleave(pairs, _mm256_min_epu32(rows, columns), _mm256_max_epu32(rows, columns));
}

GRIDTUNE_AVX2 inline void writeMatches(Hit* hits, __m256i rows, __m256i columns)
{
    interleave(hits, rows, columns);
}

} // namespace gridtune::detail::avx2

#endif
