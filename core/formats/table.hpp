#pragma once

#include "core/scene/error.hpp"

namespace gridtune {

struct TextRow {
    std::size_t line = 0;
    bool comment = false; ///< It starts with # or //, and the fields are those after the mark.
    std::vector<std::string> fields;
};

/// Cuts decoded text into rows, and passes over the empty ones.
class TableReader {
public:
    /// The separator ' ' stands for any run of spaces and tabs. `text` must outlive the reader.
    TableReader(std::string_view text, char separator) : m_text(text), m_separator(separator) {}

    /// False at the end of the text. `row` is reused, so that its memory is too.
    Result<bool> next(TextRow& row);

private:
    Result<> readRow(TextRow& row);
    Result<> readQuoted(std::string& field);
    void readPlain(std::string& field);
    void skipPadding();
    bool atRowEnd() const { return m_at == m_text.size() || m_text[m_at] == '\n'; }
    bool atFieldEnd() const;

    std::string_view m_text;
    char m_separator;
    std::size_t m_at = 0;
    std::size_t m_line = 1;
};

/// Refuses a line over the limit.
Result<> checkLineLengths(std::string_view text);

/// The separator under which the first rows look most like numbers.
char detectSeparator(std::string_view text);

} // namespace gridtune
