#pragma once

#include "core/tuning/tune.hpp"
#include "ui/simulation/live_frame.hpp"

#include <QTimer>

#include <mutex>

namespace gridtune::ui {

/// Whether the scene plays a recording, and nothing says which implementation the game uses.
inline bool lacksTarget(const Scene& scene)
{
    return scene.recording && scene.grid.target.empty();
}

/// Sweeps the scene in the background whenever it has settled. A new value of a swept parameter needs no new
/// sweep, and a scene that lacks its target gets none.
class Tuner : public QObject {
    Q_OBJECT

public:
    enum class State { Empty, Unnamed, Working, Cancelled, Failed, Done };

    /// It holds `stopwatch` while it times, and other measuring then waits.
    Tuner(const Document& document, const LiveFrame& live, std::mutex& stopwatch);

    State state() const { return m_state; }
    /// The latest result for the scene's target, if any. Its recommendation is for the document's setting
    /// once the state is `Done`.
    const std::optional<Tuning>& tuning() const { return m_tuning; }
    /// Whether its table is that of the scene before the last edit.
    bool isStale() const { return !m_isSwept; }
    Progress progress() const { return m_progress; }
    const Error& problem() const { return m_problem; }

    /// The pinned setting, if it is one of the scene's target. A sweep counts it too.
    std::optional<Setting> pinned() const;

    const TuneOptions& options() const { return m_options; }
    void setOptions(TuneOptions options);
    /// Sweeps afresh.
    void restart();
    /// Until the next edit or `restart`.
    void cancel();

signals:
    void changed();

private:
    void followScene();
    void schedule(int milliseconds);
    void start();
    void finish(Result<Tuning> result);

    const Document& m_document;
    const LiveFrame& m_live;
    std::mutex& m_stopwatch;
    TuneOptions m_options;
    SceneSnapshot m_subject; ///< Null until a scene has been seen.
    State m_state = State::Empty;
    bool m_isSwept = false;
    std::optional<Tuning> m_tuning;
    Progress m_progress;
    Error m_problem;
    QTimer m_settle;
    Job m_job{[this](const Error& error) { finish(fail(error)); }, Job::Urgency::Background};
};

} // namespace gridtune::ui
