#include "ui/simulation/frame_timer.hpp"

#include <cmath>

namespace gridtune::ui {
namespace {

/// The cost of an update depends on the frame before, which the live frame does without.
bool isKnownFromLiveFrame(const TargetChoice& choice)
{
    return !kindOf(choice).isTimed() && !updatesInPlace(settingOf(choice));
}

/// A time is the best of a few runs, each after the frame before, since other programs only ever add time.
std::optional<double> costOfFrame(const Playback& playback, int index, const TargetChoice& choice,
                                  const std::stop_token& stop)
{
    const bool isTimed = kindOf(choice).isTimed();
    const QDeadlineTimer patience(200);
    double least = HUGE_VAL;
    for (int pass = 0; pass < (isTimed ? 5 : 1) && !patience.hasExpired(); ++pass) {
        Pipeline pipeline;
        if (isTimed && index > 0 && !pipeline.run(playback, index - 1, choice, {stop}))
            return std::nullopt;
        const Result<FrameResult> result = pipeline.run(playback, index, choice, {stop});
        if (!result)
            return std::nullopt;
        least = std::min(least, result->cost);
    }
    return least;
}

} // namespace

FrameTimer::FrameTimer(const LiveFrame& live, const Profiler& profiler, std::mutex& stopwatch)
    : m_profiler(profiler), m_stopwatch(stopwatch)
{
    connect(&live, &LiveFrame::changed, this, [this, &live] {
        follow(*live.shown());
        emit changed();
    });
    connect(&profiler, &Profiler::changed, this, &FrameTimer::changed);
}

std::optional<double> FrameTimer::costOf(const ShownFrame& shown) const
{
    if (!shown.scene || shown.problem)
        return std::nullopt;
    if (isKnownFromLiveFrame(shown.choice))
        return shown.result.cost;
    if (m_scene) {
        const auto found = std::ranges::find(m_timings, shown.choice, &Timing::choice);
        return found == m_timings.end() ? std::nullopt : std::optional(found->milliseconds);
    }
    const int index = shown.result.frame.index;
    if (m_profiler.isStale() || index >= std::ssize(m_profiler.costs()))
        return std::nullopt;
    return m_profiler.costs()[index].cost;
}

void FrameTimer::follow(const ShownFrame& shown)
{
    const SceneSnapshot scene = shown.pinned || shown.isPreview() ? shown.scene : nullptr;
    if (std::exchange(m_scene, scene) != scene) {
        m_job.cancel();
        m_timings.clear();
    }
    // Two that are compared are timed in the same way.
    std::vector<TargetChoice> choices;
    for (const ShownFrame* side : {&shown, shown.pinned.get()}) {
        if (scene && side && !side->problem && !isKnownFromLiveFrame(side->choice))
            choices.push_back(side->choice);
    }
    if (choices.empty())
        return;
    m_job.follow([this, scene, choices, index = shown.result.frame.index](const Job::Link& link) {
        if (!m_playback || &m_playback->scene() != scene.get())
            m_playback = m_playback ? Playback(scene, *m_playback) : Playback(scene);
        std::vector<Timing> timings;
        for (const TargetChoice& choice : choices) {
            const std::scoped_lock timing(m_stopwatch);
            if (const auto time = costOfFrame(*m_playback, index, choice, link.stopToken()))
                timings.push_back({choice, *time});
        }
        link.post([this, timings] {
            m_timings = timings;
            emit changed();
        });
    });
}

} // namespace gridtune::ui
