#pragma once

#include "core/tuning/tune.hpp"
#include "ui/simulation/job.hpp"

#include <map>

namespace gridtune::ui {

/// The drop-ins of one language, timed on a scene and its others.
struct DropInTimes {
    std::string runtime; ///< "Mono 6.8.0"
    /// Each at its best setting, the one to take first. Costs are milliseconds in the first scene.
    std::vector<TuningOption> best;
    Warnings notes; ///< They say why one is missing.

    /// Null if that one could not be timed.
    const TuningOption* of(const TargetKind& target) const;
};

/// Tunes both drop-ins of a language in its runtime. It keeps their times for as long as they hold, and only
/// `start` runs code.
class DropInTimer : public QObject {
    Q_OBJECT

public:
    /// It holds `stopwatch` while it times.
    explicit DropInTimer(std::mutex& stopwatch) : m_stopwatch(stopwatch) {}

    /// Forgets the times, unless they hold for these scenes too.
    void setSubject(const TunedScenes& scenes, Objective objective);
    /// Keeps the drop-ins that were timed beside other code on the same scenes.
    void adopt(const Tuning& tuning);
    /// Null if there are none.
    const DropInTimes* timesIn(const ExportFormat& language) const;

    /// The language must have drop-ins for the scene. With no `runtime`, that on the PATH is used.
    void start(const ExportFormat& language, const std::filesystem::path& runtime);
    void cancel();
    /// Nothing unless it runs.
    const std::optional<Progress>& progress() const { return m_progress; }

signals:
    void progressed();
    void finished();
    void failed(const Error& error);

private:
    void finish(const Result<Tuning>& result);

    std::mutex& m_stopwatch;
    TunedScenes m_scenes;
    Objective m_objective = Objective::Mean;
    std::map<std::string, DropInTimes, std::less<>> m_times; ///< By the language's name.
    std::optional<Progress> m_progress;
    /// Not in the background, since the code would inherit the low priority.
    Job m_job{[this](const Error& error) { finish(fail(error)); }};
};

} // namespace gridtune::ui
