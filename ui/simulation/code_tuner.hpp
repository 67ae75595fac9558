#pragma once

#include "core/formats/file_stamp.hpp"
#include "ui/simulation/code_check.hpp"
#include "ui/simulation/live_frame.hpp"
#include "ui/simulation/other_scenes.hpp"
#include "ui/simulation/tuner.hpp"

#include <QTimer>

namespace gridtune::ui {

/// Times the user's own code through an adapter, and then checks its answers. Nothing of it is saved.
///
/// Only `start`, `restart`, `checkAgain` and a change of the setting or the options run the code. When a
/// scene or the adapter's file changes, whatever runs is stopped, and only the first two run it again.
class CodeTuner final : public Tuner {
    Q_OBJECT

public:
    /// It holds `stopwatch` while it times, and pauses playback for a whole sweep.
    CodeTuner(Document& document, const OtherScenes& others, Transport& transport, std::mutex& stopwatch);

    /// From `start` until `leave`, or until the document holds another scene.
    bool isActive() const { return m_source.has_value(); }
    const std::optional<AdapterSource>& source() const { return m_source; }
    /// That of the built-in adapter, or of the file without its folder.
    QString name() const;
    bool hasFileChanged() const { return m_hasFileChanged; }
    /// From the last run, whether it was timing or checking. Null if that did not fail.
    const Error* failure() const;
    const Warnings& warnings() const { return m_warnings; }

    /// None until the adapter has loaded.
    Parameters parameters() const override { return m_parameters; }
    Setting current() const override { return m_current; }
    /// The one that the user's game has now, going by the adapter and the recording.
    const Setting& settingInGame() const { return m_inGame; }
    /// The scene's target at that setting, if it has parameters of the same names that take those values.
    std::optional<TargetChoice> counterpartOf(const Setting& setting) const;
    std::optional<TargetChoice> previewOf(const TuningOption& option) const override;
    /// One undo step, in which the scene takes the new setting's counterpart, if there is one.
    Result<> change(const Setting& values);
    void choose(const Setting& values) override;
    void apply(const TuningOption& option) override;

    /// Of the current setting.
    const CodeCheck& check() const { return m_check; }
    /// Null unless the code is known to be at fault in that very frame.
    const CodeCheck::FaultyFrame* faultsIn(const ShownFrame& shown) const;
    void stopCheck() { m_check.stop(); }
    void checkAgain();

    void start(AdapterSource source);
    /// Loads the adapter anew.
    void restart() override;
    void cancel() override;
    void leave();

signals:
    /// Before `changed`.
    void parametersChanged();
    /// The user has asked for a whole run.
    void started();

private:
    void followOptions() override;
    void loadAdapter();
    void followScene();
    void watchFile();
    bool mayRun();
    void halt(State state);
    void forget();
    void takeAdapter(const Result<Adapter>& loaded);
    Setting startingSetting(const Adapter& adapter) const;
    void takeSetting(const AdapterSource& source, const Setting& setting);
    void schedule(int milliseconds);
    void measure();
    void finish(Result<Tuning> result);

    Document& m_document;
    const OtherScenes& m_others;
    Transport& m_transport;
    std::mutex& m_stopwatch;
    std::optional<AdapterSource> m_source;
    /// Dropping it removes its temporary folder, and only `restart` loads another.
    std::optional<Adapter> m_adapter;
    std::vector<Parameter> m_parameters;
    Setting m_inGame;
    Setting m_current;
    Warnings m_warnings;
    SceneSnapshot m_scene; ///< That was timed.
    TunedScenes m_scenes;  ///< That one and its others. Empty while a run waits for those to be read.
    FileStamp m_stamp;     ///< Of the adapter's file, from before it was loaded.
    bool m_hasFileChanged = false;
    QTimer m_fileWatch;
    QTimer m_settle;
    CodeCheck m_check;
    /// Not in the background, since the code would inherit the low priority.
    Job m_job{[this](const Error& error) { finish(fail(error)); }};
};

} // namespace gridtune::ui
