#include "core/formats/text/words.hpp"

namespace gridtune {
namespace {

bool isOneOf(char character, std::string_view set)
{
    return set.find(character) != std::string_view::npos;
}

} // namespace

Result<std::vector<std::string>> splitWords(std::string_view text)
{
    std::vector<std::string> words;
    bool inWord = false;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char character = text[at];
        if (quote == 0 && isOneOf(character, " \t\n")) {
            inWord = false;
            continue;
        }
        if (!inWord)
            words.emplace_back();
        inWord = true;
        if (character == '\\' && quote != '\'' && at + 1 < text.size() && isOneOf(text[at + 1], "\"' \\"))
            words.back() += text[++at];
        else if (quote == 0 ? isOneOf(character, "\"'") : character == quote)
            quote = quote == 0 ? character : '\0';
        else
            words.back() += character;
    }
    if (quote != 0)
        return fail(std::string("a quote, ") + quote + ", is never closed");
    return words;
}

std::string asOneWord(std::string_view text)
{
    std::string word = "\"";
    for (const char character : text)
        word.append(isOneOf(character, "\"\\") ? "\\" : "").push_back(character);
    return word + '"';
}

} // namespace gridtune
