#pragma once

#include <QThreadPool>

#include <functional>
#include <stop_token>

namespace gridtune::ui {

/// Runs work off the window's thread, one piece at a time. Of the pieces that wait, only the newest runs.
class Job : public QObject {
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

    using Work = std::function<void(const Link&)>;

    /// Work that the user does not wait for gets what the window and the live frame leave of the cores.
    enum class Urgency { Awaited, Background };

    explicit Job(Urgency urgency = Urgency::Awaited);
    /// Waits for the work to notice that it is cancelled. Declare a job after whatever its work uses.
    ~Job() override;

    /// Lets the running work finish and deliver first, so that a stream of requests still shows results.
    void follow(Work work);
    /// Cancels the running work first.
    void replace(Work work);
    void cancel();

private:
    void startNext();

    Urgency m_urgency;
    QThreadPool m_thread;
    std::stop_source m_stop;
    Work m_waiting;
    bool m_running = false;
};

} // namespace gridtune::ui
