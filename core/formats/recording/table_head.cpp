#include "core/formats/recording/table_head.hpp"

#include "core/formats/recording/header_search.hpp"
#include "core/formats/recording/json_rows.hpp"
#include "core/formats/text/separator.hpp"

namespace gridtune {
namespace {

constexpr std::size_t mostRows = 1000;
constexpr int mostDataRows = 100;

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
        data += static_cast<int>(looksLikeData(row));
        head.rows.push_back(row);
    }
    return {};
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
    if (const TextRow* header = head.names.empty() ? findHeader(head.rows, head.separator) : nullptr) {
        head.names = namesIn(*header, head.separator);
        head.headerLine = header->line;
    }
    return head;
}

} // namespace gridtune
