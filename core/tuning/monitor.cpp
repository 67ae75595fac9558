#include "core/tuning/monitor.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

namespace gridtune {

unsigned coreCount()
{
    return std::max(1U, std::thread::hardware_concurrency());
}

Monitor Monitor::inPhase(SweepPhase phase) const
{
    const auto renamed = [this, phase](Progress progress) {
        report({progress.phase == SweepPhase::Timing ? progress.phase : phase, progress.share});
    };
    return {renamed, stop, cores};
}

Result<> runOnAllCores(std::size_t count, SweepPhase phase, const Monitor& monitor,
                       const std::function<Result<>(std::size_t)>& task)
{
    std::vector<Result<>> results(count);
    std::atomic<std::size_t> next = 0;
    std::mutex reporting;
    std::size_t done = 0;
    const auto work = [&] {
        for (std::size_t index = next++; index < count && monitor.check(); index = next++) {
            results[index] = task(index);
            if (!results[index])
                next = count;
            const std::scoped_lock lock(reporting);
            monitor.report({phase, static_cast<double>(++done) / static_cast<double>(count)});
        }
    };

    monitor.report({phase, 0});
    // Futures, unlike plain threads, bring a failed allocation back to the caller.
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(monitor.cores, count))
        helpers.push_back(std::async(std::launch::async, work));
    work();
    for (std::future<void>& helper : helpers)
        helper.get();
    const auto failed = std::ranges::find(results, false, &Result<>::has_value);
    // After a stop, what a task says of itself means nothing.
    return failed == results.end() || !monitor.check() ? monitor.check() : *failed;
}

void runSideBySide(const Monitor& monitor, const std::function<void(const Monitor&)>& first,
                   const std::function<void(const Monitor&)>& second)
{
    const unsigned share = std::max(monitor.cores / 2, 1U);
    auto other = std::async(monitor.cores > 1 ? std::launch::async : std::launch::deferred, second,
                            Monitor{.stop = monitor.stop, .cores = share});
    first({monitor.report, monitor.stop, share});
    other.get();
}

} // namespace gridtune
