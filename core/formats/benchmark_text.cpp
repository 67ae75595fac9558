#include "core/formats/benchmark_text.hpp"

#include "core/formats/text/field.hpp"
#include "core/formats/text/words.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace gridtune {
namespace {

bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

bool isLetter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           character == '_';
}

/// The length of the word or the terminal's colour code at the start of `text`, and at least 1.
std::size_t lengthToSkip(std::string_view text)
{
    if (text.starts_with("\x1b["))
        return std::min(text.find_first_not_of("0123456789;", 2), text.size() - 1) + 1;
    const auto inWord = [](char character) { return isLetter(character) || isDigit(character); };
    return isLetter(text.front()) ? std::ranges::find_if_not(text, inWord) - text.begin() : 1;
}

/// The length of the number at `text[at]`, or 0. "nan" and "inf" count, so that they are not passed over.
std::size_t numberLength(std::string_view text, std::size_t at)
{
    const bool isHyphen = text[at] == '-' && at > 0 && (isLetter(text[at - 1]) || isDigit(text[at - 1]));
    double ignored = 0;
    const char* first = std::to_address(text.begin() + static_cast<std::ptrdiff_t>(at));
    const std::size_t length =
        fast_float::from_chars(first, std::to_address(text.end()), ignored).ptr - first;
    const bool startsWord = length > 0 && isLetter(text[at + length - 1]) && at + length < text.size() &&
                            isLetter(text[at + length]);
    return isHyphen || startsWord ? 0 : length;
}

/// "1,5" and "1,234.5" may each be one number or two. "5,8,1.25" can only be a list.
bool isUnclear(std::string_view before, std::string_view number)
{
    const std::size_t point = number.find('.');
    return before.size() >= 2 && before.back() == ',' && isDigit(before[before.size() - 2]) &&
           (point == std::string_view::npos || point == 3);
}

/// The name in a "{name}" at the start of `text`, or nothing.
std::string_view gapAt(std::string_view text)
{
    if (!text.starts_with('{') || text.size() < 3 || !isLetter(text[1]))
        return {};
    const auto inName = [](char character) { return isLetter(character) || isDigit(character); };
    const std::string_view name(text.begin() + 1, std::find_if_not(text.begin() + 1, text.end(), inName));
    return text.substr(1 + name.size()).starts_with('}') ? name : std::string_view();
}

/// The same for "{{name}}".
std::string_view escapedGapAt(std::string_view text)
{
    const std::string_view name = text.starts_with("{{") ? gapAt(text.substr(1)) : std::string_view();
    return !name.empty() && text.substr(2 + name.size()).starts_with("}}") ? name : std::string_view();
}

std::string braced(std::string_view name)
{
    return std::string("{").append(name).append("}");
}

/// What the start of `text` becomes, and how many of its characters that takes.
std::pair<std::string, std::size_t> fillStart(std::string_view text,
                                              const std::map<std::string, std::string>& values)
{
    for (const auto& [name, value] : values) {
        if (text.starts_with('{') && text.starts_with(braced(name)))
            return {value, name.size() + 2};
    }
    if (const std::string_view name = escapedGapAt(text);
        !name.empty() && !values.contains(std::string(name)))
        return {braced(name), name.size() + 4};
    return {std::string(text.substr(0, 1)), 1};
}

} // namespace

Result<BenchmarkCommand> BenchmarkCommand::parse(std::string_view text)
{
    auto words = splitWords(text);
    if (!words)
        return fail(words.error());
    BenchmarkCommand command;
    command.m_words = std::move(*words);
    return command;
}

bool BenchmarkCommand::uses(std::string_view name) const
{
    return std::ranges::any_of(m_words, [gap = braced(name)](const std::string& word) {
        return word.find(gap) != std::string::npos;
    });
}

std::vector<std::string> BenchmarkCommand::gaps() const
{
    std::vector<std::string> names;
    for (const std::string_view word : m_words) {
        for (std::size_t at = 0; at < word.size(); ++at) {
            const std::string_view name = gapAt(word.substr(at));
            const bool isText = at > 0 && (word[at - 1] == '$' || !escapedGapAt(word.substr(at - 1)).empty());
            if (!name.empty() && !isText)
                names.emplace_back(name);
        }
    }
    return names;
}

std::vector<std::string> BenchmarkCommand::wordsFor(const std::map<std::string, std::string>& values) const
{
    std::vector<std::string> words;
    for (std::string_view rest : m_words) {
        std::string& word = words.emplace_back();
        while (!rest.empty()) {
            const auto [text, length] = fillStart(rest, values);
            word += text;
            rest.remove_prefix(length);
        }
    }
    return words;
}

Result<double> reportedCost(std::string_view output)
{
    std::string_view number;
    std::string_view before;
    for (std::size_t at = 0; at < output.size();) {
        const std::size_t length = numberLength(output, at);
        if (length > 0) {
            number = output.substr(at, length);
            before = output.substr(0, at);
        }
        at += length > 0 ? length : lengthToSkip(output.substr(at));
    }
    if (number.empty())
        return fail("the program printed no number on standard output");
    if (isUnclear(before, number))
        return fail("the program's last number, " + inQuotes(number) +
                    ", follows a digit and a comma; print it with a decimal point and no commas");
    const auto cost = parseNumber(number);
    if (!cost || *cost < 0)
        return fail("the program's last number, " + inQuotes(number) + ", is no cost");
    return std::abs(*cost);
}

} // namespace gridtune
