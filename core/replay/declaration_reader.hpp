#pragma once

#include "core/replay/harness.hpp"

#include <set>

namespace gridtune {

/// Reads and checks the lines of a result file that come before `ready`.
class DeclarationReader {
public:
    /// A line is its first word, and the rest after one space.
    Result<> read(std::string_view keyword, std::string_view rest);
    /// After the last line.
    Result<Declaration> finish() const;

private:
    Result<> startParameter(std::string_view name);
    Result<> addValue(std::string_view kind, std::string_view text, bool isSwept);
    Result<> checkLastParameter() const;
    tl::unexpected<Error> refuse(const std::string& problem) const;

    Declaration m_declaration;
    std::set<std::string> m_foldedNames;
    // Of the last parameter.
    bool m_hasValue = false;
    std::set<std::pair<bool, std::string>> m_swept;
};

/// The error for a line of a result file that is garbled or out of place.
tl::unexpected<Error> senselessLine(std::string_view line);
/// The whole text as a number, which may be infinite or NaN.
std::optional<double> numberInResult(std::string_view text);

} // namespace gridtune
