#pragma once

#include "core/scene/import_options.hpp"

namespace gridtune {

/// Reads the numbers of one file, which share a decimal mark. Thousands may be grouped.
class NumberReader {
public:
    /// What the numbers so far show of the decimal mark.
    struct Evidence {
        char mark = 0;
        bool isSettled = false; ///< If not, every mark so far could have grouped thousands.
        bool otherGroups = false;
    };

    /// The `usual` mark, '.' or ',', is taken for a decimal one even in a number such as "1.250".
    explicit NumberReader(char usual, std::optional<DecimalMark> given = {});

    /// `text` has no padding. `line` is for `checkSettled`.
    Result<double> read(std::string_view text, std::size_t line);

    const Evidence& evidence() const { return m_evidence; }
    /// Forgets the numbers of a row that is dropped.
    void revertTo(const Evidence& earlier) { m_evidence = earlier; }
    /// Fails if the numbers that have been read could as well be a thousand times larger.
    Result<> checkSettled() const;

private:
    /// Nearly every number is like "-12.5", with the mark that is settled. Up to 15 digits make a whole
    /// number that a double holds exactly, so one division by a power of ten rounds as `from_chars` would.
    std::optional<double> readPlain(std::string_view text) const;
    Result<double> readAnyForm(std::string_view text, std::size_t line);
    Result<> takeMark(char mark, std::string_view text, std::size_t line);

    char m_usual;
    Evidence m_evidence;
    Error m_doubt; ///< About the first number with a mark.
};

/// Whether it is a number under one decimal mark or the other.
bool isNumberInAnyForm(std::string_view text);
/// Of such numbers in a row. A vector counts as two.
std::ptrdiff_t countNumbers(std::span<const std::string> fields);

} // namespace gridtune
