#pragma once

#include "core/formats/recording/json_nesting.hpp"
#include "core/formats/text/table.hpp"

#include <unordered_map>

namespace gridtune {

/// For JSON Lines, or a JSON array of rows. A row is an object, or an array of values in order.
///
/// Each key is a field, in the order of first appearance. Nested values get keys such as "pos.x".
class JsonRowReader final : public RowReader {
public:
    /// `keys` are the first fields, whether or not the first row has them.
    explicit JsonRowReader(TextStream text, std::span<const std::string> keys = {},
                           std::optional<JsonNesting> nesting = {});

    /// By the first row that has a position or a list of them, or else by the first with any list of rows.
    static std::optional<JsonNesting> findNesting(std::string_view text);

    Result<bool> next(TextRow& row) override;
    std::span<const std::string> keys() const override { return m_keys; }

private:
    enum class Framing { Unknown, Lines, Sequence, Array, ClosedArray };

    /// Nothing at the end of the text.
    Result<std::optional<JsonRow>> readRow();
    /// Moves to the next row's first character, or to the end.
    Result<> skipToRow();
    /// Blanks, comments, and the commas of an array.
    Result<> skipGap();
    void advance(std::size_t size);
    void fill(TextRow& row, JsonCells& cells, bool isList);
    /// Nothing if there are so many keys that they must be data, and no names.
    std::optional<std::size_t> fieldOf(const std::string& key);

    std::optional<JsonNesting> m_nesting;
    Framing m_framing = Framing::Unknown;
    std::size_t m_line = 1;
    std::size_t m_rowLine = 1;
    std::size_t m_outerRows = 0;
    std::vector<JsonCells> m_innerRows; ///< Those that are yet to be given, with the next one last.
    std::vector<std::string> m_keys;
    std::unordered_map<std::string, std::size_t> m_fields;
};

/// Whether the text starts as JSON rows do, and not as a table under a title such as "[Wave 2]".
bool startsAsJson(std::string_view text);

} // namespace gridtune
