#pragma once

// Small operations on a register of 8 lanes. `GRIDTUNE_AVX2` is defined where the compiler has them.

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER) && !defined(GRIDTUNE_NO_AVX2) &&          \
    !defined(GRIDTUNE_NO_SIMD)
#define GRIDTUNE_AVX2 __attribute__((target("avx2,bmi,bmi2,fma,popcnt")))

#include "overlap_masks.hpp"

#include <immintrin.h>

namespace gridtune::detail::avx2 {

inline constexpr std::size_t lanes = 8;

GRIDTUNE_AVX2 inline __m256i load(const void* first)
{
    return _mm256_loadu_si256(static_cast<const __m256i*>(first));
}

GRIDTUNE_AVX2 inline void store(void* first, __m256i values)
{
    _mm256_storeu_si256(static_cast<__m256i*>(first), values);
}

GRIDTUNE_AVX2 inline __m256i copiesOf(std::size_t number)
{
    return _mm256_set1_epi32(static_cast<int>(number));
}

/// The numbers of the set bits among the lowest 8, rising.
GRIDTUNE_AVX2 inline __m256i lanesIn(Mask mask)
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
GRIDTUNE_AVX2 inline void storeOnly(Mask kept, std::uint32_t* first, __m256i values)
{
    store(first, _mm256_permutevar8x32_epi32(values, lanesIn(kept)));
}

/// Which bit is set in each lane: its exponent as a float.
GRIDTUNE_AVX2 inline __m256i numbersOf(__m256i bits)
{
    const __m256i floats = _mm256_castps_si256(_mm256_cvtepi32_ps(bits));
    return _mm256_sub_epi32(_mm256_srli_epi32(_mm256_slli_epi32(floats, 1), 24), copiesOf(127));
}

GRIDTUNE_AVX2 inline Mask signsOf(__m256i values)
{
    return _mm256_movemask_ps(_mm256_castsi256_ps(values));
}

GRIDTUNE_AVX2 inline Mask zerosOf(__m256i values)
{
    return signsOf(_mm256_cmpeq_epi32(values, _mm256_setzero_si256()));
}

/// Among the first `count` lanes, which may be more than there are.
GRIDTUNE_AVX2 inline Mask nonZerosOf(__m256i values, std::size_t count)
{
    return _bzhi_u32(~zerosOf(values), static_cast<unsigned>(std::min(count, lanes)));
}

/// The first quarter of `a`, the second of `b`, and so on.
GRIDTUNE_AVX2 inline __m256i quartersOf(__m256i a, __m256i b, __m256i c, __m256i d)
{
    return _mm256_blend_epi32(_mm256_blend_epi32(a, b, 0b00'00'11'00),
                              _mm256_blend_epi32(c, d, 0b11'00'00'00), 0b11'11'00'00);
}

GRIDTUNE_AVX2 inline __m256i upperHalvesOf(__m256i a, __m256i b)
{
    return _mm256_packus_epi32(_mm256_srli_epi32(a, 16), _mm256_srli_epi32(b, 16));
}

/// Which of 32 steps are 0. Packing saturates, so one that is not never becomes 0.
GRIDTUNE_AVX2 inline Mask maskOf(__m256i front, __m256i back)
{
    return _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_packs_epi16(front, back), _mm256_setzero_si256()));
}

template <class Match>
GRIDTUNE_AVX2 void interleave(Match* matches, __m256i first, __m256i second)
{
    store(matches, _mm256_unpacklo_epi32(first, second));
    store(matches + lanes / 2, _mm256_unpackhi_epi32(first, second));
}

} // namespace gridtune::detail::avx2

#endif
