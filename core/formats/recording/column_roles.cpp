#include "core/formats/recording/column_roles.hpp"

#include "core/formats/text/field.hpp"
#include "core/formats/text/number_reader.hpp"
#include "core/formats/text/vector_text.hpp"

#include <cmath>
#include <functional>
#include <set>

namespace gridtune {
namespace {

std::string_view fieldOf(const TextRow& row, std::size_t column)
{
    return column < row.fields.size() ? row.fields[column] : std::string_view();
}

bool isFraction(std::string_view field)
{
    const double number = parseNumber(field).value_or(0);
    return number != std::floor(number);
}

/// Gives roles to the columns that have none, by their names and their first values.
class Guesser {
public:
    explicit Guesser(const TableHead& head)
        : m_head(head), m_rows(head.dataRows()), m_roles(statedRoles(head, {}))
    {
        std::erase_if(m_rows, [](const TextRow& row) { return !row.problem.empty(); });
    }

    ColumnRoles guess()
    {
        if (!has(ColumnRole::Left) && !has(ColumnRole::XMin) && !has(ColumnRole::Position))
            guessPosition();
        if (!has(ColumnRole::Frame) && !has(ColumnRole::Time))
            give(ColumnRole::Frame,
                 findFree([&](std::size_t i) { return isWhole(i) && isBeforePosition(i); }));
        give(ColumnRole::Id, idColumn());
        return m_roles;
    }

    std::optional<std::size_t> idColumn() const
    {
        const std::size_t frame = columnOf(has(ColumnRole::Frame) ? ColumnRole::Frame : ColumnRole::Time);
        return findFree([&](std::size_t column) {
            std::set<std::pair<std::string_view, std::string_view>> seen;
            return isBeforePosition(column) && std::ranges::all_of(m_rows, [&](const TextRow& row) {
                       const std::string_view field = fieldOf(row, column);
                       return !field.empty() && !isFraction(field) &&
                              seen.emplace(fieldOf(row, frame), field).second;
                   });
        });
    }

private:
    using Test = std::function<bool(std::size_t)>;

    /// The number of columns if none has it.
    std::size_t columnOf(ColumnRole role) const { return std::ranges::find(m_roles, role) - m_roles.begin(); }
    bool has(ColumnRole role) const { return columnOf(role) < m_roles.size(); }
    bool isBeforePosition(std::size_t column) const
    {
        return column < std::min({columnOf(ColumnRole::X), columnOf(ColumnRole::Left),
                                  columnOf(ColumnRole::XMin), columnOf(ColumnRole::Position)});
    }

    std::size_t countIn(std::size_t column, bool (*test)(std::string_view)) const
    {
        return std::ranges::count_if(m_rows, [&](const TextRow& row) { return test(fieldOf(row, column)); });
    }
    bool isNumeric(std::size_t column) const
    {
        return 2 * countIn(column, isNumberInAnyForm) > m_rows.size();
    }
    bool isWhole(std::size_t column) const { return isNumeric(column) && countIn(column, isFraction) == 0; }

    std::optional<std::size_t> findFree(const Test& test, std::size_t from = 0) const
    {
        for (std::size_t column = from; column < m_roles.size() && !m_rows.empty(); ++column) {
            if (!m_roles[column] && test(column))
                return column;
        }
        return std::nullopt;
    }

    void give(ColumnRole role, std::optional<std::size_t> column)
    {
        if (column && !has(role))
            m_roles[*column] = role;
    }

    void guessPosition()
    {
        for (int axis = 0; axis < 3; ++axis) {
            const std::string initials{"xyz"[axis], "XYZ"[axis]};
            give(along(axis, ColumnRole::X), findFree([&](std::size_t i) {
                     return i < m_head.names.size() && m_head.names[i].find_first_of(initials) == 0 &&
                            isNumeric(i);
                 }));
        }
        if (!has(ColumnRole::X))
            give(ColumnRole::Position,
                 findFree([&](std::size_t i) { return 2 * countIn(i, isVector) > m_rows.size(); }));
        if (has(ColumnRole::Position))
            return;
        // Counters tend to come first, and to be whole.
        const Test numeric = [&](std::size_t i) { return isNumeric(i); };
        give(ColumnRole::X,
             findFree([&](std::size_t i) { return numeric(i) && !isWhole(i) && findFree(numeric, i + 1); }));
        give(ColumnRole::X, findFree(numeric, std::clamp<std::size_t>(m_roles.size(), 2, 4) - 2));
        give(ColumnRole::Y, findFree(numeric, columnOf(ColumnRole::X)));
    }

    const TableHead& m_head;
    std::vector<TextRow> m_rows;
    ColumnRoles m_roles;
};

} // namespace

ColumnRoles statedRoles(const TableHead& head, std::string_view list)
{
    constexpr std::size_t mostColumns = 500;
    const std::vector<std::string_view> names =
        list.empty() ? std::vector<std::string_view>(head.names.begin(), head.names.end())
                     : splitAt(list, ',');
    std::size_t width = std::max(names.size(), head.names.size());
    for (const TextRow& row : head.dataRows())
        width = std::max(width, row.fields.size());

    ColumnRoles roles(std::min(width, mostColumns));
    for (std::size_t column = 0; column < std::min(names.size(), roles.size()); ++column) {
        if (const auto role = roleOf(names[column]); std::ranges::count(roles, role) == 0)
            roles[column] = role;
    }
    if (std::ranges::count(roles, ColumnRole::Query) == 0)
        std::ranges::replace_if(
            roles, [](auto role) { return role && needsQueryColumn(*role); }, std::nullopt);
    return roles;
}

ColumnRoles suggestedRoles(const TableHead& head)
{
    return Guesser(head).guess();
}

std::string listOf(const ColumnRoles& roles)
{
    std::string list;
    for (const std::optional<ColumnRole>& role : roles)
        list.append(list.empty() ? "" : ",").append(role ? roleNames.of(*role) : "_");
    while (list.ends_with(",_"))
        list.resize(list.size() - 2);
    return list;
}

std::optional<std::size_t> likelyIdColumn(const TableHead& head)
{
    const auto column = Guesser(head).idColumn();
    return column && *column < head.names.size() && !head.names[*column].empty() ? column : std::nullopt;
}

} // namespace gridtune
