#include "ui/simulation/code_tuner.hpp"

#include "core/replay/language.hpp"
#include "core/tuning/tune_adapter.hpp"
#include "ui/simulation/adapter_settings.hpp"

namespace gridtune::ui {

CodeTuner::CodeTuner(Document& document, const OtherScenes& others, Transport& transport,
                     std::mutex& stopwatch)
    : m_document(document), m_others(others), m_transport(transport), m_stopwatch(stopwatch)
{
    m_settle.setSingleShot(true);
    m_fileWatch.setInterval(200);
    connect(&m_settle, &QTimer::timeout, this, &CodeTuner::measure);
    // Unlike a watcher, polling works across the rename by which many editors save.
    connect(&m_fileWatch, &QTimer::timeout, this, &CodeTuner::watchFile);
    connect(&document, &Document::simulationChanged, this, &CodeTuner::followScene);
    connect(&others, &OtherScenes::changed, this, &CodeTuner::followScene);
    connect(&document, &Document::replaced, this, &CodeTuner::leave);
}

QString CodeTuner::name() const
{
    return m_source ? QString::fromStdString(std::filesystem::path(m_source->name).filename().string())
                    : QString();
}

const Error* CodeTuner::failure() const
{
    if (!m_problem.cause.empty())
        return &m_problem;
    return m_check.problem() ? &*m_check.problem() : nullptr;
}

std::optional<TargetChoice> CodeTuner::counterpartOf(const Setting& setting) const
{
    return counterpartIn(m_document.scene().grid, m_parameters, setting);
}

std::optional<TargetChoice> CodeTuner::previewOf(const TuningOption& option) const
{
    return option.kind == OptionKind::DropIn ? option.choice : counterpartOf(option.choice.setting);
}

Result<> CodeTuner::change(const Setting& values)
{
    Setting next = m_current;
    for (const auto& [name, value] : values) {
        const auto entry = m_adapter ? m_adapter->check(name, value) : Setting::Entry{name, value};
        if (!entry)
            return fail(entry.error());
        next.set(entry->name, entry->value);
    }
    next = completed(m_parameters, next);
    if (auto checked = checkSetting(m_parameters, next, name().toStdString()); !checked)
        return checked;
    Draft draft = m_document.draft();
    draft.scene.grid = counterpartOf(next).value_or(draft.scene.grid);
    const auto taking = [this](const Setting& setting) {
        return [this, source = *m_source, setting] { takeSetting(source, setting); };
    };
    return m_document.apply(
        Document::tr("Change Setting"), std::move(draft),
        next == m_current ? std::nullopt : std::optional(OutsideChange{taking(m_current), taking(next)}));
}

void CodeTuner::choose(const Setting& values)
{
    if (const Result<> taken = change(values); !taken)
        emit m_document.refused(messageOf(taken.error()));
}

void CodeTuner::apply(const TuningOption& option)
{
    choose(allValuesOf(m_parameters, option.choice.setting));
}

/// An undo step may be older than the adapter in use, or than its parameters.
void CodeTuner::takeSetting(const AdapterSource& source, const Setting& setting)
{
    if (m_source != source || setting == m_current || setting != completed(m_parameters, setting))
        return;
    m_current = setting;
    m_check.clear();
    // A whole sweep goes on, and the setting is looked at after it.
    if (mayRun() && (m_isSwept || m_state != State::Working))
        schedule(250);
    else
        emit changed();
}

const CodeCheck::FaultyFrame* CodeTuner::faultsIn(const ShownFrame& shown) const
{
    const Frame& frame = shown.result.frame;
    const CodeCheck::FaultyFrame* faults = m_check.faultsIn(frame.index);
    const bool holds = m_state == State::Done && shown.scene == m_document.snapshot() && !shown.isPreview();
    return faults && holds && faults->bodies == frame.bodies.size() ? faults : nullptr;
}

void CodeTuner::checkAgain()
{
    if (mayRun() && m_state == State::Done)
        m_check.start(*m_adapter, m_current, m_scene);
}

void CodeTuner::start(AdapterSource source)
{
    if (m_source != source)
        forget();
    m_source = std::move(source);
    restart();
}

void CodeTuner::restart()
{
    if (!m_source)
        return;
    m_document.finishGesture();
    m_transport.setPlaying(false);
    m_adapter.reset();
    m_isSwept = m_hasFileChanged = false;
    m_problem = {};
    m_progress = {SweepPhase::Running};
    m_scene = m_document.snapshot();
    m_stamp = findBuiltInAdapter(m_source->name) ? FileStamp() : FileStamp::of(m_source->name);
    m_fileWatch.start();
    m_check.clear();
    m_scenes.clear();
    halt(State::Working);
    loadAdapter();
    emit started();
}

void CodeTuner::loadAdapter()
{
    if (m_others.isLoading())
        return;
    m_scenes = m_others.after(m_scene);
    m_job.replace([this, source = *m_source, scene = m_scene](const Job::Link& link) {
        link.post(
            [this, loaded = Adapter::load(source, *scene, {}, link.stopToken())] { takeAdapter(loaded); });
    });
}

void CodeTuner::cancel()
{
    m_adapter.reset();
    halt(State::Cancelled);
}

void CodeTuner::leave()
{
    if (!m_source)
        return;
    forget();
    halt(State::Empty);
}

void CodeTuner::forget()
{
    m_source.reset();
    m_adapter.reset();
    m_tuning.reset();
    m_scene.reset();
    m_scenes.clear();
    m_parameters.clear();
    m_warnings.clear();
    m_inGame = m_current = {};
    m_problem = {};
    m_state = State::Empty;
    m_isSwept = m_hasFileChanged = false;
    m_fileWatch.stop();
    m_check.clear();
    emit parametersChanged();
}

void CodeTuner::halt(State state)
{
    m_job.cancel();
    m_settle.stop();
    m_state = state;
    m_check.stop();
    emit changed();
}

void CodeTuner::followOptions()
{
    m_isSwept = false;
    if (mayRun())
        schedule(0);
    else
        emit changed();
}

void CodeTuner::followScene()
{
    if (!m_source)
        return;
    if (m_scenes.empty() && m_state == State::Working && haveSameReplay(m_scene, m_document.snapshot())) {
        loadAdapter();
    } else if (m_others.isLoading() || !haveSameReplay(m_scenes, m_others.after(m_document.snapshot()))) {
        if (m_state == State::Working)
            m_adapter.reset();
        if (m_state != State::Outdated)
            halt(State::Outdated);
    } else if (m_state == State::Outdated && m_adapter && m_isSwept &&
               m_tuning->recommendation.current.setting == m_current) {
        halt(State::Done); // The edit has been undone.
    }
}

void CodeTuner::watchFile()
{
    if (m_hasFileChanged || FileStamp::of(m_stamp.path) == m_stamp)
        return;
    m_hasFileChanged = true;
    m_adapter.reset();
    halt(State::Outdated);
}

/// It looks at the file itself, since a save may have come after the last poll.
bool CodeTuner::mayRun()
{
    if (m_source)
        watchFile();
    return m_adapter && m_state != State::Outdated;
}

void CodeTuner::takeAdapter(const Result<Adapter>& loaded)
{
    if (!loaded) {
        m_tuning.reset();
        finish(fail(loaded.error()));
        return;
    }
    m_adapter = *loaded;
    const Setting inGame = startingSetting(*loaded);
    // What the user has chosen here stays, unless the adapter now gives another value.
    Setting chosen;
    const Setting declared = allValuesOf(loaded->parameters(), inGame);
    for (const Parameter& parameter : m_parameters) {
        if (declared.has(parameter.name, valueOf(parameter, m_inGame)))
            chosen.set(parameter.name, valueOf(parameter, m_current));
    }
    m_current = loaded->withAccepted(inGame, chosen);
    m_inGame = inGame;
    m_warnings = loaded->warnings();
    m_tuning.reset();
    m_parameters.assign(loaded->parameters().begin(), loaded->parameters().end());
    emit parametersChanged();
    schedule(0);
}

/// A scene whose target is the very library says what the game has. It follows the user's choices, so it
/// is asked only once.
Setting CodeTuner::startingSetting(const Adapter& adapter) const
{
    if (adapter.name() != m_scene->grid.target)
        return adapter.current();
    return adapter.withAccepted(adapter.current(), m_inGame.empty() ? m_scene->grid.setting : m_inGame);
}

void CodeTuner::schedule(int milliseconds)
{
    m_isSwept =
        m_isSwept && differOnlyInSwept(m_parameters, m_tuning->recommendation.current.setting, m_current);
    m_problem = {};
    m_progress = {SweepPhase::Running};
    m_check.clear();
    halt(State::Working);
    m_settle.start(milliseconds);
}

void CodeTuner::measure()
{
    if (!mayRun())
        return;
    if (!m_isSwept)
        m_transport.setPlaying(false);
    m_job.replace([this, adapter = *m_adapter, setting = m_current, scenes = m_scenes, options = options(),
                   last = m_isSwept ? m_tuning : std::nullopt](const Job::Link& link) {
        const std::scoped_lock timing(m_stopwatch);
        const Monitor monitor{reporterFor(link), link.stopToken()};
        link.post([this, setting,
                   result = last ? retuneAdapter(adapter, setting, scenes, *last, monitor)
                                 : tuneAdapter(adapter, setting, scenes, options, monitor)] {
            if (!mayRun())
                return;
            finish(result);
            // The setting may have changed during the sweep.
            if (setting != m_current)
                schedule(0);
            else
                checkAgain();
        });
    });
}

/// The table outlasts a setting that fails, so that the user can pick another.
void CodeTuner::finish(Result<Tuning> result)
{
    if (result) {
        m_tuning = std::move(*result);
        m_isSwept = true;
    } else {
        m_problem = result.error();
    }
    m_state = result ? State::Done : State::Failed;
    emit changed();
}

} // namespace gridtune::ui
