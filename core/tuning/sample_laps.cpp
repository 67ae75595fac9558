#include "core/tuning/sample_laps.hpp"

#include "core/replay/found_results.hpp"
#include "core/replay/step_writer.hpp"

#include <map>

namespace gridtune {
namespace {

/// Code that a JIT has not compiled yet runs 10 to 45 times slower.
constexpr double warmUpMilliseconds = 150;
/// A coarse clock may give 0, which cannot be divided by.
constexpr double leastFrameMilliseconds = 1e-6;

/// Which frame of its burst a lap plays after so many others.
std::size_t frameAfter(std::size_t plays, std::size_t cycleLength)
{
    const std::size_t place = plays % cycleLength;
    return std::min(place, cycleLength - place);
}

/// The time of each of the first `count` frames of a burst. It is a median, since the first plays fill the
/// caches and any may be hit by a pause. A frame that was not timed counts as the last play did.
std::vector<double> timesOfFrames(std::span<const double> plays, std::size_t cycleLength, std::size_t count)
{
    std::vector<std::vector<double>> timesByFrame(cycleLength);
    for (std::size_t play = 1; play < plays.size(); ++play)
        timesByFrame[frameAfter(play, cycleLength)].push_back(plays[play]);
    timesByFrame.resize(count);
    std::vector<double> times;
    times.reserve(count);
    for (std::vector<double>& ofFrame : timesByFrame)
        times.push_back(ofFrame.empty() ? plays.back() : medianOf(std::move(ofFrame)));
    return times;
}

} // namespace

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
    // Ids are given out in the order of the frames that a lap goes through.
    const std::vector<PlannedFrame>& first = laps.m_bursts.front().frames;
    StepWriter writer({}, false);
    writer.changesFor(first[1].frame);
    writer.changesFor(first[0].frame);
    laps.m_bodyOfId = writer.bodyOfEachId(first[0].frame);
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
    const auto warmUpLap = [&](const Setting& setting) {
        Lap lap = lapOf({.setting = setting}, m_bursts.front(), firstStepsFor(setting).front());
        // Code that has seen only one structure is compiled again when it meets the second.
        lap.repeatFrom = 0;
        lap.leastMilliseconds = warmUpMilliseconds;
        return lap;
    };
    if (warmUp)
        job.warmUp = warmUpLap(*warmUp);
    // The other upkeep runs other code, which must be warm too.
    const auto other = std::ranges::find_if(requests, [&](const LapRequest& request) {
        return warmUp && updatesInPlace(request.setting) != updatesInPlace(*warmUp);
    });
    if (other != requests.end())
        job.laps.push_back(warmUpLap(other->setting));
    const std::size_t firstLap = job.laps.size();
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
            timings.push_back(
                timingOf(request, std::span(results).subspan(firstLap + timings.size() * m_bursts.size(),
                                                             m_bursts.size())));
        return timings;
    });
}

Result<FrameResult> SampleLaps::resultOf(const FoundIds& answers, const std::stop_token& stop) const
{
    return resultOfSearches(m_bursts.front().frames.front(), answers, m_bodyOfId, m_adapter->touching(),
                            stop);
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
            job.steps.push_back(writer.stepFor(burst.frames[frameAfter(play, burst.cycleLength())]));
    }
    return firstSteps;
}

Lap SampleLaps::lapOf(const LapRequest& request, const Burst& burst, std::size_t firstStep)
{
    Lap lap{
        .setting = request.setting,
        .plays = {{firstStep, request.fillLimit}, {firstStep + 1, request.frameLimit, request.wantsAnswers}}};
    lap.repeatFrom = request.length == LapLength::OneFrame ? 1 : 2;
    if (request.length == LapLength::OneFrame)
        return lap;
    lap.leastMilliseconds = request.leastMilliseconds;
    const std::size_t cycle = burst.cycleLength(request.length);
    for (std::size_t play = 1; play <= cycle; ++play)
        lap.plays.push_back({firstStep + 1 + play % cycle, request.frameLimit});
    return lap;
}

LapTiming SampleLaps::timingOf(const LapRequest& request, std::span<LapResult> laps) const
{
    std::vector<double> costs;
    for (std::size_t index = 0; index < laps.size(); ++index) {
        // If one frame has kept the limit, it was a pause that passed it.
        const LapResult& lap = laps[index];
        if (lap.failure || lap.milliseconds.size() < 2)
            return {.isOverLimit = lap.isOverLimit, .failure = lap.failure};
        const Burst& burst = m_bursts[index];
        std::ranges::copy(timesOfFrames(std::span(lap.milliseconds).subspan(1),
                                        burst.cycleLength(request.length), burst.sampled),
                          std::back_inserter(costs));
    }
    return {.milliseconds = std::max(m_sample.summaryOf(costs), leastFrameMilliseconds),
            .fillMilliseconds = laps.front().milliseconds.front(),
            .answers = request.wantsAnswers ? std::move(laps.front().answers.front()) : FoundIds()};
}

} // namespace gridtune
