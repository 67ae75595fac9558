#include "core/formats/text/number_reader.hpp"

#include "core/formats/text/field.hpp"
#include "core/formats/text/vector_text.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view remedy = "say which mark is the decimal one with --decimal point or comma";

char otherMark(char mark)
{
    return mark == '.' ? ',' : '.';
}

/// With a plain minus, and a plain space for each sign that only ever groups thousands.
std::string inAscii(std::string_view text)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> replacements{
        {{"\u2212", "-"}, {"\u00A0", " "}, {"\u202F", " "}, {"\u2019", " "}, {"'", " "}}};
    std::string plain;
    while (!text.empty()) {
        std::pair step(text.substr(0, 1), text.substr(0, 1));
        for (const auto& replacement : replacements)
            step = text.starts_with(replacement.first) ? replacement : step;
        text.remove_prefix(step.first.size());
        plain += step.second;
    }
    return std::string(trimmed(plain));
}

/// Whether `whole` is like "-12,345,678", with `mark` between the groups.
bool isGrouped(std::string_view whole, char mark)
{
    whole.remove_prefix(whole.starts_with('-') || whole.starts_with('+') ? 1 : 0);
    if (whole.size() < 5 || whole.size() % 4 == 0 || whole.starts_with('0'))
        return false;
    for (std::size_t i = 0; i < whole.size(); ++i) {
        const bool isGap = (whole.size() - i) % 4 == 0;
        if (isGap ? whole[i] != mark : digits.find(whole[i]) == std::string_view::npos)
            return false;
    }
    return true;
}

/// Removes `mark` from `number` if it groups the thousands before `decimalMarks` or the end.
bool ungroup(std::string& number, char mark, std::string_view decimalMarks)
{
    const std::size_t end = number.find_first_of(decimalMarks);
    if (!isGrouped(std::string_view(number).substr(0, end), mark) ||
        number.find(mark, end) != std::string::npos)
        return false;
    std::erase(number, mark);
    return true;
}

} // namespace

NumberReader::NumberReader(char usual, std::optional<DecimalMark> given) : m_usual(usual)
{
    if (given)
        m_evidence = {*given == DecimalMark::Point ? '.' : ',', true, true};
}

inline std::optional<double> NumberReader::readPlain(std::string_view text) const
{
    static constexpr std::array powersOfTen{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                            1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const bool isNegative = text.starts_with('-');
    const std::string_view body = text.substr(isNegative ? 1 : 0);
    std::uint64_t whole = 0;
    std::size_t mark = body.size();
    for (std::size_t i = 0; i < body.size(); ++i) {
        if (const auto digit = static_cast<unsigned>(body[i] - '0'); digit < 10)
            whole = whole * 10 + digit;
        else if (body[i] == m_evidence.mark && m_evidence.isSettled && mark == body.size() &&
                 i + 1 < body.size())
            mark = i;
        else
            return std::nullopt;
    }
    if (body.empty() || body.size() >= powersOfTen.size())
        return std::nullopt;
    const double number =
        static_cast<double>(whole) / powersOfTen[mark < body.size() ? body.size() - mark - 1 : 0];
    return isNegative ? -number : number;
}

Result<double> NumberReader::read(std::string_view text, std::size_t line)
{
    const std::optional<double> number = readPlain(text);
    return number ? *number : readAnyForm(text, line);
}

Result<double> NumberReader::readAnyForm(std::string_view text, std::size_t line)
{
    if (text.empty())
        return fail("is empty");
    // A long number or an exponent, with the settled mark and no other, is common enough to take first.
    if (m_evidence.isSettled && text.find(otherMark(m_evidence.mark)) == std::string_view::npos) {
        if (auto value = parseNumber(text))
            return value;
    }
    const bool isPlain = text.find_first_not_of("0123456789.,-") == std::string_view::npos;
    std::string number = isPlain ? std::string(text) : inAscii(text);
    ungroup(number, ' ', ".,");
    const std::size_t lastMark = number.find_last_of(".,");
    char mark = lastMark == std::string::npos ? '\0' : number[lastMark];
    bool hasGroups = false;
    if (mark != 0 && mark != m_evidence.mark && m_evidence.otherGroups && ungroup(number, mark, {}))
        mark = 0;
    else if (mark != 0)
        hasGroups = ungroup(number, otherMark(mark), {&mark, 1});

    auto value = parseNumber(number);
    if (!value && mark != 0 && isGrouped(number, mark))
        return fail(Error{.cause = inQuotes(text) + " is unclear", .remedy = std::string(remedy)});
    if (!value)
        return parseNumber(text);
    if (const auto taken = mark == 0 ? Result<>() : takeMark(mark, text, line); !taken)
        return fail(taken.error());
    m_evidence.otherGroups = m_evidence.otherGroups || hasGroups;
    return value;
}

Result<> NumberReader::takeMark(char mark, std::string_view text, std::size_t line)
{
    if (m_evidence.mark == otherMark(mark))
        return fail(Error{.cause = fmt::format("{} is unclear, because the decimal mark so far is '{}'",
                                               inQuotes(text), m_evidence.mark),
                          .remedy = std::string(remedy)});
    m_evidence.isSettled = m_evidence.isSettled || mark == m_usual || !isGrouped(inAscii(text), mark);
    if (m_evidence.mark == 0 && !m_evidence.isSettled)
        m_doubt = {.cause = fmt::format("the {} in {} could mark decimals or thousands",
                                        mark == ',' ? "comma" : "point", inQuotes(text)),
                   .line = line,
                   .remedy = std::string(remedy)};
    m_evidence.mark = mark;
    return {};
}

Result<> NumberReader::checkSettled() const
{
    return m_evidence.mark == 0 || m_evidence.isSettled ? Result<>() : fail(m_doubt);
}

bool isNumberInAnyForm(std::string_view text)
{
    return resemblesNumber(text) && (NumberReader('.', DecimalMark::Point).read(text, 0) ||
                                     NumberReader(',', DecimalMark::Comma).read(text, 0));
}

std::ptrdiff_t countNumbers(std::span<const std::string> fields)
{
    return std::ranges::count_if(fields, isNumberInAnyForm) + 2 * std::ranges::count_if(fields, isVector);
}

} // namespace gridtune
