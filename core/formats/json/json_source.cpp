#include "core/formats/json/json_source.hpp"

#include <nlohmann/json.hpp>

#include <memory>

namespace gridtune {
namespace {

/// Cuts valid JSON into strings, punctuation marks, and bare words or numbers.
class JsonTokens {
public:
    explicit JsonTokens(std::string_view text) : m_rest(text) {}

    /// Empty at the end.
    std::string_view next()
    {
        m_rest.remove_prefix(std::min(m_rest.find_first_not_of(" \t\r\n"), m_rest.size()));
        const std::string_view token = m_rest.substr(0, tokenSize());
        m_rest.remove_prefix(token.size());
        return token;
    }

private:
    std::size_t tokenSize() const
    {
        if (!m_rest.starts_with('"'))
            return std::max<std::size_t>(m_rest.find_first_of("{}[],: \t\r\n"), 1);
        std::size_t last = 1;
        while (m_rest[last] != '"')
            last += m_rest[last] == '\\' ? 2 : 1;
        return last + 1;
    }

    std::string_view m_rest;
};

std::string keyOfToken(std::string_view token)
{
    // The parser is slow to start, and few keys need it.
    if (token.find('\\') == std::string_view::npos)
        return std::string(token.substr(1, token.size() - 2));
    return nlohmann::json::parse(token).get<std::string>();
}

/// Takes the tokens of `value`, and returns the text that they span.
std::string_view takeSource(const nlohmann::json& value, JsonTokens& tokens, JsonSources& sources)
{
    const std::string_view first = tokens.next();
    if (value.is_primitive())
        return first;
    std::string_view last = value.empty() ? tokens.next() : first;
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (value.is_array()) {
            takeSource(value[i], tokens, sources);
        } else {
            const nlohmann::json& member = value.at(keyOfToken(tokens.next()));
            tokens.next(); // The colon.
            sources.emplace(&member, takeSource(member, tokens, sources));
        }
        last = tokens.next(); // A comma, or the closing bracket.
    }
    return {std::to_address(first.begin()), std::to_address(last.end())};
}

} // namespace

JsonSources memberSourcesOf(const nlohmann::json& object, std::string_view text)
{
    // The parser passes over a byte order mark.
    JsonTokens tokens(text.substr(text.find('{')));
    JsonSources sources;
    takeSource(object, tokens, sources);
    return sources;
}

std::string jsonOnOneLine(std::string_view text)
{
    JsonTokens tokens(text);
    std::string line;
    for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next())
        line.append(token).append(token == "," || token == ":" ? " " : "");
    return line;
}

} // namespace gridtune
