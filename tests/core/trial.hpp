#pragma once

#include <source_location>
#include <string>

namespace gridtune::test {

/// The base of checks that run without Qt, so that they can be built for another processor.
class Trial {
protected:
    void expect(bool holds, std::source_location where = std::source_location::current())
    {
        if (!holds && m_failure.empty())
            m_failure = std::string(where.file_name()) + ':' + std::to_string(where.line()) + ": " +
                        where.function_name();
    }

    /// Where the first check failed, or empty.
    const std::string& failure() const { return m_failure; }

private:
    std::string m_failure;
};

} // namespace gridtune::test
