#include "app/text_layout.hpp"

#include "core/formats/text/field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace gridtune::app {
namespace {

std::size_t widthOf(std::string_view text)
{
    return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

} // namespace

std::vector<std::string> alignedLines(const std::vector<TextRow>& rows, std::size_t leftColumns,
                                      std::size_t gap)
{
    std::vector<std::size_t> widths;
    for (const TextRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], widthOf(row[column]));
    }
    std::vector<std::string> lines;
    for (const TextRow& row : rows) {
        std::string& line = lines.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - widthOf(row[column]), ' ');
            line.append(column == 0 ? 0 : gap, ' ');
            line += column < leftColumns ? row[column] + padding : padding + row[column];
        }
        line.erase(line.find_last_not_of(' ') + 1);
    }
    return lines;
}

std::string paragraph(std::string_view text, std::size_t indent)
{
    constexpr std::size_t lineWidth = 80;
    std::string lines;
    std::string line;
    for (const std::string_view word : splitAt(text, ' ')) {
        if (!line.empty() && indent + widthOf(line) + 1 + widthOf(word) > lineWidth)
            lines += fmt::format("{:{}}{}\n", "", indent, std::exchange(line, {}));
        line.append(line.empty() ? "" : " ").append(word);
    }
    return lines + fmt::format("{:{}}{}\n", "", indent, line);
}

} // namespace gridtune::app
