#include "core/formats/points/point_list.hpp"

#include "core/formats/points/count_header.hpp"
#include "core/formats/points/point_collector.hpp"
#include "core/formats/text/columns.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/separator.hpp"
#include "core/formats/text/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <ranges>

namespace gridtune {
namespace {

/// The fields that hold x, y and perhaps z.
using Positions = std::vector<std::size_t>;

/// The rows that show a list's layout.
struct ListHead {
    TextRow header; ///< Without fields if there is none.
    TextRow firstPoint;
};

/// Without the empty fields at the end, which spreadsheets add.
std::size_t widthOf(const TextRow& row)
{
    std::size_t width = row.fields.size();
    while (width > 0 && row.fields[width - 1].empty())
        --width;
    return width;
}

std::string valuesText(std::size_t count)
{
    return fmt::format("{} value{}", count, count == 1 ? "" : "s");
}

bool resemblesValue(std::string_view field)
{
    return resemblesNumber(field) || isSpreadsheetError(field);
}

/// When in doubt a row is a point and no title, so that a bad one is reported.
bool resemblesPoint(const TextRow& row)
{
    const std::size_t numbers = std::ranges::count_if(row.fields, resemblesValue);
    return !row.comment && 2 * numbers >= widthOf(row);
}

bool namesCoordinates(const TextRow& row)
{
    return Columns::isHeader(row.fields) && std::ranges::none_of(row.fields, isNumber);
}

/// Up to the first that holds two numbers, without the comments that are no header.
Result<std::vector<TextRow>> leadingRows(std::string_view text, char separator)
{
    constexpr std::size_t mostRows = 1000;
    TableReader reader(TextStream(text), separator);
    std::vector<TextRow> rows;
    for (TextRow row; rows.size() < mostRows;) {
        const auto read = reader.next(row);
        if (!read)
            return fail(read.error());
        if (!*read)
            break;
        // Between spaces, the unit of "x (m)" looks like a column of its own.
        if (separator == ' ' && namesCoordinates(row))
            std::erase_if(row.fields,
                          [](const std::string& field) { return field.find_first_of("([") == 0; });
        if (!row.comment || namesCoordinates(row))
            rows.push_back(row);
        if (!row.comment && std::ranges::count_if(row.fields, isNumber) >= 2)
            break;
    }
    return rows;
}

/// A plain row that names x and y, or else the last row before the points that is as wide as they are.
Result<ListHead> findHead(const std::vector<TextRow>& rows)
{
    const auto named = std::ranges::find_if(
        std::views::reverse(rows), [](const TextRow& row) { return !row.comment && namesCoordinates(row); });
    const bool isNamed = named != rows.rend();
    const auto first = std::find_if(named.base(), rows.end(), [&](const TextRow& row) {
        return isNamed ? !row.comment && std::ranges::any_of(row.fields, resemblesValue)
                       : resemblesPoint(row);
    });
    if (first == rows.end())
        return fail("the file has no points: no line holds two or three numbers");
    if (isNamed)
        return ListHead{*named, *first};
    const bool hasHeader = first != rows.begin() && widthOf(*std::prev(first)) == widthOf(*first);
    return ListHead{hasHeader ? *std::prev(first) : TextRow{}, *first};
}

/// Whether a column numbers or names the points, and so is no coordinate.
bool isLabel(const ListHead& head, std::size_t column)
{
    const std::string& name = head.header.fields[column];
    if (name.empty() || name == "index" || name == "Index")
        return true;
    const auto columns = Columns::fromHeader(std::vector<std::string>{name, "x", "y"});
    return columns && (columns->has(ColumnRole::Id) || columns->has(ColumnRole::Frame) ||
                       columns->has(ColumnRole::Time) || columns->has(ColumnRole::Layer));
}

/// Other columns are passed over, unless one of them could be a z by another name.
Result<Positions> namedPositions(const ListHead& head)
{
    const auto refuse = [&](const std::string& cause) { return fail(cause, {}, head.header.line); };
    const auto columns = Columns::fromHeader(head.header.fields);
    if (!columns || !columns->has(ColumnRole::X))
        return refuse("the header is unclear; keep only the columns x, y and perhaps z");
    Positions positions{*columns->of(ColumnRole::X), *columns->of(ColumnRole::Y)};
    if (const auto z = columns->of(ColumnRole::Z)) {
        positions.push_back(*z);
        return positions;
    }
    for (std::size_t column = 0; column < std::min(widthOf(head.header), widthOf(head.firstPoint));
         ++column) {
        if (std::ranges::count(positions, column) == 0 && !isLabel(head, column) &&
            isNumber(head.firstPoint.fields[column]))
            return refuse("the column " + inQuotes(head.header.fields[column]) +
                          " could be a coordinate; call it z, or remove it");
    }
    return positions;
}

Result<Positions> positionsIn(const ListHead& head)
{
    if (namesCoordinates(head.header))
        return namedPositions(head);
    Positions positions(widthOf(head.firstPoint));
    std::iota(positions.begin(), positions.end(), 0);
    for (std::size_t column = 0; column < widthOf(head.header); ++column) {
        if (isLabel(head, column))
            return fail(fmt::format("column {} seems to be no coordinate; call those that are x, y and z",
                                    column + 1),
                        {}, head.header.line);
    }
    if (positions.size() != 2 && positions.size() != 3)
        return fail(
            fmt::format(
                "a point has 2 or 3 numbers, but this line has {}; a header can name the columns x, y and z",
                valuesText(positions.size())),
            {}, head.firstPoint.line);
    return positions;
}

/// A row may lack only values at its end that are not needed.
Result<> checkRow(const TextRow& row, const ListHead& head, const Positions& positions)
{
    if (!row.problem.empty())
        return fail(row.problem, {}, row.line);
    const TextRow& model = head.header.fields.empty() ? head.firstPoint : head.header;
    if (widthOf(row) <= widthOf(model) && row.fields.size() > std::ranges::max(positions))
        return {};
    return fail(fmt::format("this line has {}, but line {} has {}", valuesText(widthOf(row)), model.line,
                            widthOf(model)),
                {}, row.line);
}

Result<PointSet> collectPoints(std::string_view text, char separator, const ListHead& head,
                               const Positions& positions)
{
    PointCollector points(positions.size(), usualDecimalMark(separator));
    std::vector<std::string_view> coordinates(positions.size());
    TableReader reader(TextStream(text), separator);
    TextRow row;
    Result<bool> read;
    while ((read = reader.next(row)).value_or(false)) {
        if (row.comment || row.line < head.firstPoint.line)
            continue;
        const auto added = checkRow(row, head, positions).and_then([&] {
            std::ranges::transform(positions, coordinates.begin(),
                                   [&](std::size_t i) -> std::string_view { return row.fields[i]; });
            return points.add(coordinates, row.line);
        });
        if (!added)
            return fail(added.error());
    }
    return read ? points.finish() : fail(read.error());
}

Result<PointSet> parseUncounted(std::string_view text)
{
    const char separator = detectSeparator(text);
    const auto head = leadingRows(text, separator).and_then(findHead);
    if (!head)
        return fail(head.error());
    return positionsIn(*head).and_then(
        [&](const Positions& positions) { return collectPoints(text, separator, *head, positions); });
}

/// Under a row that names the coordinates, the first numbers are a point.
std::optional<CountHeader> findCountHeader(std::string_view text)
{
    const auto head = leadingRows(text, detectSeparator(text)).and_then(findHead);
    if (!head || (!head->header.comment && namesCoordinates(head->header)))
        return std::nullopt;
    return countHeaderAt(text, head->firstPoint.line);
}

std::string noteOn(const CountHeader& header)
{
    const std::string lines = header.firstLine == header.lastLine
                                  ? fmt::format("line {} is", header.firstLine)
                                  : fmt::format("lines {} and {} are", header.firstLine, header.lastLine);
    return fmt::format("{} read as a header that gives the number of points{}", lines,
                       header.numbers.size() == 2 ? " and their dimension" : "");
}

} // namespace

Result<PointSet> parsePointList(std::string_view text, Warnings& notes)
{
    const std::optional<CountHeader> header = findCountHeader(text);
    if (!header)
        return parseUncounted(text);
    // Empty lines stand in for the header, so that errors have the right line.
    auto below = parseUncounted(std::string(header->lastLine, '\n').append(header->rest));
    if (!below) {
        // The reading that suits the file better gets to a later line, or as far as a value in the same one.
        const auto reachOf = [](const Error& error) { return std::pair(error.line, !error.place.empty()); };
        auto whole = parseUncounted(text);
        return whole || reachOf(whole.error()) >= reachOf(below.error()) ? whole : below;
    }
    const std::size_t count = std::visit([](const auto& points) { return points.size(); }, *below);
    const auto promised =
        header->countFor(std::holds_alternative<std::vector<Vec<2, double>>>(*below) ? 2 : 3);
    if (promised == count) {
        notes.push_back(noteOn(*header));
        return below;
    }
    auto whole = parseUncounted(text);
    if (whole || !promised)
        return whole;
    return fail(fmt::format("this header gives the number of points as {}, but the list has {}",
                            withCommas(*promised), withCommas(count)),
                {}, header->firstLine);
}

} // namespace gridtune
