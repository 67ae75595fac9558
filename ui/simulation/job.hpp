#pragma once

#include "core/base/error.hpp"

#include <QObject>

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace gridtune::ui {

/// Runs work off the window's thread, one piece at a time. Of the pieces that wait, only the newest runs.
///
/// Work and results cross under a standard mutex, and Qt only wakes the window. ThreadSanitizer cannot see
/// into Qt's own locks.
class Job : public QObject {
    Q_OBJECT

public:
    /// The work's line back to the window.
    class Link {
    public:
        Link(Job& job, std::stop_token stop) : m_job(job), m_stop(std::move(stop)) {}

        const std::stop_token& stopToken() const { return m_stop; }
        bool isCancelled() const { return m_stop.stop_requested(); }
        /// Calls `deliver` on the window's thread, unless the work has been cancelled by then.
        void post(std::function<void()> deliver) const;

    private:
        Job& m_job;
        std::stop_token m_stop;
    };

    using Task = std::function<void(const Link&)>;
    /// Called on the window's thread in place of a result, when work or its delivery throws, as it does if
    /// memory runs out. Like a result, it is dropped once the work has been cancelled.
    using OnFailure = std::function<void(const Error&)>;

    /// Work that the user does not wait for gets what the window and the live frame leave of the cores.
    enum class Urgency { Awaited, Background };

    explicit Job(OnFailure onFailure, Urgency urgency = Urgency::Awaited);
    /// Waits for the work to notice that it is cancelled. Declare a job after whatever its work uses.
    ~Job() override;

    /// Lets the running work finish and deliver first, so that a stream of requests still shows results.
    void follow(Task work);
    /// Cancels the running work first.
    void replace(Task work);
    void cancel();

signals:
    void posted(QPrivateSignal);

private:
    using Call = std::function<void()>;

    void startNext();
    void run(const Task& work, const Link& link);
    void report(const Error& failure, const Link& link);
    void serve(const std::stop_token& end);
    void post(Call call);
    void deliverOne();

    OnFailure m_onFailure;
    Urgency m_urgency;
    std::stop_source m_stop;
    Task m_waiting;
    bool m_running = false;

    std::mutex m_mutex; ///< Guards the two below.
    Call m_forThread;
    std::deque<Call> m_forWindow;
    std::condition_variable_any m_wake;
    std::jthread m_thread; ///< Started by the first work.
};

} // namespace gridtune::ui
