#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace gridtune {

/// One or two whole numbers above a list of points, which may give the number of the points and their
/// dimension. Only the list itself can show whether they do.
struct CountHeader {
    std::vector<std::size_t> numbers;
    std::size_t firstLine = 0;
    std::size_t lastLine = 0;
    std::string_view rest{}; ///< The text after its last line.

    /// The number of points that it promises, or nothing if it gives another dimension.
    std::optional<std::size_t> countFor(std::size_t dimensions) const;
};

/// The one that starts in this line, if any. Its two numbers come in either order, on one line or on two.
/// Words may follow them, as in qhull's "3 rbox 10 D3".
std::optional<CountHeader> countHeaderAt(std::string_view text, std::size_t line);

} // namespace gridtune
