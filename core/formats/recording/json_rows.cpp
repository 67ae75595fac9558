#include "core/formats/recording/json_rows.hpp"

#include "core/base/limits.hpp"
#include "core/formats/json/json_scan.hpp"
#include "core/formats/text/columns.hpp"
#include "core/formats/text/field.hpp"
#include "core/scene/space.hpp"

#include <nlohmann/json.hpp>

namespace gridtune {
namespace {

using Json = nlohmann::json;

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

/// Puts the values of one row into its fields.
class JsonRowReader::Flattener final : public Json::json_sax_t {
public:
    Flattener(JsonRowReader& reader, TextRow& row) : m_reader(reader), m_row(row) {}

    bool isTooDeep() const { return m_levels.size() > limits::nesting; }

    bool null() override { return take({}); }
    bool boolean(bool value) override { return take(value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override { return take(std::to_string(value)); }
    bool number_unsigned(number_unsigned_t value) override { return take(std::to_string(value)); }
    bool string(string_t& value) override { return take(value); }
    bool binary(binary_t& /*value*/) override { return take({}); }
    bool start_object(std::size_t /*size*/) override { return open(false); }
    bool start_array(std::size_t /*size*/) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool number_float(number_float_t /*value*/, const string_t& text) override
    {
        // The library puts the C locale's mark into the text.
        std::string digits = text;
        std::ranges::replace(digits, ',', '.');
        return take(digits);
    }

    bool key(string_t& key) override
    {
        constexpr std::size_t longest = 100;
        nameValue(std::string_view(key).substr(0, longest));
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& error) override
    {
        return reject(jsonSyntaxCause(error.what()));
    }

private:
    struct Level {
        bool isArray = false;
        std::size_t keySize = 0; ///< Of the path that leads to it.
        std::size_t items = 0;
    };

    bool isArrayRow() const { return m_levels.front().isArray; }

    void nameValue(std::string_view name)
    {
        m_key.resize(m_levels.back().keySize);
        m_key.append(m_key.empty() ? "" : ".").append(name);
    }

    /// The items of a nested array are taken for those of a vector.
    void countItem()
    {
        if (m_levels.empty() || !m_levels.back().isArray)
            return;
        const std::size_t item = m_levels.back().items++;
        nameValue(item < axisNames.size() ? std::string(1, axisNames[item]) : std::to_string(item + 1));
    }

    bool open(bool isArray)
    {
        countItem();
        m_levels.push_back({isArray, m_key.size()});
        if (m_levels.size() == 1 && isArray)
            m_row.fields.clear();
        if (isArrayRow() && (m_levels.size() > 1 || !m_reader.m_keys.empty()))
            reject(m_levels.size() > 1 ? "a row that is a list may hold only plain values"
                                       : "this row is a list, and others are objects");
        return !isTooDeep();
    }

    bool close()
    {
        m_levels.pop_back();
        return true;
    }

    bool take(std::string_view value)
    {
        if (m_levels.empty())
            return reject("a row must be an object or a list");
        if (isArrayRow()) {
            m_row.fields.emplace_back(value);
            return true;
        }
        countItem();
        const auto field = m_reader.fieldOf(m_key);
        if (!field)
            return true;
        m_row.fields.resize(m_reader.m_keys.size());
        if (!m_row.fields[*field].empty())
            return reject("the key " + inQuotes(m_key) + " is given twice");
        m_row.fields[*field] = value;
        return true;
    }

    bool reject(std::string cause)
    {
        m_row.problem = std::move(cause);
        return false;
    }

    JsonRowReader& m_reader;
    TextRow& m_row;
    std::vector<Level> m_levels;
    std::string m_key;
};

JsonRowReader::JsonRowReader(TextStream text, std::span<const std::string> keys) : m_stream(std::move(text))
{
    for (const std::string& key : keys)
        fieldOf(key);
}

Result<bool> JsonRowReader::next(TextRow& row)
{
    if (const auto skipped = skipToRow(); !skipped)
        return fail(skipped.error());
    const std::string_view ahead = m_stream.ahead().substr(0, limits::lineBytes + 1);
    if (ahead.empty())
        return false;
    // By lines where that is possible, so that a broken row does not swallow the next.
    const std::string_view text =
        ahead.substr(0, m_framing == Framing::Lines ? ahead.find('\n') : jsonValueSize(ahead));

    row.line = m_line;
    row.problem.clear();
    row.fields.resize(m_keys.size());
    std::ranges::for_each(row.fields, &std::string::clear);
    Flattener flattener(*this, row);
    Json::sax_parse(text, &flattener);
    if (flattener.isTooDeep())
        return fail(tooDeepCause(), {}, m_line);
    if (text.size() > limits::lineBytes)
        return fail("the row is over the limit of 1 MiB", {}, m_line);
    if (!row.problem.empty() && text.size() == ahead.size() && trimmed(text).find('\n') < text.size())
        return fail(row.problem, {}, m_line);
    advance(text.size());
    return true;
}

Result<> JsonRowReader::skipToRow()
{
    if (auto skipped = skipGap(); !skipped)
        return skipped;
    const std::string_view ahead = m_stream.ahead();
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
        if (auto filled = m_stream.refill(); !filled)
            return filled;
        const std::string_view ahead = m_stream.ahead();
        const std::string_view blanks = m_framing == Framing::Array ? " \t\n," : " \t\n";
        const std::size_t gap = startsAsComment(ahead) ? ahead.find('\n') : ahead.find_first_not_of(blanks);
        if (gap == 0 || ahead.empty())
            return {};
        advance(std::min(gap, ahead.size()));
    }
}

void JsonRowReader::advance(std::size_t size)
{
    m_line += std::ranges::count(m_stream.ahead().substr(0, size), '\n');
    m_stream.skip(size);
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
           (line.starts_with('[') && line.find(',') < line.size() && Json::accept(line));
}

} // namespace gridtune
