#include "core/base/interrupt.hpp"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>
#include <vector>

namespace gridtune {
namespace {

// A signal handler can safely do little but set these.
std::atomic<int> caughtInterrupt = 0;
std::atomic<bool> hasPipeClosed = false;

/// A signal that the parent process ignores, as nohup does a hang-up, stays ignored.
auto catchUnlessIgnored(int number, void (*handler)(int))
{
    const auto before = std::signal(number, handler);
    if (before == SIG_IGN)
        std::signal(number, SIG_IGN);
    return before;
}

/// Acts on an interrupt from a thread of its own, where the cleaning up may call anything.
class InterruptWatcher {
public:
    static InterruptWatcher& instance()
    {
        static InterruptWatcher watcher;
        return watcher;
    }

    void add(const std::function<void()>* cleanUp)
    {
        const std::scoped_lock lock(m_mutex);
        m_cleanUps.insert(m_cleanUps.begin(), cleanUp);
    }

    void remove(const std::function<void()>* cleanUp)
    {
        const std::scoped_lock lock(m_mutex);
        endIfInterrupted();
        std::erase(m_cleanUps, cleanUp);
    }

private:
    InterruptWatcher()
    {
        const auto remember = [](int number) { caughtInterrupt = number; };
        catchUnlessIgnored(SIGINT, remember);
        catchUnlessIgnored(SIGTERM, remember);
#ifdef SIGHUP
        catchUnlessIgnored(SIGHUP, remember);
#endif
    }

    void watch(const std::stop_token& stop)
    {
        std::condition_variable_any pause;
        std::unique_lock lock(m_mutex);
        while (!stop.stop_requested()) {
            pause.wait_for(lock, stop, std::chrono::milliseconds(20), [] { return false; });
            endIfInterrupted();
        }
    }

    /// The caller holds the lock, so no guard comes or goes between the cleaning up and the end.
    void endIfInterrupted() const
    {
        const int number = caughtInterrupt;
        if (number == 0)
            return;
        for (const std::function<void()>* cleanUp : m_cleanUps)
            (*cleanUp)();
        std::signal(number, SIG_DFL);
        std::raise(number);
    }

    std::mutex m_mutex;
    std::vector<const std::function<void()>*> m_cleanUps;
    std::jthread m_thread{[this](const std::stop_token& stop) { watch(stop); }};
};

} // namespace

InterruptGuard::InterruptGuard(std::function<void()> cleanUp) : m_cleanUp(std::move(cleanUp))
{
    InterruptWatcher::instance().add(&m_cleanUp);
}

InterruptGuard::~InterruptGuard()
{
    InterruptWatcher::instance().remove(&m_cleanUp);
}

// Windows has no such signal: there the write only fails.
#ifdef SIGPIPE
ClosedPipeDelay::ClosedPipeDelay() : m_before(catchUnlessIgnored(SIGPIPE, [](int) { hasPipeClosed = true; }))
{
}

ClosedPipeDelay::~ClosedPipeDelay()
{
    std::signal(SIGPIPE, m_before);
    if (hasPipeClosed)
        std::raise(SIGPIPE);
}
#else
ClosedPipeDelay::ClosedPipeDelay() = default;
ClosedPipeDelay::~ClosedPipeDelay() = default;
#endif

} // namespace gridtune
