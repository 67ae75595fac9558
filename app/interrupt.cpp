#include "app/interrupt.hpp"

#include <atomic>
#include <csignal>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace gridtune::app {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<const char*> doomedFile = nullptr;
std::atomic<int> doomedGroup = 0;

#if __has_include(<unistd.h>)
void cleanUpAndEnd(int number)
{
    if (const char* file = doomedFile)
        unlink(file);
    if (const int group = doomedGroup; group > 0)
        kill(-group, SIGKILL);
    std::signal(number, SIG_DFL);
    std::raise(number);
}
#endif

void catchInterrupts()
{
#if __has_include(<unistd.h>)
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        // Under nohup, a hang-up stays ignored.
        if (std::signal(number, cleanUpAndEnd) == SIG_IGN)
            std::signal(number, SIG_IGN);
    }
#endif
}

} // namespace

void removeOnInterrupt(const std::filesystem::path& path)
{
    static const std::string kept = path.string();
    doomedFile = kept.c_str();
    catchInterrupts();
}

void killOnInterrupt(int processGroup)
{
    doomedGroup = processGroup;
    catchInterrupts();
}

} // namespace gridtune::app
