#include "core/formats/points/point_collector.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/scene/space.hpp"

namespace gridtune {

PointCollector::PointCollector(std::size_t dimensionCount, char usualDecimalMark)
    : m_numbers(usualDecimalMark)
{
    if (dimensionCount == 3)
        m_points = std::vector<Vec<3, double>>();
}

Result<> PointCollector::add(std::span<const std::string_view> coordinates, std::size_t line)
{
    if (++m_count > limits::rows)
        return fail(overLimit(limits::rows, "points"), {}, line);
    Vec<3, double> point;
    for (int axis = 0; axis < std::ssize(coordinates); ++axis) {
        const auto value = m_numbers.read(coordinates[axis], line);
        if (const auto checked = value.and_then(checkCoordinate); !checked)
            return fail(checked.error().cause, std::string(1, axisNames[axis]), line);
        point[axis] = *value;
    }
    if (auto* flat = std::get_if<std::vector<Vec<2, double>>>(&m_points))
        flat->push_back({point.x, point.y});
    else
        std::get<std::vector<Vec<3, double>>>(m_points).push_back(point);
    return {};
}

Result<PointSet> PointCollector::finish()
{
    if (auto settled = m_numbers.checkSettled(); !settled) {
        settled.error().remedy = "write the numbers with decimal points, and do not group their digits";
        return fail(settled.error());
    }
    return std::move(m_points);
}

} // namespace gridtune
