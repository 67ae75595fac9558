#include "core/formats/table.hpp"

#include "core/formats/field.hpp"
#include "core/scene/limits.hpp"

#include <algorithm>

namespace gridtune {
namespace {

struct Fit {
    int rows = 0; ///< With at least two numbers, as a row of a recording has.
    double shareOfNumbers = 0;
};

Fit fitOf(std::string_view text, char separator)
{
    constexpr int sampleRows = 100;
    TableReader reader(text, separator);
    TextRow row;
    Fit fit;
    std::ptrdiff_t allNumbers = 0;
    std::ptrdiff_t allFields = 0;
    for (int sampled = 0; sampled < sampleRows && reader.next(row).value_or(false);) {
        if (row.comment)
            continue;
        ++sampled;
        const auto numbers = std::ranges::count_if(row.fields, isNumber);
        if (numbers < 2)
            continue;
        ++fit.rows;
        allNumbers += numbers;
        allFields += std::ssize(row.fields) - std::ranges::count(row.fields, "");
        fit.shareOfNumbers = static_cast<double>(allNumbers) / static_cast<double>(allFields);
    }
    return fit;
}

} // namespace

Result<bool> TableReader::next(TextRow& row)
{
    while (m_at < m_text.size()) {
        if (const auto read = readRow(row); !read)
            return fail(read.error());
        if (!std::ranges::all_of(row.fields, &std::string::empty))
            return true;
    }
    return false;
}

Result<> TableReader::readRow(TextRow& row)
{
    row.line = m_line;
    row.fields.clear();
    skipPadding();
    row.comment = m_text.substr(m_at).starts_with('#') || m_text.substr(m_at).starts_with("//");
    if (row.comment)
        m_at = std::min(m_text.find_first_not_of("#/", m_at), m_text.size());

    for (skipPadding(); !atRowEnd(); skipPadding()) {
        std::string& field = row.fields.emplace_back();
        if (m_text[m_at] != '"' || row.comment)
            readPlain(field);
        else if (auto read = readQuoted(field); !read)
            return read;
        if (!atRowEnd())
            ++m_at;
        if (atRowEnd() && m_separator != ' ' && m_text[m_at - 1] == m_separator)
            row.fields.emplace_back();
    }
    m_at = std::min(m_at + 1, m_text.size());
    ++m_line;
    return {};
}

Result<> TableReader::readQuoted(std::string& field)
{
    for (bool more = true; more;) {
        const std::size_t close = m_text.find('"', m_at + 1);
        if (close == std::string_view::npos)
            return fail("a quote opens here and never closes", {}, m_line);
        more = m_text.substr(close).starts_with("\"\"");
        field += m_text.substr(m_at + 1, close - m_at - (more ? 0 : 1));
        m_at = close + 1;
    }
    if (m_separator != ' ')
        skipPadding();
    if (!atFieldEnd())
        return fail("a quoted value has more text after its closing quote", {}, m_line);
    m_line += std::ranges::count(field, '\n');
    return {};
}

void TableReader::readPlain(std::string& field)
{
    const std::size_t start = m_at;
    while (!atFieldEnd())
        ++m_at;
    field = trimmed(m_text.substr(start, m_at - start));
}

void TableReader::skipPadding()
{
    while (m_at < m_text.size() && (m_text[m_at] == ' ' || (m_text[m_at] == '\t' && m_separator != '\t')))
        ++m_at;
}

bool TableReader::atFieldEnd() const
{
    return atRowEnd() || m_text[m_at] == m_separator || (m_separator == ' ' && m_text[m_at] == '\t');
}

Result<> checkLineLengths(std::string_view text)
{
    for (std::size_t start = 0, line = 1; start < text.size(); ++line) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        if (end - start > limits::lineBytes)
            return fail("the line is over the limit of 1 MiB", {}, line);
        start = end + 1;
    }
    return {};
}

char detectSeparator(std::string_view text)
{
    // Commas and spaces also turn up inside values, so the other separators come first.
    const Fit comma = fitOf(text, ',');
    const Fit space = fitOf(text, ' ');
    for (const char separator : {'\t', ';', '|'}) {
        if (2 * fitOf(text, separator).rows > std::max(comma.rows, space.rows))
            return separator;
    }
    if (2 * space.rows <= comma.rows)
        return ',';
    return 2 * comma.rows <= space.rows || space.shareOfNumbers > comma.shareOfNumbers ? ' ' : ',';
}

} // namespace gridtune
