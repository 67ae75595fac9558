#include "ui/simulation/model_tuner.hpp"

#include "core/scene/editing/object_changes.hpp"
#include "ui/document/setting_edits.hpp"

namespace gridtune::ui {
namespace {

/// Each core takes about 400 bytes an object, so a crowd would fill the memory of a machine that has many.
unsigned coresFor(std::size_t objects)
{
    constexpr std::size_t objectsAtOnce = 250'000;
    return std::min(coreCount(),
                    static_cast<unsigned>(std::max<std::size_t>(2, objectsAtOnce / (objects + 1))));
}

/// About how many objects a frame may have.
std::size_t largestFrameOf(const TunedScenes& scenes, const ShownFrame& shown)
{
    std::size_t objects = shown.result.frame.bodies.size();
    for (const TunedScene& scene : scenes) {
        if (!scene.frameLoads.empty())
            objects = std::max(objects, static_cast<std::size_t>(std::ranges::max(scene.frameLoads)));
    }
    return objects;
}

bool haveSameSweep(const Scene& a, const Scene& b)
{
    const auto restOf = [](const Scene& scene) {
        Scene rest = withoutObjects(scene);
        rest.grid.setting = settingOf(scene.grid);
        for (const Parameter& parameter : kindOf(scene.grid).parameters) {
            if (parameter.isSwept())
                rest.grid.setting.erase(parameter.name);
        }
        rest.volume = Volume::Aabb; // It comes after the broadphase, which alone is tuned.
        rest.comparison.reset();
        return rest;
    };
    return restOf(a) == restOf(b) && a.objects == b.objects;
}

} // namespace

ModelTuner::ModelTuner(Document& document, const OtherScenes& others, const LiveFrame& live,
                       std::mutex& stopwatch)
    : m_document(document), m_others(others), m_live(live), m_stopwatch(stopwatch)
{
    m_settle.setSingleShot(true);
    connect(&m_settle, &QTimer::timeout, this, &ModelTuner::start);
    connect(&document, &Document::simulationChanged, this, &ModelTuner::followScene);
    connect(&others, &OtherScenes::changed, this, &ModelTuner::restart);
    connect(&document, &Document::replaced, this, [this] {
        m_isSwept = false;
        m_tuning.reset();
        m_subject = {};
    });
}

std::optional<Setting> ModelTuner::pinned() const
{
    const auto pin = m_document.scene().pinned();
    return pin && m_subject && &kindOf(*pin) == &kindOf(m_subject->grid) ? std::optional(settingOf(*pin))
                                                                         : std::nullopt;
}

void ModelTuner::choose(const Setting& values)
{
    applySetting(m_document, values);
}

void ModelTuner::apply(const TuningOption& option)
{
    applyChoice(m_document, option.choice);
}

void ModelTuner::setPaused(bool paused)
{
    if (std::exchange(m_isPaused, paused) != paused)
        restart();
}

void ModelTuner::followScene()
{
    const SceneSnapshot before = std::exchange(m_subject, m_document.snapshot());
    if (!before || !haveSameSweep(*before, *m_subject) || (!m_isSwept && m_state != State::Working)) {
        restart();
    } else if (m_isSwept) {
        schedule(50);
    }
}

void ModelTuner::restart()
{
    m_isSwept = false;
    const bool isUnnamed = m_subject && lacksTarget(*m_subject);
    if (m_subject && !m_subject->isEmpty() && !isUnnamed && !m_isPaused) {
        if (m_tuning && m_tuning->sweep.target != &kindOf(m_subject->grid))
            m_tuning.reset();
        schedule(300);
        return;
    }
    m_job.cancel();
    m_settle.stop();
    m_tuning.reset();
    m_state = isUnnamed ? State::Unnamed : State::Empty;
    emit changed();
}

void ModelTuner::cancel()
{
    m_job.cancel();
    m_settle.stop();
    m_state = State::Cancelled;
    emit changed();
}

void ModelTuner::schedule(int milliseconds)
{
    m_job.cancel();
    m_settle.start(milliseconds);
    m_state = State::Working;
    m_progress = {};
    emit changed();
}

void ModelTuner::start()
{
    if (m_others.isLoading())
        return;
    const TunedScenes scenes = m_others.after(m_document.snapshot());
    TuneOptions options = this->options();
    options.extra = pinned();
    m_job.replace([this, scenes, options, cores = coresFor(largestFrameOf(scenes, *m_live.shown())),
                   last = m_isSwept ? m_tuning : std::nullopt](const Job::Link& link) {
        std::unique_lock timing(m_stopwatch, std::defer_lock);
        const auto report = [&, show = reporterFor(link)](Progress progress) {
            if (progress.phase == SweepPhase::Timing && !timing)
                timing.lock();
            show(progress);
        };
        const Monitor monitor{report, link.stopToken(), cores};
        link.post([this, result = last ? retune(scenes, *last, monitor) : tune(scenes, options, monitor)] {
            finish(result);
        });
    });
}

void ModelTuner::finish(Result<Tuning> result)
{
    m_isSwept = result.has_value();
    m_state = result ? State::Done : State::Failed;
    m_problem = result ? Error{} : result.error();
    m_tuning = result ? std::optional(std::move(*result)) : std::nullopt;
    // The setting may have changed during the sweep.
    if (m_tuning && m_tuning->recommendation.current.setting != settingOf(m_document.scene().grid))
        schedule(0);
    else
        emit changed();
}

} // namespace gridtune::ui
