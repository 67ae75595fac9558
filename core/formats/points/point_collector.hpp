#pragma once

#include "core/formats/points/point_set.hpp"
#include "core/formats/text/number_reader.hpp"

#include <span>

namespace gridtune {

/// Turns the coordinates of one file into points.
class PointCollector {
public:
    PointCollector(std::size_t dimensionCount, char usualDecimalMark);

    /// There is one of `coordinates` for each dimension.
    Result<> add(std::span<const std::string_view> coordinates, std::size_t line);
    Result<PointSet> finish();

private:
    PointSet m_points;
    std::size_t m_count = 0;
    NumberReader m_numbers;
};

} // namespace gridtune
