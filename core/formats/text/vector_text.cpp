#include "core/formats/text/vector_text.hpp"

#include "core/formats/text/field.hpp"

#include <algorithm>

namespace gridtune {
namespace {

constexpr std::size_t longestVector = 200;
constexpr std::string_view opening = "([{<";
constexpr std::string_view closing = ")]}>";
constexpr std::string_view betweenParts = " \t,;";

bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

bool isLetter(char character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

std::string_view after(std::string_view skipped, std::string_view text)
{
    return text.substr(std::min(text.find_first_not_of(skipped), text.size()));
}

/// The offset of the bracket that opens `text`, perhaps after a type's name, or `npos`.
std::size_t findOpening(std::string_view text)
{
    std::size_t at = 0;
    while (at < text.size() && (isLetter(text[at]) || (at > 0 && isDigit(text[at]))))
        ++at;
    return at < text.size() && opening.find(text[at]) < opening.size() ? at : std::string_view::npos;
}

/// What follows "X=" or "x: " for that axis, if `text` starts so.
std::optional<std::string_view> afterAxisName(std::string_view text, std::size_t axis)
{
    if (text.empty() || (text.front() != "xyzw"[axis] && text.front() != "XYZW"[axis]))
        return std::nullopt;
    text = after(" ", text.substr(1));
    return text.find_first_of("=:") == 0 ? std::optional(after(" ", text.substr(1))) : std::nullopt;
}

/// Of the part that `text` starts with. A comma between digits is a decimal one if `hasOtherGaps`.
std::size_t partLength(std::string_view text, bool hasOtherGaps)
{
    std::size_t end = text.find_first_of(betweenParts);
    if (hasOtherGaps && end < text.size() - 1 && text[end] == ',' && isDigit(text[end + 1]))
        end = text.find_first_of(betweenParts, end + 1);
    return std::min(end, text.size());
}

std::size_t namedAxesLength(std::string_view text)
{
    std::size_t length = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto value = afterAxisName(after(" ,", text.substr(length)), axis);
        if (!value)
            return axis < 2 ? 0 : length;
        length = text.size() - after("0123456789+-.eE", *value).size();
    }
    return length;
}

} // namespace

std::optional<VectorText> splitVector(std::string_view text)
{
    if (const std::size_t open = findOpening(text); open < text.size()) {
        if (text.back() != closing[opening.find(text[open])])
            return std::nullopt;
        text = trimmed(text.substr(open + 1, text.size() - open - 2));
    }
    const bool hasOtherGaps = text.find_first_of(" \t;") < text.size();
    VectorText vector;
    for (text = after(betweenParts, text); !text.empty(); text = after(betweenParts, text)) {
        if (vector.size == vector.parts.size())
            return std::nullopt;
        text = afterAxisName(text, vector.size).value_or(text);
        std::string_view part = text.substr(0, partLength(text, hasOtherGaps));
        text.remove_prefix(part.size());
        if (part.find_first_of("=:") < part.size())
            return std::nullopt;
        // C# marks a float so.
        if (part.size() > 1 && part.back() == 'f' && isDigit(part[part.size() - 2]))
            part.remove_suffix(1);
        vector.parts[vector.size++] = part;
    }
    return vector;
}

std::size_t vectorLength(std::string_view text)
{
    text = text.substr(0, longestVector);
    const std::size_t open = findOpening(text);
    if (open == std::string_view::npos)
        return namedAxesLength(text);
    const char close = closing[opening.find(text[open])];
    const std::size_t end = text.find_first_of(std::string{close, text[open], '\n', '"'}, open + 1);
    return end < text.size() && text[end] == close ? end + 1 : 0;
}

bool isVector(std::string_view text)
{
    const auto vector = vectorLength(text) > 0 ? splitVector(text) : std::nullopt;
    return vector && vector->size >= 2 &&
           std::all_of(vector->parts.begin(), vector->parts.begin() + vector->size, isNumber);
}

} // namespace gridtune
