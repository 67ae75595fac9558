#include "core/formats/points/count_header.hpp"

#include "core/formats/text/field.hpp"

#include <algorithm>
#include <charconv>

namespace gridtune {
namespace {

std::string_view takeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

/// The numbers in plain digits that a line starts with. None if a value of another kind follows them.
std::vector<std::size_t> leadingCounts(std::string_view line)
{
    // Programs do not always separate these as they do the coordinates.
    constexpr std::string_view gaps = " \t,;|\"";
    std::vector<std::size_t> counts;
    for (std::size_t start = line.find_first_not_of(gaps); start != std::string_view::npos;
         start = line.find_first_not_of(gaps)) {
        line.remove_prefix(start);
        const std::string_view word = line.substr(0, line.find_first_of(gaps));
        line.remove_prefix(word.size());
        std::size_t count = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), count);
        if (error != std::errc() || end != word.data() + word.size())
            return resemblesNumber(word) || isSpreadsheetError(word) ? std::vector<std::size_t>() : counts;
        counts.push_back(count);
    }
    return counts;
}

bool isDimension(std::size_t number)
{
    return number == 2 || number == 3;
}

} // namespace

std::optional<std::size_t> CountHeader::countFor(std::size_t dimensions) const
{
    if (numbers.size() == 1 || numbers.back() == dimensions)
        return numbers.front();
    return numbers.front() == dimensions ? std::optional(numbers.back()) : std::nullopt;
}

std::optional<CountHeader> countHeaderAt(std::string_view text, std::size_t line)
{
    for (std::size_t skipped = 1; skipped < line; ++skipped)
        takeLine(text);
    CountHeader header{leadingCounts(takeLine(text)), line, line};
    header.rest = text;
    if (header.numbers.size() == 1) {
        std::string_view second;
        for (; !text.empty() && second.find_first_not_of(" \t,;|") == std::string_view::npos; ++line)
            second = takeLine(text);
        if (const auto counts = leadingCounts(second); counts.size() == 1)
            header = {{header.numbers.front(), counts.front()}, header.firstLine, line, text};
    }
    if (header.numbers.size() == 1 ||
        (header.numbers.size() == 2 && std::ranges::any_of(header.numbers, isDimension)))
        return header;
    return std::nullopt;
}

} // namespace gridtune
