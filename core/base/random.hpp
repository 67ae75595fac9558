#pragma once

#include <cstdint>

namespace gridtune {

struct Range {
    double min = 0;
    double max = 0;

    bool operator==(const Range&) const = default;
};

/// SplitMix64. The distributions of <random> differ between standard libraries, and a seed must
/// give the same scene everywhere.
class Random {
public:
    explicit Random(std::uint64_t seed) : m_state(seed) {}

    /// An independent sequence for each `key`, so that item n needs no draws for the items before it.
    Random branch(std::uint64_t key) const { return Random(Random(Random(m_state).next() ^ key).next()); }

    std::uint64_t next()
    {
        std::uint64_t bits = m_state += 0x9E3779B97F4A7C15U;
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
        return bits ^ bits >> 31;
    }

    double between(double min, double max)
    {
        return min + (max - min) * (static_cast<double>(next() >> 11) * 0x1p-53);
    }
    double within(Range range) { return between(range.min, range.max); }
    std::uint32_t below(std::uint32_t end) { return static_cast<std::uint32_t>((next() >> 32) * end >> 32); }

private:
    std::uint64_t m_state;
};

} // namespace gridtune
