#include "app/progress_line.hpp"

#include <fmt/format.h>

#include <iostream>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace gridtune::app {

// Neither Qt nor the standard library can tell.
bool isTerminal(std::FILE* file)
{
#ifdef _WIN32
    return _isatty(_fileno(file)) != 0;
#else
    return isatty(fileno(file)) != 0;
#endif
}

ProgressLine::~ProgressLine()
{
    if (m_width > 0)
        overwrite({});
}

void ProgressLine::show(std::string_view text)
{
    if (!m_wanted || Clock::now() < m_next)
        return;
    overwrite(text);
    m_next = Clock::now() + pause;
}

/// Pads with spaces, since a Windows console may not know the code that clears a line.
void ProgressLine::overwrite(std::string_view text)
{
    std::cerr << fmt::format("{:{}}\r", text, m_width);
    m_width = text.size();
}

} // namespace gridtune::app
