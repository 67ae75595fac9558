#include "core/formats/text/separator.hpp"

#include "core/formats/text/columns.hpp"
#include "core/formats/text/number_reader.hpp"
#include "core/formats/text/table.hpp"

namespace gridtune {
namespace {

struct Fit {
    int rows = 0; ///< With at least two numbers, as a row of a recording has.
    double shareOfNumbers = 0;
    bool hasHeader = false;
};

Fit fitOf(std::string_view text, char separator)
{
    constexpr int sampleRows = 100;
    TableReader reader(TextStream(text), separator, Brackets::Group);
    TextRow row;
    Fit fit;
    std::ptrdiff_t allNumbers = 0;
    std::ptrdiff_t allFields = 0;
    for (int sampled = 0; sampled < sampleRows && reader.next(row).value_or(false);) {
        if (row.comment)
            continue;
        ++sampled;
        fit.hasHeader = fit.hasHeader || (fit.rows == 0 && Columns::isHeader(row.fields));
        const auto numbers = countNumbers(row.fields);
        if (numbers < 2)
            continue;
        ++fit.rows;
        allNumbers += numbers;
        allFields += std::ssize(row.fields) - std::ranges::count(row.fields, "");
        fit.shareOfNumbers = static_cast<double>(allNumbers) / static_cast<double>(allFields);
    }
    return fit;
}

/// A header decides, and otherwise half as many rows as the rival has are enough.
bool holdsAgainst(const Fit& fit, const Fit& rival)
{
    if (fit.hasHeader != rival.hasHeader)
        return fit.hasHeader || (rival.rows == 0 && fit.rows > 0);
    return 2 * fit.rows > rival.rows || (fit.hasHeader && rival.rows == 0);
}

} // namespace

char detectSeparator(std::string_view text)
{
    // Commas and spaces also turn up inside values, so the other separators come first.
    const Fit comma = fitOf(text, ',');
    const Fit space = fitOf(text, ' ');
    for (const char separator : {'\t', ';', '|'}) {
        const Fit fit = fitOf(text, separator);
        if (holdsAgainst(fit, comma) && holdsAgainst(fit, space))
            return separator;
    }
    if (comma.hasHeader != space.hasHeader && (comma.hasHeader ? comma : space).rows > 0)
        return comma.hasHeader ? ',' : ' ';
    if (2 * space.rows <= comma.rows)
        return ',';
    return 2 * comma.rows <= space.rows || space.shareOfNumbers > comma.shareOfNumbers ? ' ' : ',';
}

} // namespace gridtune
