#include "core/formats/text/table.hpp"

#include "core/base/limits.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/vector_text.hpp"

#include <algorithm>

namespace gridtune {
namespace {

tl::unexpected<Error> lineTooLong(std::size_t line)
{
    return fail("the line is over the limit of 1 MiB", {}, line);
}

} // namespace

TableReader::TableReader(TextStream text, char separator, Brackets brackets)
    : RowReader(std::move(text)), m_separator(separator), m_brackets(brackets)
{
    m_endsField['\n'] = true;
    m_endsField['\t'] = separator == ' ';
    m_endsField[static_cast<unsigned char>(separator)] = true;
}

Result<bool> TableReader::next(TextRow& row)
{
    while (true) {
        if (const auto filled = stream().refill(); !filled)
            return fail(filled.error());
        if (stream().ahead().empty())
            return false;
        if (const std::string_view ahead = stream().ahead(); ahead.front() == '\n') {
            const std::size_t emptyLines = std::min(ahead.find_first_not_of('\n'), ahead.size());
            m_line += emptyLines;
            stream().skip(emptyLines);
            continue;
        }
        const auto holdsAnything = readRow(row);
        if (!holdsAnything)
            return fail(holdsAnything.error());
        if (*holdsAnything)
            return true;
    }
}

Result<bool> TableReader::readRow(TextRow& row)
{
    m_text = stream().ahead().substr(0, limits::lineBytes + 1);
    // Files that have been joined each keep their byte order mark.
    m_at = m_text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
    m_vectorEnd = 0;
    row.line = m_line;
    row.problem.clear();
    row.comment = skipCommentMark();

    // The strings of the row before are written over, which is much faster than making new ones.
    std::size_t count = 0;
    const auto nextField = [&]() -> std::string& {
        return ++count > row.fields.size() ? row.fields.emplace_back() : row.fields[count - 1];
    };
    for (skipPadding(); !atRowEnd(); skipPadding()) {
        if (m_text[m_at] != '"' || row.comment)
            readPlain(nextField());
        else
            row.problem = readQuoted(nextField());
        if (!row.problem.empty())
            m_at = std::min(m_text.find('\n', m_at), m_text.size());
        if (atRowEnd())
            break;
        ++m_at;
        if (atRowEnd() && m_separator != ' ')
            nextField().clear();
    }
    row.fields.resize(count);

    // Over several lines, there is no telling which of them were meant as rows.
    if (!row.problem.empty() && m_line != row.line)
        return fail(row.problem, {}, row.line);
    if (m_at > limits::lineBytes)
        return lineTooLong(row.line);
    row.lacksEnding = m_at == m_text.size();
    stream().skip(std::min(m_at + 1, m_text.size()));
    ++m_line;
    return !row.problem.empty() || !std::ranges::all_of(row.fields, &std::string::empty);
}

std::string_view TableReader::readQuoted(std::string& field)
{
    field.clear();
    for (bool more = true; more;) {
        const std::size_t close = m_text.find('"', m_at + 1);
        if (close == std::string_view::npos) {
            m_line += std::ranges::count(field, '\n');
            return "a quote opens here and never closes";
        }
        more = m_text.substr(close).starts_with("\"\"");
        field += m_text.substr(m_at + 1, close - m_at - (more ? 0 : 1));
        m_at = close + 1;
    }
    m_line += std::ranges::count(field, '\n');
    if (m_separator != ' ')
        skipPadding();
    return atRowEnd() || endsField(m_text[m_at]) ? ""
                                                 : "a quoted value has more text after its closing quote";
}

void TableReader::readPlain(std::string& field)
{
    std::size_t size = m_brackets == Brackets::Text ? 0 : enterVector();
    const std::string_view rest = m_text.substr(m_at);
    while (size < rest.size() && !endsField(rest[size]))
        ++size;
    m_at += size;
    if (m_vectorEnd > m_at - size && m_vectorEnd <= m_at)
        size -= m_at - m_vectorEnd + 1;
    while (size > 0 && (rest[size - 1] == ' ' || rest[size - 1] == '\t'))
        --size;
    field.clear();
    field += rest.substr(0, size);
}

std::size_t TableReader::enterVector()
{
    const std::string_view vector = m_text.substr(m_at, vectorLength(m_text.substr(m_at)));
    if (m_brackets == Brackets::Group)
        return vector.size();
    if (const std::size_t open = vector.find_first_of("([{<"); open < vector.size()) {
        m_vectorEnd = m_at + vector.size();
        m_at += open + 1;
        skipPadding();
    }
    return 0;
}

bool TableReader::skipCommentMark()
{
    skipPadding();
    const std::string_view rest = m_text.substr(m_at);
    if (!startsAsComment(rest))
        return false;
    // A row that starts with a spreadsheet's error must not be lost as a comment.
    if (isSpreadsheetError(rest.substr(0, rest.find_first_of(std::string{m_separator, '\t', '\n'}))))
        return false;
    m_at = std::min(m_text.find_first_not_of("#/", m_at), m_text.size());
    return true;
}

void TableReader::skipPadding()
{
    while (m_at < m_text.size() && (m_text[m_at] == ' ' || (m_text[m_at] == '\t' && m_separator != '\t')))
        ++m_at;
}

bool TableReader::endsField(char character) const
{
    return m_endsField[static_cast<unsigned char>(character)];
}

std::string_view afterComments(std::string_view text)
{
    for (text = trimmed(text); startsAsComment(text); text = trimmed(text))
        text.remove_prefix(std::min(text.find('\n'), text.size()));
    return text;
}

Result<> checkLineLengths(std::string_view text)
{
    for (std::size_t start = 0, line = 1; start < text.size(); ++line) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        if (end - start > limits::lineBytes)
            return lineTooLong(line);
        start = end + 1;
    }
    return {};
}

} // namespace gridtune
