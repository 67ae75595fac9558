#include "core/formats/table_layout.hpp"

#include "core/formats/field.hpp"
#include "core/formats/table.hpp"

#include <set>

namespace gridtune {
namespace {

constexpr std::size_t mostRows = 1000; ///< That are searched for a header.
constexpr std::string_view advice =
    "; name the columns in order with --columns, such as --columns frame,id,x,y";

bool looksLikeData(const TextRow& row)
{
    return !row.comment && std::ranges::count_if(row.fields, isNumber) >= 2;
}

/// The rows up to the 30th that looks like data, which is enough to get past any title.
Result<std::vector<TextRow>> firstRows(std::string_view text, char separator)
{
    TableReader reader(text, separator);
    std::vector<TextRow> rows;
    for (int data = 0; data < 30 && rows.size() < mostRows;) {
        TextRow row;
        const auto read = reader.next(row);
        if (!read)
            return fail(read.error());
        if (!*read)
            break;
        // Between spaces, the unit of "x (m)" looks like a column of its own.
        if (separator == ' ' && Columns::isHeader(row.fields))
            std::erase_if(row.fields, [](const std::string& field) {
                return field.starts_with('(') || field.starts_with('[');
            });
        data += static_cast<int>(looksLikeData(row));
        rows.push_back(std::move(row));
    }
    return rows;
}

/// A plain header, or else the last comment before the data that names a position and is as wide.
const TextRow* findHeader(const std::vector<TextRow>& rows)
{
    const auto plain = std::ranges::find_if(rows, [](const TextRow& row) {
        return !row.comment && !looksLikeData(row) && Columns::isHeader(row.fields);
    });
    const auto data = std::ranges::find_if(rows, looksLikeData);
    // A row of the header's own width above it is data, and no title.
    if (plain != rows.end() && (plain < data || data->fields.size() != plain->fields.size()))
        return &*plain;
    const TextRow* header = nullptr;
    for (auto row = rows.begin(); row != data && data != rows.end(); ++row) {
        if (row->comment && row->fields.size() == data->fields.size() && Columns::isHeader(row->fields))
            header = &*row;
    }
    return header;
}

/// Where no header shows it. When in doubt a row is data, so that a bad one is reported.
std::size_t firstDataLine(const std::vector<TextRow>& rows, const Columns& columns)
{
    const auto data = std::ranges::find_if(rows, looksLikeData);
    const auto isValue = [](const std::string& field) {
        return isNumber(field) || field == "NaN" || field == "nan";
    };
    for (auto row = rows.begin(); row != data && data != rows.end(); ++row) {
        const bool placed = *columns.of(columns.position()->second) < row->fields.size();
        if (!row->comment && placed && std::ranges::any_of(row->fields, isValue))
            return row->line;
    }
    return data == rows.end() ? 1 : data->line;
}

/// The "m" of "x (m)" or "x/m".
std::string_view unitOf(std::string_view name)
{
    name.remove_prefix(std::min(name.find_first_of("([/"), name.size() - 1) + 1);
    return trimmed(name.substr(0, name.find_first_of(")]")));
}

/// What a header leaves in doubt.
Warnings notesOn(const std::vector<std::string>& names, const Columns& columns, bool is3d)
{
    std::vector<std::string> ignored = names;
    std::set<std::string_view> units;
    for (std::size_t index = 0; index < roleNames.all.size(); ++index) {
        const auto role = static_cast<Role>(index);
        if (const auto column = columns.of(role)) {
            ignored[*column].clear();
            if (role >= Role::X && (is3d || !isAlongZ(role)) && !unitOf(names[*column]).empty())
                units.insert(unitOf(names[*column]));
        }
    }
    std::erase(ignored, "");

    Warnings notes;
    if (!ignored.empty() && !columns.has(Role::Frame) && !columns.has(Role::Time))
        notes.push_back("no column is called frame or time, so all rows are one frame; if " +
                        inQuotes(ignored.front()) +
                        " or another is the frame, name the columns with --columns");
    if (units.size() > 1)
        notes.push_back("the columns are in both " + inQuotes(*units.begin()) + " and " +
                        inQuotes(*units.rbegin()) + ", and are not converted");
    return notes;
}

} // namespace

Result<TableLayout> findLayout(std::string_view text, std::string_view columnList, bool is3d)
{
    if (const auto lengths = checkLineLengths(text); !lengths)
        return fail(lengths.error());
    const char separator = detectSeparator(text);
    const auto rows = firstRows(text, separator);
    if (!rows)
        return fail(rows.error());
    if (std::ranges::all_of(*rows, &TextRow::comment) && rows->size() < mostRows)
        return fail("the file has no rows");
    const TextRow* header = findHeader(*rows);

    if (!columnList.empty()) {
        const auto columns = Columns::fromList(columnList, is3d);
        if (!columns)
            return fail(columns.error().cause, "--columns");
        return TableLayout{separator, *columns, header ? header->line + 1 : firstDataLine(*rows, *columns)};
    }
    if (!header)
        return fail("no header names the columns x and y" + std::string(advice), {}, rows->front().line);
    const auto columns = Columns::fromHeader(header->fields, is3d);
    if (!columns)
        return fail(columns.error().cause + std::string(advice), {}, header->line);
    return TableLayout{separator, *columns, header->line + 1, header->fields.size(),
                       notesOn(header->fields, *columns, is3d)};
}

} // namespace gridtune
