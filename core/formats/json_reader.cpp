#include "core/formats/json_reader.hpp"

#include "core/formats/text_file.hpp"
#include "core/scene/limits.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <map>
#include <set>
#include <sstream>

namespace gridtune {
namespace {

using Json = nlohmann::json;

std::string memberPath(const std::string& owner, std::string_view key)
{
    return fmt::format("{}{}{}", owner, owner.empty() ? "" : ".", key);
}

/// A pass over the text that builds nothing. It finds what would make building unsafe or lossy,
/// and the line of a value, which the parsed tree does not keep.
class Scan final : public Json::json_sax_t {
public:
    Scan(std::string_view text, std::string wantedPath)
        : m_text(text), m_stream(std::string(text)), m_wantedPath(std::move(wantedPath))
    {
    }

    /// Where it stopped and why. The cause is empty at the wanted path.
    std::optional<Error> run()
    {
        Json::sax_parse(m_stream, this);
        return m_stop;
    }

    bool null() override { return value(); }
    bool boolean(bool /*value*/) override { return value(); }
    bool number_integer(number_integer_t /*value*/) override { return value(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return value(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return value(); }
    bool string(string_t& /*value*/) override { return value(); }
    bool binary(binary_t& /*value*/) override { return value(); }
    bool start_object(std::size_t /*size*/) override { return open(false); }
    bool start_array(std::size_t /*size*/) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& key) override
    {
        m_levels.back().key = key;
        return m_levels.back().keys.insert(key).second ||
               stop(fmt::format("the key {} is given twice", inQuotes(key)));
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) override
    {
        const std::size_t offset = std::min(position, m_text.size());
        const std::size_t newline = m_text.substr(0, position - 1).rfind('\n');
        m_stop = Error{fmt::format("{}, at column {}", jsonSyntaxCause(error.what()), offset - (newline + 1)),
                       {},
                       lineAt(m_text, position - 1)};
        return false;
    }

private:
    struct Level {
        bool isArray = false;
        std::size_t items = 0;
        std::string key{};
        std::set<std::string> keys{};
    };

    bool value()
    {
        if (!m_levels.empty())
            ++m_levels.back().items;
        return m_wantedPath.empty() || path() != m_wantedPath || stop({});
    }

    bool open(bool isArray)
    {
        if (!value())
            return false;
        m_levels.push_back({isArray});
        return m_levels.size() <= limits::nesting || stop(tooDeepCause());
    }

    bool close()
    {
        m_levels.pop_back();
        return true;
    }

    std::string path() const
    {
        std::string path;
        for (const Level& level : m_levels)
            path = level.isArray ? fmt::format("{}[{}]", path, level.items - 1) : memberPath(path, level.key);
        return path;
    }

    bool stop(std::string cause)
    {
        const auto read =
            static_cast<std::size_t>(m_stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
        m_stop = Error{std::move(cause), {}, lineAt(m_text, read - 1)};
        return false;
    }

    std::string_view m_text;
    std::istringstream m_stream;
    std::string m_wantedPath;
    std::vector<Level> m_levels;
    std::optional<Error> m_stop;
};

/// For each key that is not in `asked`, the first place where it is.
void findUnknown(const Json& value, const std::string& path, const std::unordered_set<const Json*>& asked,
                 std::map<std::string, std::string>& unknown)
{
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i) {
        if (value[i].is_object())
            findUnknown(value[i], fmt::format("{}[{}]", path, i), asked, unknown);
    }
    if (!value.is_object())
        return;
    for (const auto& [key, member] : value.items()) {
        if (!asked.contains(&member))
            unknown.try_emplace(key, path);
        else if (member.is_structured())
            findUnknown(member, memberPath(path, key), asked, unknown);
    }
}

} // namespace

JsonDocument::JsonDocument(std::string_view text)
    : m_text(text), m_root(std::make_unique<Json>(Json::object())), m_error(Scan(text, {}).run())
{
    if (!m_error)
        *m_root = Json::parse(text, nullptr, false);
}

JsonDocument::~JsonDocument() = default;

JsonValue JsonDocument::root()
{
    return {*this, m_root.get(), {}};
}

void JsonDocument::reject(std::string cause, std::string place)
{
    if (m_error)
        return;
    const std::size_t line = place.empty() ? 0 : Scan(m_text, place).run().value_or(Error{}).line;
    m_error = Error{std::move(cause), std::move(place), line};
}

Warnings JsonDocument::unknownKeys() const
{
    std::map<std::string, std::string> unknown;
    findUnknown(*m_root, {}, m_asked, unknown);
    Warnings warnings;
    for (const auto& [key, path] : unknown)
        warnings.push_back(fmt::format("unknown key {}{}{}; saving drops it", inQuotes(key),
                                       path.empty() ? "" : " in ", path));
    return warnings;
}

bool JsonValue::expect(bool (Json::*isRightType)() const, std::string_view type) const
{
    if (!m_value)
        return false;
    if ((m_value->*isRightType)())
        return true;
    std::string found = m_value->is_array() ? "a list" : "an object";
    if (m_value->is_primitive())
        found = isText() ? inQuotes(m_value->get<std::string>()) : m_value->dump();
    reject(fmt::format("must be {}, not {}", type, found));
    return false;
}

bool JsonValue::isNumber() const
{
    return m_value && m_value->is_number();
}

bool JsonValue::isText() const
{
    return m_value && m_value->is_string();
}

JsonValue JsonValue::operator[](const char* key) const
{
    if (!expect(&Json::is_object, "an object") || !m_value->contains(key))
        return {*m_document, nullptr, m_path};
    const Json* member = &m_value->at(key);
    m_document->m_asked.insert(member);
    return {*m_document, member, memberPath(m_path, key)};
}

JsonValue JsonValue::required(const char* key) const
{
    JsonValue member = (*this)[key];
    if (!member)
        reject(fmt::format("\"{}\" is missing", key));
    return member;
}

std::vector<JsonValue> JsonValue::items() const
{
    std::vector<JsonValue> items;
    if (expect(&Json::is_array, "a list")) {
        for (const Json& item : *m_value)
            items.emplace_back(*m_document, &item, fmt::format("{}[{}]", m_path, items.size()));
    }
    return items;
}

double JsonValue::number() const
{
    return expect(&Json::is_number, "a number") ? m_value->get<double>() : 0;
}

std::string JsonValue::digits() const
{
    return expect(&Json::is_number_integer, "a whole number or text") ? m_value->dump() : std::string();
}

std::string JsonValue::text() const
{
    return expect(&Json::is_string, "text") ? m_value->get<std::string>() : std::string();
}

bool JsonValue::flag() const
{
    return expect(&Json::is_boolean, "true or false") && m_value->get<bool>();
}

std::string jsonSyntaxCause(std::string_view libraryMessage)
{
    // It starts with the library's own codes, and ends with a token of any length.
    const std::string_view reason = libraryMessage.substr(0, libraryMessage.find("; last read"));
    const std::size_t dash = reason.find(" - ");
    return fmt::format("this is not valid JSON: {}",
                       dash == std::string_view::npos ? "a number is out of range" : reason.substr(dash + 3));
}

std::string tooDeepCause()
{
    return fmt::format("nested deeper than the limit of {}", limits::nesting);
}

} // namespace gridtune
