#include "core/formats/recording/table_head.hpp"

#include "core/formats/recording/header_search.hpp"
#include "core/formats/recording/json_rows.hpp"
#include "core/formats/text/separator.hpp"
#include "core/formats/text/vector_text.hpp"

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

/// `head` says how to read the text.
Result<TableHead> withRows(TableHead head, std::string_view text)
{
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
        return std::make_unique<TableReader>(std::move(text), *separator, brackets);
    return std::make_unique<JsonRowReader>(std::move(text),
                                           std::span(names).first(hasKeys() ? names.size() : 0), nesting);
}

Result<TableHead> readHead(std::string_view text)
{
    if (startsAsJson(text))
        return withRows({.nesting = JsonRowReader::findNesting(text)}, text);

    const char separator = detectSeparator(text);
    const auto withBrackets = [&](Brackets brackets) {
        return withRows({.separator = separator, .brackets = brackets}, text);
    };
    auto grouped = withBrackets(Brackets::Group);
    const std::vector<TextRow> data = grouped ? grouped->dataRows() : std::vector<TextRow>();
    const auto sample = std::ranges::find_if(
        data, [](const TextRow& row) { return std::ranges::any_of(row.fields, isVector); });
    if (sample == data.end())
        return withBrackets(Brackets::Text);
    // The header may have a name for each number of a vector, as "x,y" has for "(1, 2)".
    auto spread = withBrackets(Brackets::Drop);
    const auto fitsHeader = [&](const TextRow& row) {
        return row.line == sample->line && row.fields.size() == spread->names.size();
    };
    const bool isSpread = spread && !fitsHeader(*sample) && std::ranges::any_of(spread->rows, fitsHeader) &&
                          !Columns::firstOfEach(spread->names).has(ColumnRole::Position);
    return isSpread ? spread : grouped;
}

} // namespace gridtune
