#pragma once

#include <chrono>
#include <cstdio>
#include <string_view>

namespace gridtune::app {

bool isTerminal(std::FILE* file);

/// A line on a terminal's standard error that rewrites itself, once a run turns out to be slow.
class ProgressLine {
public:
    explicit ProgressLine(bool wanted = true) : m_wanted(wanted && isTerminal(stderr)) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(std::string_view text);

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds pause{250};

    void overwrite(std::string_view text);

    bool m_wanted;
    std::size_t m_width = 0; ///< Of the text that is shown.
    Clock::time_point m_next = Clock::now() + pause;
};

} // namespace gridtune::app
