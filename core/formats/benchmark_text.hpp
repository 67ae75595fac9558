#pragma once

// What goes to a user's own benchmark, and what comes back.

#include "core/base/error.hpp"

#include <map>

namespace gridtune {

/// A command with gaps such as {depth} to fill in.
class BenchmarkCommand {
public:
    /// It is split as by `splitWords`.
    static Result<BenchmarkCommand> parse(std::string_view text);

    bool uses(std::string_view name) const;
    /// The names that look like gaps, in order. A shell's ${name} is none, and neither is {{name}}.
    std::vector<std::string> gaps() const;

    /// The program and its arguments. A value never adds a word, and is not itself filled in. For a name that
    /// has no value, {{name}} becomes {name}.
    std::vector<std::string> wordsFor(const std::map<std::string, std::string>& values) const;

private:
    std::vector<std::string> m_words;
};

/// The last number in a program's output. Digits that end a word, as in "p95", are none.
Result<double> reportedCost(std::string_view output);

} // namespace gridtune
