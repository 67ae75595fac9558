#include "core/tuning/sample_laps.hpp"

#include "core/replay/found_results.hpp"
#include "core/replay/step_writer.hpp"

#include <map>

namespace gridtune {
namespace {

/// Code that a JIT has not compiled yet runs 10 to 45 times slower.
constexpr double warmUpMilliseconds = 200;
/// A coarse clock may give 0, which cannot be divided by.
constexpr double leastFrameMilliseconds = 1e-6;

} // namespace

std::size_t SampleLaps::Burst::frameAt(std::size_t play) const
{
    const std::size_t place = play % cycleLength();
    return std::min(place, cycleLength() - place);
}

Result<SampleLaps> SampleLaps::of(const Adapter& adapter, const SceneSampler& sampler, FrameSample sample,
                                  Load load, const std::stop_token& stop)
{
    SampleLaps laps(adapter, std::move(sample));
    for (const std::span<const int> run : runsOf(laps.m_sample.frames, laps.m_sample.frames.size())) {
        Burst& burst = laps.m_bursts.emplace_back(Burst{.sampled = run.size()});
        std::vector<int> indices(run.begin(), run.end());
        if (run.size() == 1)
            indices.push_back(sampler.neighborOf(run.front()));
        for (const int index : indices) {
            auto planned = frameUnder(load, sampler.playback(), index, stop).and_then([&](Frame&& frame) {
                return PlannedFrame::of(std::move(frame), adapter.calls(), stop);
            });
            if (!planned)
                return fail(planned.error());
            burst.frames.push_back(std::move(*planned));
        }
    }
    return laps;
}

Result<std::vector<LapTiming>> SampleLaps::time(std::span<const LapRequest> requests,
                                                const std::optional<Setting>& warmUp,
                                                const Monitor& monitor) const
{
    ReplayJob job{m_bursts.front().frames.front().frame.world};
    std::map<bool, std::vector<std::size_t>> firstStepsByUpkeep;
    const auto firstStepsFor = [&](const Setting& setting) -> const std::vector<std::size_t>& {
        std::vector<std::size_t>& steps = firstStepsByUpkeep[updatesInPlace(setting)];
        if (steps.empty())
            steps = addSteps(job, updatesInPlace(setting));
        return steps;
    };
    if (warmUp) {
        job.warmUp = lapOf({.setting = *warmUp}, m_bursts.front(), firstStepsFor(*warmUp).front());
        job.warmUp->leastMilliseconds = warmUpMilliseconds;
    }
    for (const LapRequest& request : requests) {
        for (std::size_t burst = 0; burst < m_bursts.size(); ++burst) {
            job.laps.push_back(lapOf(request, m_bursts[burst], firstStepsFor(request.setting)[burst]));
            job.laps.back().leastMilliseconds /= static_cast<double>(m_bursts.size());
        }
    }
    const auto report = [&](double share) { monitor.report({SweepPhase::Timing, share}); };
    report(0);
    return m_adapter->harness().run(job, report, monitor.stop).map([&](std::vector<LapResult>&& results) {
        std::vector<LapTiming> timings;
        timings.reserve(requests.size());
        for (const LapRequest& request : requests)
            timings.push_back(timingOf(
                request, std::span(results).subspan(timings.size() * m_bursts.size(), m_bursts.size())));
        return timings;
    });
}

Result<FrameResult> SampleLaps::resultOf(const FoundIds& answers, const std::stop_token& stop) const
{
    // Ids are given out in the order of the frames that a lap goes through.
    const Burst& burst = m_bursts.front();
    StepWriter writer({}, false);
    writer.changesFor(burst.frames[1].frame);
    writer.changesFor(burst.frames[0].frame);
    return resultOfSearches(burst.frames[0], answers, writer.bodyOfEachId(burst.frames[0].frame), stop);
}

/// Each burst has a step that fills a structure with the frame at which its cycle ends, and then the cycle.
std::vector<std::size_t> SampleLaps::addSteps(ReplayJob& job, bool updates) const
{
    std::vector<std::size_t> firstSteps;
    for (const Burst& burst : m_bursts) {
        firstSteps.push_back(job.steps.size());
        StepWriter writer(m_adapter->calls(), updates);
        job.steps.push_back(writer.changesFor(burst.frames[1].frame));
        for (std::size_t play = 0; play < burst.cycleLength(); ++play)
            job.steps.push_back(writer.stepFor(burst.frames[burst.frameAt(play)]));
    }
    return firstSteps;
}

Lap SampleLaps::lapOf(const LapRequest& request, const Burst& burst, std::size_t firstStep)
{
    Lap lap{
        .setting = request.setting,
        .plays = {{firstStep, request.fillLimit}, {firstStep + 1, request.frameLimit, request.wantsAnswers}}};
    if (request.isOneFrame)
        return lap;
    lap.repeatFrom = lap.plays.size();
    lap.leastMilliseconds = request.leastMilliseconds;
    for (std::size_t play = 1; play <= burst.cycleLength(); ++play)
        lap.plays.push_back({firstStep + 1 + play % burst.cycleLength(), request.frameLimit});
    return lap;
}

LapTiming SampleLaps::timingOf(const LapRequest& request, std::span<LapResult> laps) const
{
    std::vector<double> costs;
    for (std::size_t index = 0; index < laps.size(); ++index) {
        if (laps[index].failure || laps[index].isOverLimit)
            return {.isOverLimit = laps[index].isOverLimit, .failure = laps[index].failure};
        const Burst& burst = m_bursts[index];
        const auto played = std::span(laps[index].milliseconds).subspan(1);
        std::vector<double> sums(burst.frames.size());
        std::vector<double> counts(burst.frames.size());
        for (std::size_t play = 1; play < played.size(); ++play) {
            sums[burst.frameAt(play)] += played[play];
            ++counts[burst.frameAt(play)];
        }
        for (std::size_t frame = 0; frame < burst.sampled; ++frame)
            costs.push_back(request.isOneFrame ? played.front() : sums[frame] / counts[frame]);
    }
    return {.milliseconds = std::max(m_sample.summaryOf(costs), leastFrameMilliseconds),
            .fillMilliseconds = laps.front().milliseconds.front(),
            .answers = request.wantsAnswers ? std::move(laps.front().answers.front()) : FoundIds()};
}

} // namespace gridtune
