#pragma once

// A register of unsigned 16-bit lanes for each kernel, so that a formula on steps is written once.
// `lanesOf(kernel)` names the type. The portable form says what each operation does.

#include "kernel_choice.hpp"

namespace gridtune::detail {

/// Where step number `step` is in an entry's span, counting through `min` and then `max`. `spans` is by id.
template <int Dim>
const void* addressOfStep(Entry entry, const Span<Dim>* spans, std::size_t step)
{
    return reinterpret_cast<const char*>(spans + entry.id()) + step * sizeof(std::uint16_t);
}

/// A single lane, since compilers do not keep an array of them in a register.
class PortableLanes {
public:
    static constexpr std::size_t width = 1;

    /// The same in every lane.
    PortableLanes(std::uint32_t value = 0) : m_lane(value) {}
    explicit PortableLanes(const std::uint16_t* first) : m_lane(*first) {}

    /// A register for each of four steps of a span, from step number `first`, with a lane for each entry.
    template <int Dim>
    static std::array<PortableLanes, 4> gatherFourSteps(const Entry* entries, const Span<Dim>* spans,
                                                        std::size_t first)
    {
        std::array<std::uint16_t, 4> steps;
        std::memcpy(steps.data(), addressOfStep(*entries, spans, first), sizeof steps);
        return {steps[0], steps[1], steps[2], steps[3]};
    }

    PortableLanes operator|(PortableLanes other) const { return m_lane | other.m_lane; }
    PortableLanes operator^(PortableLanes other) const { return m_lane ^ other.m_lane; }

    /// The difference, or 0 where that would be negative. A mask keeps compilers from branching.
    PortableLanes over(PortableLanes other) const
    {
        const std::uint32_t difference = m_lane - other.m_lane;
        return difference & ((difference >> 31) - 1);
    }

    /// The lower and the upper 16 bits of the product.
    PortableLanes times(PortableLanes other) const { return m_lane * other.m_lane & 0xFFFF; }
    PortableLanes scaledBy(PortableLanes other) const { return m_lane * other.m_lane >> 16; }
    /// All bits where the two are equal, and none elsewhere.
    PortableLanes equals(PortableLanes other) const { return ((m_lane ^ other.m_lane) - 1) >> 16; }

    /// Writes a word for each lane, in any order, with that lane of `lower` as its lower half.
    void storeAbove(PortableLanes lower, std::uint32_t* words) const { *words = m_lane << 16 | lower.m_lane; }

private:
    std::uint32_t m_lane; ///< Its upper half is 0.
};

PortableLanes lanesOf(PortableKernel kernel);

#ifdef GRIDTUNE_SIMD128
namespace simd128 {

class StepLanes {
public:
    static constexpr std::size_t width = 8;

    StepLanes(std::uint16_t value = 0) : m_lanes(copies16(value)) {}
    explicit StepLanes(const std::uint16_t* first) : m_lanes(load(first)) {}

    template <int Dim>
    static std::array<StepLanes, 4> gatherFourSteps(const Entry* entries, const Span<Dim>* spans,
                                                    std::size_t first)
    {
        const auto pairFrom = [&](std::size_t lane) {
            return zipLower16(loadHalf(addressOfStep(entries[lane], spans, first)),
                              loadHalf(addressOfStep(entries[lane + 1], spans, first)));
        };
        const std::array pairs{pairFrom(0), pairFrom(2), pairFrom(4), pairFrom(6)};
        const std::array front{zipLower32(pairs[0], pairs[1]), zipLower32(pairs[2], pairs[3])};
        const std::array back{zipUpper32(pairs[0], pairs[1]), zipUpper32(pairs[2], pairs[3])};
        return {zipLower64(front[0], front[1]), zipUpper64(front[0], front[1]), zipLower64(back[0], back[1]),
                zipUpper64(back[0], back[1])};
    }

    StepLanes operator|(StepLanes other) const { return m_lanes | other.m_lanes; }
    StepLanes operator^(StepLanes other) const { return m_lanes ^ other.m_lanes; }
    StepLanes over(StepLanes other) const { return excessU16(m_lanes, other.m_lanes); }
    StepLanes equals(StepLanes other) const { return equal16(m_lanes, other.m_lanes); }
    StepLanes times(StepLanes other) const { return lowerProduct16(m_lanes, other.m_lanes); }
    StepLanes scaledBy(StepLanes other) const { return upperProductU16(m_lanes, other.m_lanes); }

    void storeAbove(StepLanes lower, std::uint32_t* words) const
    {
        store(words, zipLower16(lower.m_lanes, m_lanes));
        store(words + width / 2, zipUpper16(lower.m_lanes, m_lanes));
    }

private:
    StepLanes(Ints lanes) : m_lanes(lanes) {}

    Ints m_lanes;
};

StepLanes lanesOf(Kernel kernel);

} // namespace simd128
#endif

#ifdef GRIDTUNE_AVX2
namespace avx2 {

class StepLanes {
public:
    static constexpr std::size_t width = 16;

    GRIDTUNE_AVX2 StepLanes(std::uint16_t value = 0) : m_lanes(_mm256_set1_epi16(static_cast<short>(value)))
    {
    }
    GRIDTUNE_AVX2 explicit StepLanes(const std::uint16_t* first) : m_lanes(load(first)) {}
    /// Not trivial, so that code with and without AVX2 agrees on how to pass one in an unoptimised build.
    ~StepLanes() {} // NOLINT(modernize-use-equals-default)
    StepLanes(const StepLanes&) = default;
    StepLanes& operator=(const StepLanes&) = default;

    template <int Dim>
    GRIDTUNE_AVX2 static std::array<StepLanes, 4> gatherFourSteps(const Entry* entries,
                                                                  const Span<Dim>* spans, std::size_t first)
    {
        const auto copiesAt = [&](std::size_t lane) GRIDTUNE_AVX2 {
            long long steps = 0;
            std::memcpy(&steps, addressOfStep(entries[lane], spans, first), sizeof steps);
            return _mm256_set1_epi64x(steps);
        };
        // Each half of the register is transposed by itself.
        const auto pairFrom = [&](std::size_t lane) GRIDTUNE_AVX2 {
            return _mm256_unpacklo_epi16(_mm256_blend_epi32(copiesAt(lane), copiesAt(lane + 8), 0xF0),
                                         _mm256_blend_epi32(copiesAt(lane + 1), copiesAt(lane + 9), 0xF0));
        };
        const __m256i a = pairFrom(0);
        const __m256i b = pairFrom(2);
        const __m256i c = pairFrom(4);
        const __m256i d = pairFrom(6);
        return {_mm256_unpacklo_epi64(_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)),
                _mm256_unpackhi_epi64(_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d)),
                _mm256_unpacklo_epi64(_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d)),
                _mm256_unpackhi_epi64(_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d))};
    }

    GRIDTUNE_AVX2 StepLanes operator|(const StepLanes& other) const
    {
        return _mm256_or_si256(m_lanes, other.m_lanes);
    }
    GRIDTUNE_AVX2 StepLanes operator^(const StepLanes& other) const
    {
        return _mm256_xor_si256(m_lanes, other.m_lanes);
    }
    GRIDTUNE_AVX2 StepLanes over(const StepLanes& other) const
    {
        return _mm256_subs_epu16(m_lanes, other.m_lanes);
    }
    GRIDTUNE_AVX2 StepLanes times(const StepLanes& other) const
    {
        return _mm256_mullo_epi16(m_lanes, other.m_lanes);
    }
    GRIDTUNE_AVX2 StepLanes scaledBy(const StepLanes& other) const
    {
        return _mm256_mulhi_epu16(m_lanes, other.m_lanes);
    }
    GRIDTUNE_AVX2 StepLanes equals(const StepLanes& other) const
    {
        return _mm256_cmpeq_epi16(m_lanes, other.m_lanes);
    }

    GRIDTUNE_AVX2 void storeAbove(const StepLanes& lower, std::uint32_t* words) const
    {
        store(words, _mm256_unpacklo_epi16(lower.m_lanes, m_lanes));
        store(words + width / 2, _mm256_unpackhi_epi16(lower.m_lanes, m_lanes));
    }

private:
    GRIDTUNE_AVX2 StepLanes(__m256i values) : m_lanes(values) {}

    __m256i m_lanes;
};

StepLanes lanesOf(Kernel kernel);

} // namespace avx2
#endif

} // namespace gridtune::detail
