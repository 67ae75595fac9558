#include "core/formats/recording/header_search.hpp"

#include "core/formats/text/field.hpp"
#include "core/formats/text/number_reader.hpp"

#include <ranges>

namespace gridtune {
namespace {

bool isPlainHeader(const TextRow& row)
{
    return !row.comment && !looksLikeData(row) && Columns::isHeader(row.fields);
}

/// The word "position" alone is weaker evidence than several names.
int headerRank(const TextRow& row)
{
    if (!isPlainHeader(row))
        return 0;
    return std::ranges::count_if(row.fields,
                                 [](const std::string& name) { return roleOf(name).has_value(); }) > 1
               ? 2
               : 1;
}

/// A title may mention x and y too, so it is the last such row before data. It is none if the rows above
/// it are data of the same form, or if only they are data.
const TextRow* findPlainHeader(std::span<const TextRow> rows, std::optional<char> separator)
{
    const auto first = std::ranges::find_if(rows, isPlainHeader);
    if (first == rows.end())
        return nullptr;
    const std::span above(rows.begin(), first);
    const std::span candidates(first, std::find_if(first, rows.end(), looksLikeData));
    const TextRow& header = *std::ranges::max_element(std::views::reverse(candidates), {}, headerRank);
    const std::vector<std::string> names = namesIn(header, separator);
    const Columns columns = Columns::firstOfEach(names);
    const bool isLast = above.size() + candidates.size() == rows.size();
    const auto isData = [&](const TextRow& row) {
        return looksLikeData(row) &&
               (isLast || (row.fields.size() == names.size() && fitsUnder(row, columns)));
    };
    return std::ranges::any_of(above, isData) ? nullptr : &header;
}

bool hasOnlyWords(const TextRow& row)
{
    return !row.comment && row.problem.empty() && std::ranges::none_of(row.fields, resemblesNumber) &&
           std::ranges::none_of(row.fields, isSpreadsheetError) && std::ranges::count(row.fields, "") <= 1;
}

} // namespace

bool looksLikeData(const TextRow& row)
{
    return !row.comment && countNumbers(row.fields) >= 2;
}

bool fitsUnder(const TextRow& row, const Columns& columns)
{
    const auto [x, y] = *columns.position();
    return std::ranges::all_of(std::array{x, y, ColumnRole::Frame}, [&](ColumnRole role) {
        const auto column = columns.of(role);
        return !column ||
               (*column < row.fields.size() && countNumbers(std::span(row.fields).subspan(*column, 1)) > 0);
    });
}

std::vector<std::string> namesIn(const TextRow& row, std::optional<char> separator)
{
    std::vector<std::string> names;
    for (std::string_view field : row.fields) {
        const std::size_t colon = field.rfind(':');
        if (row.comment && colon < field.size() &&
            (separator == ' ' ? colon + 1 == field.size() : names.empty())) {
            names.clear();
            field = trimmed(field.substr(colon + 1));
            if (field.empty())
                continue;
        }
        // Between spaces, the unit of "x (m)" looks like a column of its own.
        if (separator == ' ' && field.find_first_of("([") == 0 && !names.empty())
            names.back().append(" ").append(field);
        else
            names.emplace_back(field);
    }
    return names;
}

const TextRow* findHeader(std::span<const TextRow> rows, std::optional<char> separator)
{
    if (const TextRow* plain = findPlainHeader(rows, separator))
        return plain;
    const auto data = std::ranges::find_if(rows, looksLikeData);
    if (data == rows.end() || data == rows.begin())
        return nullptr;
    for (const TextRow& row : std::views::reverse(std::span(rows.begin(), data))) {
        const std::vector<std::string> names = namesIn(row, separator);
        if (row.comment && names.size() == data->fields.size() && Columns::isHeader(names))
            return &row;
    }
    // Its names mean nothing to gridtune, but they do to the user.
    const TextRow& above = *std::prev(data);
    return hasOnlyWords(above) && above.fields.size() == data->fields.size() ? &above : nullptr;
}

} // namespace gridtune
