#pragma once

#include "core/formats/text/text_file.hpp"

#include <array>
#include <optional>
#include <span>

namespace gridtune {

struct TextRow {
    std::size_t line = 0;
    bool comment = false; ///< It starts with # or //, and the fields are those after the mark.
    std::vector<std::string> fields;
    std::string problem{};    ///< Why it could not be cut into fields. The rows after it are not affected.
    bool lacksEnding = false; ///< It is the last of a table, and no line ending shows that it is whole.
};

/// Cuts text into rows, and passes over the empty ones.
class RowReader {
public:
    explicit RowReader(TextStream text) : m_stream(std::move(text)) {}
    virtual ~RowReader() = default;

    /// False at the end of the text. `row` is reused, so that its memory is too.
    virtual Result<bool> next(TextRow& row) = 0;
    /// The name of each field so far, where rows name their own fields.
    virtual std::span<const std::string> keys() const { return {}; }
    TextStream& stream() { return m_stream; }

private:
    TextStream m_stream;
};

/// What to make of the brackets in a value that is not quoted, such as "(1, 2)".
enum class Brackets {
    Text,
    Group, ///< They hold one field together.
    Drop   ///< They are left off the first field and the last.
};

/// For values with a separator between them.
class TableReader final : public RowReader {
public:
    /// The separator ' ' stands for any run of spaces and tabs.
    TableReader(TextStream text, char separator, Brackets brackets = Brackets::Text);

    Result<bool> next(TextRow& row) override;

private:
    /// Whether the row holds anything.
    Result<bool> readRow(TextRow& row);
    /// Says what is wrong, or nothing.
    std::string_view readQuoted(std::string& field);
    void readPlain(std::string& field);
    /// For a field that may start a vector. Gives the size of the part in which separators do not count.
    std::size_t enterVector();
    bool skipCommentMark();
    void skipPadding();
    bool atRowEnd() const { return m_at == m_text.size() || m_text[m_at] == '\n'; }
    bool endsField(char character) const;

    char m_separator;
    std::array<bool, 256> m_endsField{}; ///< For each byte.
    Brackets m_brackets;
    std::size_t m_vectorEnd = 0; ///< Of the brackets that are being dropped.
    std::string_view m_text;     ///< From the start of the row.
    std::size_t m_at = 0;
    std::size_t m_line = 1;
};

inline bool startsAsComment(std::string_view text)
{
    return text.starts_with('#') || text.starts_with("//");
}
/// From the first character that is neither blank nor in a line of comment.
std::string_view afterComments(std::string_view text);

/// Refuses a line over the limit.
Result<> checkLineLengths(std::string_view text);

} // namespace gridtune
