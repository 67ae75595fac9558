#include "core/formats/point_collector.hpp"

#include "core/formats/field.hpp"
#include "core/scene/scene_check.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gridtune {
namespace {

constexpr std::string_view digits = "0123456789";

std::string_view withoutAnyLeading(std::string_view text, std::string_view characters)
{
    return text.substr(std::min(text.find_first_not_of(characters), text.size()));
}

/// Whether a program that groups thousands with commas could have written `number`.
bool couldBeGrouped(std::string_view number)
{
    number = withoutAnyLeading(number, "+-");
    const std::string_view rest = withoutAnyLeading(number, digits);
    const std::size_t leading = number.size() - rest.size();
    if (!rest.starts_with(','))
        return leading <= 3;
    return leading >= 1 && leading <= 3 && !number.starts_with('0') && rest.size() == 4;
}

} // namespace

bool resemblesNumber(std::string_view text)
{
    const std::vector<std::string_view> placeholders =
        splitAt("nan NaN NAN NA n/a inf Inf INF Infinity null", ' ');
    text = withoutAnyLeading(text, "+-.,");
    return text.find_first_of(digits) == 0 || std::ranges::count(placeholders, text) > 0;
}

PointCollector::PointCollector(std::size_t dimensionCount, bool commasMayGroup)
    : m_commasMayGroup(commasMayGroup)
{
    if (dimensionCount == 3)
        m_points = std::vector<Vec<3, double>>();
}

Result<> PointCollector::add(std::span<const std::string_view> coordinates, std::size_t line)
{
    Vec<3, double> point;
    for (int axis = 0; axis < std::ssize(coordinates); ++axis) {
        const auto value = parseCoordinate(coordinates[axis], line);
        if (!value)
            return fail(value.error().cause, std::string(1, "xyz"[axis]), line);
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
    if (m_commasMayGroup && m_doubt)
        return fail(*m_doubt);
    return std::move(m_points);
}

Result<double> PointCollector::parseCoordinate(std::string_view text, std::size_t line)
{
    if (text.empty())
        return fail("is empty");
    const auto value = parseNumber(text);
    if (const auto checked = value.and_then(checkCoordinate); !checked)
        return fail(checked.error());

    m_commasMayGroup = m_commasMayGroup && couldBeGrouped(text);
    const std::size_t mark = text.find_first_of(".,");
    if (mark == std::string_view::npos)
        return *value;
    if (m_decimalMark != 0 && m_decimalMark != text[mark])
        return fail(fmt::format("{} is unclear, because the decimal mark so far is '{}'", inQuotes(text),
                                m_decimalMark));
    m_decimalMark = text[mark];
    if (m_decimalMark == ',' && !m_doubt)
        m_doubt = Error{.cause = "the comma in " + inQuotes(text) +
                                 " could mark decimals or thousands; write the numbers without commas",
                        .line = line};
    return *value;
}

} // namespace gridtune
