#include "core/formats/json/json_scan.hpp"

#include "core/base/limits.hpp"
#include "core/formats/text/text_file.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace gridtune {
namespace {

using Json = nlohmann::json;

/// Lets the parser read text in place, and shows how far it has come.
class TextBuffer final : public std::streambuf {
public:
    explicit TextBuffer(std::string_view text)
    {
        // Only ever read.
        char* start = const_cast<char*>(text.data());
        setg(start, start, start + text.size());
    }

    std::size_t offset() const { return gptr() - eback(); }
};

class Scan final : public Json::json_sax_t {
public:
    Scan(std::string_view text, std::span<const JsonListLimit> listLimits, std::string_view wantedPath)
        : m_text(text), m_buffer(text), m_listLimits(listLimits), m_wantedPath(wantedPath)
    {
    }

    /// At the wanted path, it fails with no cause.
    Result<BulkyLists> run()
    {
        std::istream stream(&m_buffer);
        return Json::sax_parse(stream, this) ? Result<BulkyLists>(m_bulky) : fail(m_stop);
    }

    const std::set<std::string>& rootKeys() const { return m_rootKeys; }

    bool null() override { return value(); }
    bool boolean(bool /*value*/) override { return value(); }
    bool number_integer(number_integer_t /*value*/) override { return number(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return number(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return number(); }
    bool string(string_t& /*value*/) override { return value(); }
    bool binary(binary_t& /*value*/) override { return value(); }
    bool start_object(std::size_t /*size*/) override { return open(false); }
    bool start_array(std::size_t /*size*/) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& key) override
    {
        m_levels.back().key = key;
        if (m_levels.size() == 1)
            m_rootKeys.insert(key);
        return m_levels.back().keys.insert(key).second ||
               stop(fmt::format("the key {} is given twice", inQuotes(key)));
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) override
    {
        const std::size_t offset = std::min(position, m_text.size());
        const std::size_t newline = m_text.substr(0, position - 1).rfind('\n');
        m_stop = {fmt::format("{}, at column {}", jsonSyntaxCause(error.what()), offset - (newline + 1)),
                  {},
                  lineAt(m_text, position - 1)};
        return false;
    }

private:
    struct Level {
        bool isArray = false;
        std::size_t start = 0; ///< After its bracket.
        const JsonListLimit* limit = nullptr;
        std::optional<std::string_view> pathLeft{}; ///< Of the wanted path, if that leads through here.
        std::size_t items = 0;
        std::string key{};
        std::set<std::string> keys{};
    };

    bool isInBulkyList() const
    {
        return m_levels.size() > 1 && m_levels[1].limit && m_levels[1].limit->isBulky;
    }

    bool value()
    {
        if (m_levels.empty())
            return true;
        Level& level = m_levels.back();
        ++level.items;
        if (level.limit && level.items > level.limit->most)
            return stop(overLimit(level.limit->most, level.limit->what));
        // The items of a bulky list are parsed one at a time, and all else at once.
        m_valuesInItem = isInBulkyList() && m_levels.size() > 2 ? m_valuesInItem + 1 : 0;
        m_valuesOutside += isInBulkyList() ? 0 : 1;
        if (std::max(m_valuesInItem, m_valuesOutside) > limits::jsonValues)
            return stop(overLimit(limits::jsonValues, "values in one part of the file"));
        return pathLeftHere() != "" || stop({});
    }

    bool number()
    {
        const JsonListLimit* limit = m_levels.empty() ? nullptr : m_levels.back().limit;
        if (!limit || !limit->holdsNumbers)
            return value();
        ++m_levels.back().items;
        if (++m_listedNumbers > limit->most)
            return stop(overLimit(limit->most, limit->what));
        return pathLeftHere() != "" || stop({});
    }

    bool open(bool isArray)
    {
        if (!value())
            return false;
        const auto limit = isArray && !m_levels.empty()
                               ? std::ranges::find(m_listLimits, m_levels.back().key, &JsonListLimit::key)
                               : m_listLimits.end();
        m_levels.push_back(
            {isArray, m_buffer.offset(), limit == m_listLimits.end() ? nullptr : &*limit, pathLeftHere()});
        return m_levels.size() <= limits::nesting || stop(tooDeepCause());
    }

    bool close()
    {
        if (const Level& level = m_levels.back(); m_levels.size() == 2 && isInBulkyList())
            m_bulky[level.limit->key] = m_text.substr(level.start, m_buffer.offset() - 1 - level.start);
        m_levels.pop_back();
        return true;
    }

    /// What is left of the wanted path after the step to the current value, if it takes that step.
    std::optional<std::string_view> pathLeftHere() const
    {
        if (m_levels.empty())
            return m_wantedPath.empty() ? std::nullopt : std::optional(m_wantedPath);
        const Level& level = m_levels.back();
        if (!level.pathLeft)
            return std::nullopt;
        const std::string step = level.isArray ? fmt::format("[{}]", level.items - 1)
                                               : (m_levels.size() > 1 ? "." : "") + level.key;
        return level.pathLeft->starts_with(step) ? std::optional(level.pathLeft->substr(step.size()))
                                                 : std::nullopt;
    }

    bool stop(std::string cause)
    {
        m_stop = {std::move(cause), {}, lineAt(m_text, m_buffer.offset() - 1)};
        return false;
    }

    std::string_view m_text;
    TextBuffer m_buffer;
    std::span<const JsonListLimit> m_listLimits;
    std::string_view m_wantedPath;
    std::vector<Level> m_levels;
    std::size_t m_valuesInItem = 0;
    std::size_t m_valuesOutside = 0;
    std::size_t m_listedNumbers = 0;
    std::set<std::string> m_rootKeys;
    BulkyLists m_bulky;
    Error m_stop;
};

} // namespace

Result<BulkyLists> scanJson(std::string_view text, std::span<const JsonListLimit> listLimits)
{
    return Scan(text, listLimits, {}).run();
}

std::set<std::string> jsonRootKeys(std::string_view start)
{
    Scan scan(start, {}, {});
    std::ignore = scan.run();
    return scan.rootKeys();
}

std::size_t lineOfJsonPath(std::string_view text, std::span<const JsonListLimit> listLimits,
                           std::string_view path)
{
    const auto stopped = Scan(text, listLimits, path).run();
    return stopped ? 0 : stopped.error().line;
}

std::size_t jsonValueSize(std::string_view text)
{
    if (!text.starts_with('{') && !text.starts_with('['))
        return std::min(text.find_first_of(",]\n", 1), text.size());
    int depth = 0;
    bool quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char character = text[i];
        if (character == '"')
            quoted = !quoted;
        else if (quoted)
            i += character == '\\' ? 1 : 0;
        else if (character == '{' || character == '[')
            ++depth;
        else if ((character == '}' || character == ']') && --depth == 0)
            return i + 1;
    }
    return text.size();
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
