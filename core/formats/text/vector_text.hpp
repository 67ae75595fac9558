#pragma once

// A vector in one cell, as engines print it: "(1.00, 2.00, 3.00)", "Vector2(1, 2)" or "X=1 Y=2 Z=3".

#include <array>
#include <optional>
#include <string_view>

namespace gridtune {

struct VectorText {
    std::array<std::string_view, 4> parts{}; ///< Not yet known to be numbers.
    std::size_t size = 0;
};

/// Brackets and axis names are optional. Nothing if there are over four parts, or the axes are out of order.
std::optional<VectorText> splitVector(std::string_view text);

/// Of the brackets or the run of named axes that `text` starts with, or 0. They may hold separators.
std::size_t vectorLength(std::string_view text);

/// Whether it is two or more numbers that brackets or axis names hold together.
bool isVector(std::string_view text);

} // namespace gridtune
