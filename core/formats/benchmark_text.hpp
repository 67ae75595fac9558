#pragma once

// What goes to a user's own benchmark, and what comes back.

#include "core/base/error.hpp"
#include "core/scene/setting.hpp"

namespace gridtune {

/// A command with {depth}, {limit} and {file} to fill in.
class BenchmarkCommand {
public:
    /// It is split as by `splitWords`.
    static Result<BenchmarkCommand> parse(std::string_view text);

    /// The program and its arguments. A value never adds a word, and is not itself filled in.
    std::vector<std::string> wordsFor(Setting setting, std::string_view file) const;

private:
    std::vector<std::string> m_words;
};

/// The last number in a program's output. Digits that end a word, as in "p95", are none.
Result<double> reportedCost(std::string_view output);

} // namespace gridtune
