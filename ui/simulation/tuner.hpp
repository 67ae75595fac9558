#pragma once

#include "core/tuning/tune.hpp"
#include "ui/simulation/job.hpp"

namespace gridtune::ui {

/// For a job's thread. It passes the progress on to `show`, on the window's thread, ten times a second.
std::function<void(Progress)> progressReporter(const Job::Link& link, std::function<void(Progress)> show);

/// What the Tune tab shows and changes: the parameters, the sweep and the recommendation of one
/// implementation. That is the scene's target, or the user's own code.
class Tuner : public QObject {
    Q_OBJECT

public:
    /// Only the user's code gets `Outdated`, since it does not run again unasked.
    enum class State { Empty, Unnamed, Working, Cancelled, Outdated, Failed, Done };

    State state() const { return m_state; }
    /// The latest result, if any. Its recommendation is for the current setting once the state is `Done`.
    const std::optional<Tuning>& tuning() const { return m_tuning; }
    /// Whether its table is that of the scene before the last edit.
    bool isStale() const { return !m_isSwept || m_state == State::Outdated; }
    Progress progress() const { return m_progress; }
    const Error& problem() const { return m_problem; }

    virtual Parameters parameters() const = 0;
    virtual Setting current() const = 0;
    /// The pinned setting, if it is one of this implementation. A sweep counts it too.
    virtual std::optional<Setting> pinned() const { return std::nullopt; }
    /// What the canvas can show of an option.
    virtual std::optional<TargetChoice> previewOf(const TuningOption& option) const { return option.choice; }
    // Each is one undo step.
    virtual void choose(const Setting& values) = 0;
    virtual void apply(const TuningOption& option) = 0;

    const TuneOptions& options() const { return m_options; }
    void setOptions(TuneOptions options);
    /// Sweeps afresh.
    virtual void restart() = 0;
    virtual void cancel() = 0;

signals:
    void changed();

protected:
    virtual void followOptions() { restart(); }
    /// A `progressReporter` that keeps `progress` up to date.
    std::function<void(Progress)> reporterFor(const Job::Link& link);

    State m_state = State::Empty;
    bool m_isSwept = false;
    std::optional<Tuning> m_tuning;
    Progress m_progress;
    Error m_problem;

private:
    TuneOptions m_options;
};

} // namespace gridtune::ui
