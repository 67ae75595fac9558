#include "app/progress_line.hpp"

#include <iostream>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace gridtune::app {
namespace {

constexpr std::string_view clearRestOfLine = "\x1b[K";

} // namespace

bool isTerminal([[maybe_unused]] std::FILE* file)
{
#if __has_include(<unistd.h>)
    return isatty(fileno(file)) != 0;
#else
    return false;
#endif
}

ProgressLine::~ProgressLine()
{
    if (m_shown)
        std::cerr << clearRestOfLine;
}

void ProgressLine::show(std::string_view text)
{
    if (!m_wanted || Clock::now() < m_next)
        return;
    std::cerr << text << clearRestOfLine << '\r';
    m_shown = true;
    m_next = Clock::now() + pause;
}

} // namespace gridtune::app
