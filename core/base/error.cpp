#include "core/base/error.hpp"

#include <fmt/format.h>

namespace gridtune {

std::string Error::message() const
{
    std::string text;
    if (!file.empty())
        text = line == 0 ? file + ": " : fmt::format("{}:{}: ", file, line);
    else if (line != 0)
        text = fmt::format("line {}: ", line);
    if (!place.empty())
        text += place + ": ";
    return text + cause + (remedy.empty() ? "" : "; " + remedy);
}

Error Error::inFile(const std::string& name) const
{
    return {cause, place, line, file.empty() ? name : file, remedy};
}

std::string inQuotes(std::string_view text)
{
    constexpr std::size_t longest = 60;
    std::string result = "\"";
    for (const char character : text) {
        const auto byte = static_cast<unsigned char>(character);
        const bool continuesCharacter = (byte & 0xC0U) == 0x80U;
        if (result.size() > longest && !continuesCharacter)
            return result + "...\"";
        if (byte < 0x20 || byte == 0x7F)
            result += fmt::format("\\x{:02x}", byte);
        else
            result += character;
    }
    return result + '"';
}

std::string withCommas(std::uint64_t number)
{
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3)
        text.insert(end - 3, ",");
    return text;
}

std::string overLimit(std::uint64_t limit, std::string_view what)
{
    return fmt::format("over the limit of {} {}", withCommas(limit), what);
}

} // namespace gridtune
