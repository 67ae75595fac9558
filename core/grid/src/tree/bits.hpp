#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace gridtune::detail {

/// Item n is `1 << n`. SSE2 cannot shift each lane by its own amount, but it can load from a table.
template <class Lane>
inline constexpr auto bitOf = [] {
    std::array<Lane, std::numeric_limits<Lane>::digits> table{};
    for (unsigned n = 0; n < table.size(); ++n)
        table[n] = static_cast<Lane>(Lane{1} << n);
    return table;
}();

/// A place below `size` for each turn of a sample. Steps of the golden ratio spread evenly, and fall in with
/// no pattern, such as every tenth.
constexpr std::size_t sampledPlace(std::size_t turn, std::size_t size)
{
    constexpr std::uint32_t goldenStep = 0x9E37'79B9;
    return std::uint64_t{size} * static_cast<std::uint32_t>((turn + 1) * goldenStep) >> 32;
}

/// The bits in which two values differ, folded into one word. It takes a few loads and no branch.
template <class Value, std::size_t Offset = 0>
inline std::uint64_t differingBits(const Value& a, const Value& b)
{
    using Word = std::conditional_t<sizeof a - Offset >= 8, std::uint64_t, std::uint32_t>;
    Word first = 0;
    Word second = 0;
    std::memcpy(&first, reinterpret_cast<const char*>(&a) + Offset, sizeof first);
    std::memcpy(&second, reinterpret_cast<const char*>(&b) + Offset, sizeof second);
    if constexpr (Offset + sizeof first < sizeof a)
        return (first ^ second) | differingBits<Value, Offset + sizeof first>(a, b);
    else
        return first ^ second;
}

} // namespace gridtune::detail
