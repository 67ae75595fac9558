#pragma once

#include "core/formats/recording/json_nesting.hpp"
#include "core/formats/text/table.hpp"

namespace gridtune {

/// The first rows of a recording, which are enough to show how it is laid out.
struct TableHead {
    std::optional<char> separator; ///< JSON has none.
    std::vector<TextRow> rows{};   ///< With titles, comments and the header.
    /// What the header calls the columns, or the keys of JSON rows. Empty if there is neither.
    std::vector<std::string> names{};
    std::size_t headerLine = 0; ///< 0 for keys.
    Brackets brackets = Brackets::Text;
    std::optional<JsonNesting> nesting{};

    bool hasKeys() const { return !names.empty() && headerLine == 0; }
    /// A JSON header may share its line with rows, and files that are joined repeat theirs.
    bool isHeader(const TextRow& row) const
    {
        return headerLine > 0 && (row.fields == names || (separator && row.line == headerLine));
    }
    /// The rows after the header that are no comments. Without a header, from the first with two numbers.
    std::vector<TextRow> dataRows() const;
    /// For the whole of the text that this is the head of.
    std::unique_ptr<RowReader> readerOf(TextStream text) const;
};

/// From what is ahead in a stream that has just been opened.
Result<TableHead> readHead(std::string_view text);

} // namespace gridtune
