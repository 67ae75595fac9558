#pragma once

// The operations of simd128.hpp in NEON, for AArch64. simd128_sse2.hpp says what each does.

#if (defined(__AARCH64EL__) && defined(__ARM_NEON)) || defined(_M_ARM64)
#define GRIDTUNE_SIMD128 "NEON"

#include <arm_neon.h>
#include <array>
#include <bit>
#include <cstdint>

namespace gridtune::detail::simd128 {

struct Ints {
    uint32x4_t raw;
};

struct Floats {
    float32x4_t raw;
};

struct Doubles {
    float64x2_t raw;
};

// NEON has a type for each kind of lane.
template <class Lanes>
Ints intsOf(Lanes lanes)
{
    return std::bit_cast<Ints>(lanes);
}

inline uint8x16_t u8(Ints a)
{
    return vreinterpretq_u8_u32(a.raw);
}

inline uint16x8_t u16(Ints a)
{
    return vreinterpretq_u16_u32(a.raw);
}

inline uint64x2_t u64(Ints a)
{
    return vreinterpretq_u64_u32(a.raw);
}

inline int16x8_t s16(Ints a)
{
    return vreinterpretq_s16_u32(a.raw);
}

inline int32x4_t s32(Ints a)
{
    return vreinterpretq_s32_u32(a.raw);
}

inline uint8x8_t halfAt(const void* first)
{
    return vld1_u8(static_cast<const std::uint8_t*>(first));
}

inline Floats asFloats(Ints a)
{
    return {vreinterpretq_f32_u32(a.raw)};
}

inline Ints asInts(Floats a)
{
    return intsOf(a.raw);
}

inline Ints asInts(Doubles a)
{
    return intsOf(a.raw);
}

// Memory

inline Ints load(const void* first)
{
    return intsOf(vld1q_u8(static_cast<const std::uint8_t*>(first)));
}

inline Ints loadHalf(const void* first)
{
    return intsOf(vcombine_u8(halfAt(first), vdup_n_u8(0)));
}

inline Ints loadHalves(const void* lower, const void* upper)
{
    return intsOf(vcombine_u8(halfAt(lower), halfAt(upper)));
}

inline Doubles loadDoubles(const double* first)
{
    return {vld1q_f64(first)};
}

inline Doubles loadDoubles(const float* first)
{
    return {vcvt_f64_f32(vld1_f32(first))};
}

inline void store(void* first, Ints a)
{
    vst1q_u8(static_cast<std::uint8_t*>(first), u8(a));
}

inline Ints laneOf(std::uint32_t first)
{
    return {vsetq_lane_u32(first, vdupq_n_u32(0), 0)};
}

inline Ints copies16(std::uint16_t lane)
{
    return intsOf(vdupq_n_u16(lane));
}

inline Ints copies32(std::uint32_t lane)
{
    return {vdupq_n_u32(lane)};
}

inline Ints copies64(std::uint64_t lane)
{
    return intsOf(vdupq_n_u64(lane));
}

inline Floats copies(float lane)
{
    return {vdupq_n_f32(lane)};
}

inline Doubles copies(double lane)
{
    return {vdupq_n_f64(lane)};
}

inline std::uint64_t lowerHalfOf(Ints a)
{
    return vgetq_lane_u64(u64(a), 0);
}

// Bits

inline Ints operator&(Ints a, Ints b)
{
    return {vandq_u32(a.raw, b.raw)};
}

inline Ints operator|(Ints a, Ints b)
{
    return {vorrq_u32(a.raw, b.raw)};
}

inline Ints operator^(Ints a, Ints b)
{
    return {veorq_u32(a.raw, b.raw)};
}

inline Ints without(Ints a, Ints b)
{
    return {vbicq_u32(a.raw, b.raw)};
}

template <int Bits>
Ints shiftLeft32(Ints a)
{
    return {vshlq_n_u32(a.raw, Bits)};
}

template <int Bits>
Ints shiftRightU32(Ints a)
{
    return {vshrq_n_u32(a.raw, Bits)};
}

template <int Bits>
Ints shiftRightS32(Ints a)
{
    return intsOf(vshrq_n_s32(s32(a), Bits));
}

// Integers

inline Ints subtract16(Ints a, Ints b)
{
    return intsOf(vsubq_u16(u16(a), u16(b)));
}

inline Ints add32(Ints a, Ints b)
{
    return {vaddq_u32(a.raw, b.raw)};
}

inline Ints subtract32(Ints a, Ints b)
{
    return {vsubq_u32(a.raw, b.raw)};
}

inline Ints excessU16(Ints a, Ints b)
{
    return intsOf(vqsubq_u16(u16(a), u16(b)));
}

inline Ints lowerProduct16(Ints a, Ints b)
{
    return intsOf(vmulq_u16(u16(a), u16(b)));
}

inline Ints upperProductU16(Ints a, Ints b)
{
    const uint32x4_t front = vmull_u16(vget_low_u16(u16(a)), vget_low_u16(u16(b)));
    return intsOf(vshrn_high_n_u32(vshrn_n_u32(front, 16), vmull_high_u16(u16(a), u16(b)), 16));
}

inline Ints maxS16(Ints a, Ints b)
{
    return intsOf(vmaxq_s16(s16(a), s16(b)));
}

inline Ints equal8(Ints a, Ints b)
{
    return intsOf(vceqq_u8(u8(a), u8(b)));
}

inline Ints equal16(Ints a, Ints b)
{
    return intsOf(vceqq_u16(u16(a), u16(b)));
}

inline Ints equal32(Ints a, Ints b)
{
    return {vceqq_u32(a.raw, b.raw)};
}

inline Ints greaterS16(Ints a, Ints b)
{
    return intsOf(vcgtq_s16(s16(a), s16(b)));
}

inline Ints greaterS32(Ints a, Ints b)
{
    return {vcgtq_s32(s32(a), s32(b))};
}

// Rearranging

inline Ints packS16(Ints a, Ints b)
{
    return intsOf(vqmovn_high_s16(vqmovn_s16(s16(a)), s16(b)));
}

inline Ints packS32(Ints a, Ints b)
{
    return intsOf(vqmovn_high_s32(vqmovn_s32(s32(a)), s32(b)));
}

inline Ints zipLower16(Ints a, Ints b)
{
    return intsOf(vzip1q_u16(u16(a), u16(b)));
}

inline Ints zipUpper16(Ints a, Ints b)
{
    return intsOf(vzip2q_u16(u16(a), u16(b)));
}

inline Ints zipLower32(Ints a, Ints b)
{
    return {vzip1q_u32(a.raw, b.raw)};
}

inline Ints zipUpper32(Ints a, Ints b)
{
    return {vzip2q_u32(a.raw, b.raw)};
}

inline Ints zipLower64(Ints a, Ints b)
{
    return intsOf(vzip1q_u64(u64(a), u64(b)));
}

inline Ints zipUpper64(Ints a, Ints b)
{
    return intsOf(vzip2q_u64(u64(a), u64(b)));
}

inline Ints evens32(Ints a, Ints b)
{
    return {vuzp1q_u32(a.raw, b.raw)};
}

inline Ints odds32(Ints a, Ints b)
{
    return {vuzp2q_u32(a.raw, b.raw)};
}

inline Ints swapNeighbours32(Ints a)
{
    return {vrev64q_u32(a.raw)};
}

template <int Lane>
Ints spread32(Ints a)
{
    return {vdupq_laneq_u32(a.raw, Lane)};
}

// Masks

inline unsigned maskOf8(Ints condition)
{
    const uint8x16_t bits = u8(condition & copies64(0x8040'2010'0804'0201));
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
}

inline unsigned maskOf16(Ints condition)
{
    static constexpr std::array<std::uint16_t, 8> bits{1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16(u16(condition & load(bits.data())));
}

inline unsigned maskOf32(Ints condition)
{
    static constexpr std::array<std::uint32_t, 4> bits{1, 2, 4, 8};
    return vaddvq_u32((condition & load(bits.data())).raw);
}

inline bool any(Ints condition)
{
    return vmaxvq_u32(condition.raw) != 0;
}

inline void storeOnly(unsigned kept, std::uint32_t* first, Ints a)
{
    static constexpr auto bytes = [] {
        std::array<std::array<std::uint32_t, 4>, 16> table{};
        for (unsigned bits = 0; bits < table.size(); ++bits) {
            for (unsigned rest = bits, place = 0; rest != 0; rest &= rest - 1)
                table[bits][place++] = 0x0302'0100U + 0x0404'0404U * std::countr_zero(rest);
        }
        return table;
    }();
    store(first, intsOf(vqtbl1q_u8(u8(a), u8(load(&bytes[kept])))));
}

// Floats and doubles

inline Floats floatsOfS32(Ints a)
{
    return {vcvtq_f32_s32(s32(a))};
}

inline Ints truncate(Doubles a, Doubles b)
{
    return intsOf(
        vuzp1q_s32(vreinterpretq_s32_s64(vcvtq_s64_f64(a.raw)), vreinterpretq_s32_s64(vcvtq_s64_f64(b.raw))));
}

inline Ints operator<(Floats a, Floats b)
{
    return {vcltq_f32(a.raw, b.raw)};
}

inline Ints operator<=(Floats a, Floats b)
{
    return {vcleq_f32(a.raw, b.raw)};
}

inline Doubles operator+(Doubles a, Doubles b)
{
    return {vaddq_f64(a.raw, b.raw)};
}

inline Doubles operator-(Doubles a, Doubles b)
{
    return {vsubq_f64(a.raw, b.raw)};
}

inline Doubles operator*(Doubles a, Doubles b)
{
    return {vmulq_f64(a.raw, b.raw)};
}

inline Doubles operator/(Doubles a, Doubles b)
{
    return {vdivq_f64(a.raw, b.raw)};
}

inline Doubles min(Doubles a, Doubles b)
{
    return {vminnmq_f64(a.raw, b.raw)};
}

inline Doubles max(Doubles a, Doubles b)
{
    return {vmaxnmq_f64(a.raw, b.raw)};
}

} // namespace gridtune::detail::simd128

#endif
