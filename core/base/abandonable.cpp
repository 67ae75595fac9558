#include "core/base/abandonable.hpp"

#include <future>
#include <thread>

namespace gridtune {

bool runUnlessAbandoned(std::function<void()> work, const std::stop_token& stop)
{
    if (stop.stop_requested())
        return false;
    // A task, unlike a plain thread, brings a failed allocation back to the caller.
    std::packaged_task<void()> task(std::move(work));
    std::future<void> end = task.get_future();
    std::thread(std::move(task)).detach();
    while (end.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
        if (stop.stop_requested())
            return false;
    }
    end.get();
    return true;
}

} // namespace gridtune
