#pragma once

#include "ui/simulation/live_frame.hpp"
#include "ui/simulation/profiler.hpp"

namespace gridtune::ui {

/// Knows the cost of the frame shown. The live frame is run in the quickest way, so its own cost holds only
/// for a model that rebuilds. Other costs come from the profiler, or for a preview or a pin from a run in the
/// background.
class FrameTimer : public QObject {
    Q_OBJECT

public:
    /// It holds `stopwatch` while it runs a frame.
    FrameTimer(const LiveFrame& live, const Profiler& profiler, std::mutex& stopwatch);

    /// In milliseconds, for the frame shown or its pinned twin. During playback it may be some frames behind.
    std::optional<double> costOf(const ShownFrame& shown) const;

signals:
    void changed();

private:
    struct Timing {
        TargetChoice choice;
        double milliseconds = 0;
    };

    void follow(const ShownFrame& shown);

    const Profiler& m_profiler;
    std::mutex& m_stopwatch;
    SceneSnapshot m_scene; ///< That the timings are of. Null unless there is a preview or a pin.
    std::vector<Timing> m_timings;
    std::optional<Playback> m_playback; ///< Only the job's thread touches it.
    Job m_job{[this](const Error&) { m_timings.clear(); }, Job::Urgency::Background};
};

} // namespace gridtune::ui
