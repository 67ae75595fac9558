#include "ui/simulation/job.hpp"

#include <utility>

#ifdef Q_OS_LINUX
#include <sys/resource.h>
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

} // namespace

void Job::Link::post(std::function<void()> deliver) const
{
    const auto unlessCancelled = [stop = m_stop, deliver = std::move(deliver)] {
        if (!stop.stop_requested())
            deliver();
    };
    QMetaObject::invokeMethod(&m_job, unlessCancelled, Qt::QueuedConnection);
}

Job::Job(Urgency urgency) : m_urgency(urgency)
{
    m_thread.setMaxThreadCount(1);
}

Job::~Job()
{
    cancel();
    m_thread.waitForDone();
}

void Job::follow(Work work)
{
    m_waiting = std::move(work);
    if (!m_running)
        startNext();
}

void Job::replace(Work work)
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
    m_thread.start([this, work = std::exchange(m_waiting, nullptr), stop = m_stop.get_token()] {
        if (m_urgency == Urgency::Background)
            giveWay();
        work(Link(*this, stop));
        QMetaObject::invokeMethod(this, [this] { startNext(); }, Qt::QueuedConnection);
    });
}

} // namespace gridtune::ui
