#include "core/formats/benchmark_text.hpp"

#include "core/formats/text/field.hpp"
#include "core/formats/text/words.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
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

} // namespace

Result<BenchmarkCommand> BenchmarkCommand::parse(std::string_view text)
{
    auto words = splitWords(text);
    if (!words)
        return fail(words.error());
    if (text.find("{depth}") == std::string_view::npos && text.find("{limit}") == std::string_view::npos)
        return fail("the command needs {depth} or {limit}, as in './bench {depth} {limit} {file}'");
    BenchmarkCommand command;
    command.m_words = std::move(*words);
    return command;
}

std::vector<std::string> BenchmarkCommand::wordsFor(Setting setting, std::string_view file) const
{
    const std::array<std::pair<std::string_view, std::string>, 3> values{
        {{"{depth}", std::to_string(setting.maxDepth)},
         {"{limit}", std::to_string(setting.cellLimit)},
         {"{file}", std::string(file)}}};
    std::vector<std::string> words;
    for (std::string_view rest : m_words) {
        std::string& word = words.emplace_back();
        while (!rest.empty()) {
            const auto* const gap = std::ranges::find_if(
                values, [&](const auto& value) { return rest.starts_with(value.first); });
            word += gap == values.end() ? rest.substr(0, 1) : gap->second;
            rest.remove_prefix(gap == values.end() ? 1 : gap->first.size());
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
