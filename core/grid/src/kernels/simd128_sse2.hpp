#pragma once

// The operations of simd128.hpp in SSE2, which every x86-64 processor has.

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define GRIDTUNE_SIMD128 "SSE2"

#include <array>
#include <cstdint>
#include <emmintrin.h>

namespace gridtune::detail::simd128 {

struct Ints {
    __m128i raw;
};

struct Floats {
    __m128 raw;
};

struct Doubles {
    __m128d raw;
};

/// These keep the bits.
inline Floats asFloats(Ints a)
{
    return {_mm_castsi128_ps(a.raw)};
}

inline Ints asInts(Floats a)
{
    return {_mm_castps_si128(a.raw)};
}

inline Ints asInts(Doubles a)
{
    return {_mm_castpd_si128(a.raw)};
}

// Memory

inline Ints load(const void* first)
{
    return {_mm_loadu_si128(static_cast<const __m128i*>(first))};
}

/// Reads 64 bits, and leaves the upper half 0.
inline Ints loadHalf(const void* first)
{
    return {_mm_loadl_epi64(static_cast<const __m128i*>(first))};
}

/// Reads 64 bits from each.
inline Ints loadHalves(const void* lower, const void* upper)
{
    return {_mm_unpacklo_epi64(loadHalf(lower).raw, loadHalf(upper).raw)};
}

inline Doubles loadDoubles(const double* first)
{
    return {_mm_loadu_pd(first)};
}

/// Reads 2 floats.
inline Doubles loadDoubles(const float* first)
{
    return {_mm_cvtps_pd(asFloats(loadHalf(first)).raw)};
}

inline void store(void* first, Ints a)
{
    _mm_storeu_si128(static_cast<__m128i*>(first), a.raw);
}

/// The other lanes are 0.
inline Ints laneOf(std::uint32_t first)
{
    return {_mm_cvtsi32_si128(static_cast<int>(first))};
}

inline Ints copies16(std::uint16_t lane)
{
    return {_mm_set1_epi16(static_cast<short>(lane))};
}

inline Ints copies32(std::uint32_t lane)
{
    return {_mm_set1_epi32(static_cast<int>(lane))};
}

inline Ints copies64(std::uint64_t lane)
{
    return {_mm_set1_epi64x(static_cast<long long>(lane))};
}

inline Floats copies(float lane)
{
    return {_mm_set1_ps(lane)};
}

inline Doubles copies(double lane)
{
    return {_mm_set1_pd(lane)};
}

inline std::uint64_t lowerHalfOf(Ints a)
{
    return static_cast<std::uint64_t>(_mm_cvtsi128_si64(a.raw));
}

// Bits

inline Ints operator&(Ints a, Ints b)
{
    return {_mm_and_si128(a.raw, b.raw)};
}

inline Ints operator|(Ints a, Ints b)
{
    return {_mm_or_si128(a.raw, b.raw)};
}

inline Ints operator^(Ints a, Ints b)
{
    return {_mm_xor_si128(a.raw, b.raw)};
}

/// `a & ~b`.
inline Ints without(Ints a, Ints b)
{
    return {_mm_andnot_si128(b.raw, a.raw)};
}

template <int Bits>
Ints shiftLeft32(Ints a)
{
    return {_mm_slli_epi32(a.raw, Bits)};
}

template <int Bits>
Ints shiftRightU32(Ints a)
{
    return {_mm_srli_epi32(a.raw, Bits)};
}

template <int Bits>
Ints shiftRightS32(Ints a)
{
    return {_mm_srai_epi32(a.raw, Bits)};
}

// Integers

inline Ints subtract16(Ints a, Ints b)
{
    return {_mm_sub_epi16(a.raw, b.raw)};
}

inline Ints add32(Ints a, Ints b)
{
    return {_mm_add_epi32(a.raw, b.raw)};
}

inline Ints subtract32(Ints a, Ints b)
{
    return {_mm_sub_epi32(a.raw, b.raw)};
}

/// `a - b`, or 0 where that would be negative.
inline Ints excessU16(Ints a, Ints b)
{
    return {_mm_subs_epu16(a.raw, b.raw)};
}

/// The halves of each product's 32 bits.
inline Ints lowerProduct16(Ints a, Ints b)
{
    return {_mm_mullo_epi16(a.raw, b.raw)};
}

inline Ints upperProductU16(Ints a, Ints b)
{
    return {_mm_mulhi_epu16(a.raw, b.raw)};
}

inline Ints maxS16(Ints a, Ints b)
{
    return {_mm_max_epi16(a.raw, b.raw)};
}

inline Ints equal8(Ints a, Ints b)
{
    return {_mm_cmpeq_epi8(a.raw, b.raw)};
}

inline Ints equal16(Ints a, Ints b)
{
    return {_mm_cmpeq_epi16(a.raw, b.raw)};
}

inline Ints equal32(Ints a, Ints b)
{
    return {_mm_cmpeq_epi32(a.raw, b.raw)};
}

inline Ints greaterS16(Ints a, Ints b)
{
    return {_mm_cmpgt_epi16(a.raw, b.raw)};
}

inline Ints greaterS32(Ints a, Ints b)
{
    return {_mm_cmpgt_epi32(a.raw, b.raw)};
}

// Rearranging

/// The lanes of `a` and then of `b`, at half the width. Those that do not fit saturate.
inline Ints packS16(Ints a, Ints b)
{
    return {_mm_packs_epi16(a.raw, b.raw)};
}

inline Ints packS32(Ints a, Ints b)
{
    return {_mm_packs_epi32(a.raw, b.raw)};
}

/// `a[0], b[0], a[1], b[1]` and so on, from the lower halves.
inline Ints zipLower16(Ints a, Ints b)
{
    return {_mm_unpacklo_epi16(a.raw, b.raw)};
}

inline Ints zipUpper16(Ints a, Ints b)
{
    return {_mm_unpackhi_epi16(a.raw, b.raw)};
}

inline Ints zipLower32(Ints a, Ints b)
{
    return {_mm_unpacklo_epi32(a.raw, b.raw)};
}

inline Ints zipUpper32(Ints a, Ints b)
{
    return {_mm_unpackhi_epi32(a.raw, b.raw)};
}

inline Ints zipLower64(Ints a, Ints b)
{
    return {_mm_unpacklo_epi64(a.raw, b.raw)};
}

inline Ints zipUpper64(Ints a, Ints b)
{
    return {_mm_unpackhi_epi64(a.raw, b.raw)};
}

/// `a[0], a[2], b[0], b[2]`.
inline Ints evens32(Ints a, Ints b)
{
    return asInts(Floats{_mm_shuffle_ps(asFloats(a).raw, asFloats(b).raw, 0b10'00'10'00)});
}

inline Ints odds32(Ints a, Ints b)
{
    return asInts(Floats{_mm_shuffle_ps(asFloats(a).raw, asFloats(b).raw, 0b11'01'11'01)});
}

/// `a[1], a[0], a[3], a[2]`.
inline Ints swapNeighbours32(Ints a)
{
    return {_mm_shuffle_epi32(a.raw, 0b10'11'00'01)};
}

/// One lane in all four.
template <int Lane>
Ints spread32(Ints a)
{
    return {_mm_shuffle_epi32(a.raw, Lane * 0b01'01'01'01)};
}

// Masks

/// A bit for each lane of a condition.
inline unsigned maskOf8(Ints condition)
{
    return static_cast<unsigned>(_mm_movemask_epi8(condition.raw));
}

inline unsigned maskOf16(Ints condition)
{
    return maskOf8(packS16(condition, copies32(0)));
}

inline unsigned maskOf32(Ints condition)
{
    return static_cast<unsigned>(_mm_movemask_ps(asFloats(condition).raw));
}

/// Whether a condition holds in any lane.
inline bool any(Ints condition)
{
    return maskOf8(condition) != 0;
}

/// Writes the 32-bit lanes whose bits are set in `kept` side by side, and other numbers in the rest of 4
/// lanes.
inline void storeOnly(unsigned kept, std::uint32_t* first, Ints a)
{
    // SSE2 has no shuffle by a table. So each half closes its own gap, and is stored by itself.
    static constexpr auto gaps = [] {
        std::array<std::array<std::int32_t, 4>, 16> table{};
        for (unsigned bits = 0; bits < table.size(); ++bits)
            table[bits] = {(bits & 1U) == 0 ? -1 : 0, 0, (bits & 4U) == 0 ? -1 : 0, 0};
        return table;
    }();
    const Ints closed = a ^ ((a ^ swapNeighbours32(a)) & load(&gaps[kept]));
    store(first, closed);
    _mm_storeh_pi(reinterpret_cast<__m64*>(first + ((kept & 3U) + 1) / 2), asFloats(closed).raw);
}

// Floats and doubles

inline Floats floatsOfS32(Ints a)
{
    return {_mm_cvtepi32_ps(a.raw)};
}

/// The lanes of `a` and then of `b`, rounded toward 0. They must fit 32 signed bits.
inline Ints truncate(Doubles a, Doubles b)
{
    return {_mm_unpacklo_epi64(_mm_cvttpd_epi32(a.raw), _mm_cvttpd_epi32(b.raw))};
}

inline Ints operator<(Floats a, Floats b)
{
    return asInts(Floats{_mm_cmplt_ps(a.raw, b.raw)});
}

inline Ints operator<=(Floats a, Floats b)
{
    return asInts(Floats{_mm_cmple_ps(a.raw, b.raw)});
}

inline Doubles operator+(Doubles a, Doubles b)
{
    return {_mm_add_pd(a.raw, b.raw)};
}

inline Doubles operator-(Doubles a, Doubles b)
{
    return {_mm_sub_pd(a.raw, b.raw)};
}

inline Doubles operator*(Doubles a, Doubles b)
{
    return {_mm_mul_pd(a.raw, b.raw)};
}

inline Doubles operator/(Doubles a, Doubles b)
{
    return {_mm_div_pd(a.raw, b.raw)};
}

/// Here and in `max`, `b` must be a number, and is the result where `a` is a quiet NaN.
inline Doubles min(Doubles a, Doubles b)
{
    return {_mm_min_pd(a.raw, b.raw)};
}

inline Doubles max(Doubles a, Doubles b)
{
    return {_mm_max_pd(a.raw, b.raw)};
}

} // namespace gridtune::detail::simd128

#endif
