#pragma once

#include "core/formats/point_set.hpp"
#include "core/scene/error.hpp"

#include <optional>
#include <span>

namespace gridtune {

/// Whether `text` was meant as a number, though it may be a bad one such as "1.2.3" or "NaN".
bool resemblesNumber(std::string_view text);

/// Turns the coordinates of one file into points, and sees that they all use one decimal mark.
class PointCollector {
public:
    /// With `commasMayGroup`, a file is refused if each of its commas could as well mark thousands.
    PointCollector(std::size_t dimensionCount, bool commasMayGroup);

    /// There is one of `coordinates` for each dimension.
    Result<> add(std::span<const std::string_view> coordinates, std::size_t line);
    Result<PointSet> finish();

private:
    Result<double> parseCoordinate(std::string_view text, std::size_t line);

    PointSet m_points;
    char m_decimalMark = 0;
    bool m_commasMayGroup;
    std::optional<Error> m_doubt; ///< About the first number that has a comma.
};

} // namespace gridtune
