#pragma once

#include "ui/simulation/live_frame.hpp"
#include "ui/simulation/other_scenes.hpp"
#include "ui/simulation/tuner.hpp"

#include <QTimer>

#include <mutex>

namespace gridtune::ui {

/// Whether the scene plays a recording, and nothing says which implementation the game uses.
inline bool lacksTarget(const Scene& scene)
{
    return scene.recording && scene.grid.target.empty();
}

/// Sweeps the scene's target in the background whenever the scene has settled and its other scenes are read.
/// A new value of a swept parameter needs no new sweep, and a scene that lacks its target gets none.
class ModelTuner final : public Tuner {
    Q_OBJECT

public:
    /// It holds `stopwatch` while it times, and other measuring then waits.
    ModelTuner(Document& document, const OtherScenes& others, const LiveFrame& live, std::mutex& stopwatch);

    Parameters parameters() const override { return kindOf(m_document.scene().grid).parameters; }
    Setting current() const override { return settingOf(m_document.scene().grid); }
    std::optional<Setting> pinned() const override;
    void choose(const Setting& values) override;
    void apply(const TuningOption& option) override;
    void restart() override;
    /// Until the next edit or `restart`.
    void cancel() override;
    /// While it is paused, it has no tuning and starts none.
    void setPaused(bool paused);

private:
    void followScene();
    void schedule(int milliseconds);
    void start();
    void finish(Result<Tuning> result);

    Document& m_document;
    const OtherScenes& m_others;
    const LiveFrame& m_live;
    std::mutex& m_stopwatch;
    SceneSnapshot m_subject; ///< Null until a scene has been seen.
    bool m_isPaused = false;
    QTimer m_settle;
    Job m_job{[this](const Error& error) { finish(fail(error)); }, Job::Urgency::Background};
};

} // namespace gridtune::ui
