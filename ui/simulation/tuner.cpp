#include "ui/simulation/tuner.hpp"

#include "core/scene/editing/object_changes.hpp"

#include <QElapsedTimer>

namespace gridtune::ui {
namespace {

/// Each core takes about 400 bytes an object, so a crowd would fill the memory of a machine that has many.
unsigned coresFor(std::size_t objects)
{
    constexpr std::size_t objectsAtOnce = 250'000;
    return std::min(coreCount(),
                    static_cast<unsigned>(std::max<std::size_t>(2, objectsAtOnce / (objects + 1))));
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

Tuner::Tuner(const Document& document, const LiveFrame& live, std::mutex& stopwatch)
    : m_document(document), m_live(live), m_stopwatch(stopwatch)
{
    m_settle.setSingleShot(true);
    connect(&m_settle, &QTimer::timeout, this, &Tuner::start);
    connect(&document, &Document::simulationChanged, this, &Tuner::followScene);
    connect(&document, &Document::replaced, this, [this] {
        m_isSwept = false;
        m_tuning.reset();
        m_subject = {};
    });
}

std::optional<Setting> Tuner::pinned() const
{
    const auto pin = m_document.scene().pinned();
    return pin && m_subject && &kindOf(*pin) == &kindOf(m_subject->grid) ? std::optional(settingOf(*pin))
                                                                         : std::nullopt;
}

void Tuner::setOptions(TuneOptions options)
{
    if (std::exchange(m_options, std::move(options)) != m_options)
        restart();
}

void Tuner::followScene()
{
    const SceneSnapshot before = std::exchange(m_subject, m_document.snapshot());
    if (!before || !haveSameSweep(*before, *m_subject) || (!m_isSwept && m_state != State::Working)) {
        restart();
    } else if (m_isSwept) {
        schedule(50);
    }
}

void Tuner::restart()
{
    m_isSwept = false;
    const bool isUnnamed = m_subject && lacksTarget(*m_subject);
    if (m_subject && !m_subject->isEmpty() && !isUnnamed) {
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

void Tuner::cancel()
{
    m_job.cancel();
    m_settle.stop();
    m_state = State::Cancelled;
    emit changed();
}

void Tuner::schedule(int milliseconds)
{
    m_job.cancel();
    m_settle.start(milliseconds);
    m_state = State::Working;
    m_progress = {};
    emit changed();
}

void Tuner::start()
{
    TuneOptions options = m_options;
    options.extra = pinned();
    m_job.replace([this, scene = m_document.snapshot(), options,
                   cores = coresFor(m_live.shown()->result.frame.bodies.size()),
                   last = m_isSwept ? m_tuning : std::nullopt](const Job::Link& link) {
        std::unique_lock timing(m_stopwatch, std::defer_lock);
        QElapsedTimer sinceReport;
        sinceReport.start();
        const auto report = [&](Progress progress) {
            if (progress.phase == SweepPhase::Timing && !timing)
                timing.lock();
            if (!sinceReport.hasExpired(100))
                return;
            sinceReport.restart();
            link.post([this, progress] {
                m_progress = progress;
                emit changed();
            });
        };
        const Monitor monitor{report, link.stopToken(), cores};
        link.post([this, result = last ? retune(scene, *last, monitor) : tune(scene, options, monitor)] {
            finish(result);
        });
    });
}

void Tuner::finish(Result<Tuning> result)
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
