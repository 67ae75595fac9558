#include "ui/simulation/job.hpp"

#include <QElapsedTimer>

#include <optional>
#include <utility>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
#else
#include <QThread>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace gridtune::ui {
namespace {

/// Lowers the priority of the calling thread, and of those that it starts.
void giveWay()
{
#ifdef Q_OS_LINUX
    // Here Qt's priorities do nothing, except the lowest, which starves. But each thread has its own
    // niceness.
    constexpr int niceness = 12;
    setpriority(PRIO_PROCESS, 0, niceness);
#else
    QThread::currentThread()->setPriority(QThread::LowPriority);
#endif
}

/// glibc keeps what a thread frees for that thread alone, so without this the editor would hold the sum of
/// the peaks of all its jobs.
void returnFreeMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/// What `call` has thrown, if anything.
template <class Call>
std::optional<Error> failureOf(const Call& call)
{
    try {
        call();
        return std::nullopt;
    } catch (const std::bad_alloc&) {
        return Error{"there is not enough memory"};
    } catch (const std::exception& exception) {
        // A thread that cannot start, for one.
        return Error{std::string("the work failed: ") + exception.what()};
    }
}

} // namespace

void Job::Link::post(std::function<void()> deliver) const
{
    m_job.post([&job = m_job, stop = m_stop, deliver = std::move(deliver)] {
        if (stop.stop_requested())
            return;
        if (const auto failure = failureOf(deliver))
            job.m_onFailure(*failure);
    });
}

Job::Job(OnFailure onFailure, Urgency urgency) : m_onFailure(std::move(onFailure)), m_urgency(urgency)
{
    connect(this, &Job::posted, this, &Job::deliverOne, Qt::QueuedConnection);
}

Job::~Job()
{
    cancel();
    m_thread = {};
}

void Job::follow(Task work)
{
    m_waiting = std::move(work);
    if (!m_running)
        startNext();
}

void Job::replace(Task work)
{
    cancel();
    follow(std::move(work));
}

void Job::cancel()
{
    m_waiting = nullptr;
    m_stop.request_stop();
    m_stop = {};
}

void Job::startNext()
{
    m_running = m_waiting != nullptr;
    if (!m_running)
        return;
    const Link link(*this, m_stop.get_token());
    const auto failure = failureOf([&] {
        Call call = [this, work = std::exchange(m_waiting, nullptr), link] { run(work, link); };
        if (!m_thread.joinable())
            m_thread = std::jthread([this](const std::stop_token& end) { serve(end); });
        const std::scoped_lock lock(m_mutex);
        m_forThread = std::move(call);
        m_wake.notify_one();
    });
    if (failure) {
        m_running = false;
        report(*failure, link);
    }
}

void Job::run(const Task& work, const Link& link)
{
    if (const auto failure = failureOf([&] { work(link); }))
        report(*failure, link);
}

void Job::report(const Error& failure, const Link& link)
{
    link.post([this, failure] { m_onFailure(failure); });
}

void Job::serve(const std::stop_token& end)
{
    if (m_urgency == Urgency::Background)
        giveWay();
    const auto nextWork = [&] {
        std::unique_lock lock(m_mutex);
        m_wake.wait(lock, end, [this] { return m_forThread != nullptr; });
        return std::exchange(m_forThread, nullptr);
    };
    while (const Call work = nextWork()) {
        QElapsedTimer timer;
        timer.start();
        work();
        // Quick work cannot have filled much memory, and may come again in every frame.
        if (m_urgency == Urgency::Background && timer.hasExpired(200))
            returnFreeMemory();
        post([this] { startNext(); });
    }
}

void Job::post(Call call)
{
    const std::scoped_lock lock(m_mutex);
    m_forWindow.push_back(std::move(call));
    emit posted(QPrivateSignal());
}

void Job::deliverOne()
{
    std::unique_lock lock(m_mutex);
    const Call call = std::move(m_forWindow.front());
    m_forWindow.pop_front();
    lock.unlock();
    call();
}

} // namespace gridtune::ui
