#include "core/formats/recording/table_head.hpp"

#include "core/formats/columns.hpp"
#include "core/formats/field.hpp"
#include "core/formats/number_reader.hpp"
#include "core/formats/recording/json_rows.hpp"
#include "core/formats/separator.hpp"

namespace gridtune {
namespace {

constexpr std::size_t mostRows = 1000;
constexpr int mostDataRows = 100;

bool looksLikeData(const TextRow& row)
{
    return !row.comment && std::ranges::count_if(row.fields, isNumberInAnyForm) >= 2;
}

/// Between spaces, the unit of "x (m)" looks like a column of its own.
void joinUnits(std::vector<std::string>& names)
{
    std::vector<std::string> joined;
    for (std::string& name : names) {
        if (name.find_first_of("([") == 0 && !joined.empty())
            joined.back() += ' ' + name;
        else
            joined.push_back(std::move(name));
    }
    names = std::move(joined);
}

/// A fault after some data is left for the reader of the whole text, since the head may have cut a row.
Result<> readRows(RowReader& reader, TableHead& head)
{
    TextRow row;
    for (int data = 0; data < mostDataRows && head.rows.size() < mostRows;) {
        const auto read = reader.next(row);
        if (!read && data == 0)
            return fail(read.error());
        if (!read.value_or(false))
            break;
        if (head.separator == ' ' && Columns::isHeader(row.fields))
            joinUnits(row.fields);
        data += static_cast<int>(looksLikeData(row));
        head.rows.push_back(row);
    }
    return {};
}

/// A plain row that names a position; or else the last such comment that is as wide as the data; or else a
/// row of that width, just before the data, with nothing like a number in it.
const TextRow* findHeader(const std::vector<TextRow>& rows)
{
    const auto plain = std::ranges::find_if(rows, [](const TextRow& row) {
        return !row.comment && !looksLikeData(row) && Columns::isHeader(row.fields);
    });
    const auto data = std::ranges::find_if(rows, looksLikeData);
    // A row of the header's own width above it is data, and no title.
    if (plain != rows.end() && (plain < data || data->fields.size() != plain->fields.size()))
        return &*plain;
    if (data == rows.end() || data == rows.begin())
        return nullptr;
    for (auto row = std::make_reverse_iterator(data); row != rows.rend(); ++row) {
        if (row->comment && row->fields.size() == data->fields.size() && Columns::isHeader(row->fields))
            return &*row;
    }
    const TextRow& above = *std::prev(data);
    const bool hasOnlyWords = std::ranges::none_of(above.fields, resemblesNumber) &&
                              std::ranges::none_of(above.fields, isSpreadsheetError) &&
                              std::ranges::count(above.fields, "") <= 1;
    return !above.comment && above.problem.empty() && above.fields.size() == data->fields.size() &&
                   hasOnlyWords
               ? &above
               : nullptr;
}

} // namespace

std::vector<TextRow> TableHead::dataRows() const
{
    const auto first = names.empty() ? std::ranges::find_if(rows, looksLikeData) : rows.begin();
    std::vector<TextRow> data;
    std::copy_if(first, rows.end(), std::back_inserter(data), [&](const TextRow& row) {
        return !row.comment && row.line >= headerLine && !isHeader(row);
    });
    return data;
}

std::unique_ptr<RowReader> TableHead::readerOf(TextStream text) const
{
    if (separator)
        return std::make_unique<TableReader>(std::move(text), *separator);
    return std::make_unique<JsonRowReader>(std::move(text),
                                           std::span(names).first(hasKeys() ? names.size() : 0));
}

Result<TableHead> readHead(std::string_view text)
{
    TableHead head{startsAsJson(text) ? std::nullopt : std::optional(detectSeparator(text))};
    const auto reader = head.readerOf(TextStream(text));
    if (const auto read = readRows(*reader, head); !read)
        return fail(read.error());
    if (std::ranges::all_of(head.rows, &TextRow::comment) && head.rows.size() < mostRows)
        return fail("the file has no rows");

    head.names.assign(reader->keys().begin(), reader->keys().end());
    if (const TextRow* header = head.names.empty() ? findHeader(head.rows) : nullptr) {
        head.names = header->fields;
        head.headerLine = header->line;
    }
    return head;
}

} // namespace gridtune
