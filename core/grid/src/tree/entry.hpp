#pragma once

#include <gridtune/settings.hpp>

#include <cstdint>

namespace gridtune::detail {

/// An object in a leaf: its id, and along which axes it starts in that leaf.
///
/// Two overlapping objects may share many leaves, but in only one of them does one or the other
/// start along every axis. That leaf reports the pair.
class Entry {
public:
    static constexpr int startBits = 3;

    Entry() = default;
    constexpr Entry(Id id, unsigned starts) : m_bits(id << startBits | starts) {}

    Id id() const { return m_bits >> startBits; }
    /// Bit n stands for axis n. They are the lowest bits of the entry, where a kernel reads them.
    unsigned starts() const { return m_bits & ((1U << startBits) - 1); }
    bool operator==(const Entry&) const = default;

    Entry withoutStarts(unsigned starts) const
    {
        Entry result = *this;
        result.m_bits &= ~starts;
        return result;
    }

private:
    std::uint32_t m_bits; ///< Left alone at first, so that an array of entries costs nothing to make.
};

static_assert(largestMaxIds - 1 <= ~std::uint32_t{0} >> Entry::startBits, "An entry must hold any id.");

} // namespace gridtune::detail
