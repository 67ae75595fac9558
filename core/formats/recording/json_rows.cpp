#include "core/formats/recording/json_rows.hpp"

#include "core/base/limits.hpp"
#include "core/formats/json/json_scan.hpp"
#include "core/formats/text/columns.hpp"
#include "core/formats/text/field.hpp"

#include <nlohmann/json.hpp>

namespace gridtune {
namespace {

bool startsAsArrayOfRows(std::string_view text)
{
    return text.starts_with('[') && trimmed(text.substr(1)).find_first_of("{[]") == 0;
}

/// Whether the first value has its line to itself.
bool startsAsLines(std::string_view text)
{
    const std::string_view line = trimmed(text.substr(0, text.find('\n')));
    return line.size() < trimmed(text).size() && jsonValueSize(text) == line.size();
}

} // namespace

JsonRowReader::JsonRowReader(TextStream text, std::span<const std::string> keys,
                             std::optional<JsonNesting> nesting)
    : RowReader(std::move(text)), m_nesting(std::move(nesting))
{
    for (const std::string& key : keys)
        fieldOf(key);
}

std::optional<JsonNesting> JsonRowReader::findNesting(std::string_view text)
{
    JsonRowReader reader{TextStream(text)};
    std::optional<JsonNesting> withoutPositions;
    while (const auto row = reader.readRow().value_or(std::nullopt)) {
        if (row->isList || hasPosition(row->cells) || std::ranges::any_of(row->lists, holdsPositions))
            return nestingOf(*row);
        withoutPositions = withoutPositions ? withoutPositions : nestingOf(*row);
    }
    return withoutPositions;
}

Result<bool> JsonRowReader::next(TextRow& row)
{
    row.problem.clear();
    while (m_innerRows.empty()) {
        auto read = readRow();
        if (!read || !*read)
            return read.map([](const auto&) { return false; });
        JsonRow& outer = **read;
        row.line = m_rowLine;
        if (!m_nesting || outer.isList || !outer.problem.empty() || isPlacedObject(outer.cells)) {
            row.problem = std::move(outer.problem);
            fill(row, outer.cells, outer.isList);
            return true;
        }
        auto inner = innerRowsOf(std::move(outer), *m_nesting, m_outerRows++);
        if (!inner)
            return fail(inner.error().cause, {}, m_rowLine);
        m_innerRows = std::move(*inner);
        std::ranges::reverse(m_innerRows);
    }
    row.line = m_rowLine;
    fill(row, m_innerRows.back(), false);
    m_innerRows.pop_back();
    return true;
}

Result<std::optional<JsonRow>> JsonRowReader::readRow()
{
    if (const auto skipped = skipToRow(); !skipped)
        return fail(skipped.error());
    const std::string_view ahead = stream().ahead().substr(0, limits::lineBytes + 1);
    if (ahead.empty())
        return std::nullopt;
    // By lines where that is possible, so that a broken row does not swallow the next.
    const std::string_view text =
        ahead.substr(0, m_framing == Framing::Lines ? ahead.find('\n') : jsonValueSize(ahead));

    JsonRow row = parseJsonRow(text);
    if (row.isTooDeep)
        return fail(tooDeepCause(), {}, m_line);
    if (text.size() > limits::lineBytes)
        return fail("the row is over the limit of 1 MiB", {}, m_line);
    if (!row.problem.empty() && text.size() == ahead.size() && trimmed(text).find('\n') < text.size())
        return fail(row.problem, {}, m_line);
    m_rowLine = m_line;
    advance(text.size());
    return row;
}

void JsonRowReader::fill(TextRow& row, JsonCells& cells, bool isList)
{
    row.fields.assign(isList ? 0 : m_keys.size(), {});
    if (isList && !m_keys.empty())
        row.problem = "this row is a list, and others are objects";
    for (auto& [key, value] : cells) {
        const auto field = isList ? row.fields.size() : fieldOf(key);
        if (!field)
            continue;
        row.fields.resize(std::max(row.fields.size(), *field + 1));
        if (!row.fields[*field].empty())
            row.problem = "the key " + inQuotes(key) + " is given twice";
        row.fields[*field] = std::move(value);
    }
}

Result<> JsonRowReader::skipToRow()
{
    if (auto skipped = skipGap(); !skipped)
        return skipped;
    const std::string_view ahead = stream().ahead();
    if (m_framing == Framing::Unknown && !startsAsArrayOfRows(ahead)) {
        m_framing = startsAsLines(ahead) ? Framing::Lines : Framing::Sequence;
    } else if (m_framing == Framing::Unknown || (m_framing == Framing::Array && ahead.starts_with(']'))) {
        m_framing = m_framing == Framing::Array ? Framing::ClosedArray : Framing::Array;
        advance(1);
        return skipToRow();
    }
    if (m_framing == Framing::Array && ahead.empty())
        return fail("the file ends before its list of rows does", {}, m_line);
    if (m_framing == Framing::ClosedArray && !ahead.empty())
        return fail("there is more after the list of rows", {}, m_line);
    return {};
}

Result<> JsonRowReader::skipGap()
{
    while (true) {
        if (auto filled = stream().refill(); !filled)
            return filled;
        const std::string_view ahead = stream().ahead();
        const std::string_view blanks = m_framing == Framing::Array ? " \t\n," : " \t\n";
        const std::size_t gap = startsAsComment(ahead) ? ahead.find('\n') : ahead.find_first_not_of(blanks);
        if (gap == 0 || ahead.empty())
            return {};
        advance(std::min(gap, ahead.size()));
    }
}

void JsonRowReader::advance(std::size_t size)
{
    m_line += std::ranges::count(stream().ahead().substr(0, size), '\n');
    stream().skip(size);
}

std::optional<std::size_t> JsonRowReader::fieldOf(const std::string& key)
{
    constexpr std::size_t mostKeys = 100;
    if (const auto found = m_fields.find(key); found != m_fields.end())
        return found->second;
    if (m_keys.size() >= (roleOf(key) ? 2 * mostKeys : mostKeys))
        return std::nullopt;
    m_keys.push_back(key);
    return m_fields[key] = m_keys.size() - 1;
}

bool startsAsJson(std::string_view text)
{
    text = afterComments(text);
    if (text.starts_with('{'))
        return trimmed(text.substr(1)).find_first_of("\"}") == 0;
    const std::string_view line = text.substr(0, text.find('\n'));
    return startsAsArrayOfRows(text) ||
           (line.starts_with('[') && line.find(',') < line.size() && nlohmann::json::accept(line));
}

} // namespace gridtune
