#pragma once

#include "core/formats/recording/packed_rows.hpp"

#include <span>

namespace gridtune {

/// Single objects, or piles on one spot, that lie or fall far outside everything else.
struct Strays {
    Bounds boundsOfRest{};
    std::size_t count = 0;
    Id first = 0; ///< The slot of one, if there are any.
};

/// `order` lists the rows that count, `all` is their bounds, and their slots lie below `slotCount`.
Strays findStrays(const PackedRows& rows, std::span<const std::uint32_t> order, Id slotCount,
                  const Bounds& all);

} // namespace gridtune
