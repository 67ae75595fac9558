#include "core/tuning/sampling.hpp"

#include "core/targets/library/grid_target.hpp"
#include "core/targets/target.hpp"

#include <atomic>
#include <map>
#include <numeric>

namespace gridtune {
namespace {

/// Each frame counts toward the sampled frames whose load is nearest to its own.
std::vector<double> sharesOf(std::span<const int> frames, std::span<const double> loads)
{
    struct Group {
        double sampled = 0;
        double stoodFor = 0;
    };
    std::map<double, Group> byLoad;
    for (const int frame : frames)
        byLoad[loads[frame]].sampled += 1;
    for (const double load : loads) {
        auto nearest = byLoad.lower_bound(load);
        if (nearest == byLoad.end() ||
            (nearest != byLoad.begin() && load - std::prev(nearest)->first < nearest->first - load))
            --nearest;
        nearest->second.stoodFor += 1;
    }
    std::vector<double> shares;
    for (const int frame : frames) {
        const Group& group = byLoad[loads[frame]];
        shares.push_back(group.stoodFor / group.sampled);
    }
    return shares;
}

} // namespace

double medianOf(std::vector<double> values)
{
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

double FrameSample::summaryOf(std::span<const double> costs) const
{
    const double total = std::accumulate(shares.begin(), shares.begin() + std::ssize(costs), 0.0);
    if (objective == Objective::Mean)
        return std::inner_product(costs.begin(), costs.end(), shares.begin(), 0.0) / total;
    std::vector<std::size_t> order(costs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return costs[index]; });
    double within = 0;
    return costs[*std::ranges::find_if(
        order, [&](std::size_t index) { return 100 * (within += shares[index]) >= 95 * total; })];
}

FrameSample everyFrame(int count, Objective objective)
{
    FrameSample sample{std::vector<int>(count), std::vector(count, 1.0), objective};
    std::iota(sample.frames.begin(), sample.frames.end(), 0);
    return sample;
}

std::vector<int> sampleInBursts(int count, int bursts, int length, std::optional<int> needed)
{
    if (count <= bursts * length)
        return everyFrame(count).frames;
    std::vector<int> sample;
    for (int part = 0; part < bursts; ++part) {
        const int begin = count * part / bursts;
        const int end = count * (part + 1) / bursts;
        const int middle = needed >= begin && needed < end ? *needed : (begin + end) / 2;
        const int first = std::clamp(middle - length / 2, begin, end - length);
        for (int index = first; index < first + length; ++index)
            sample.push_back(index);
    }
    return sample;
}

std::vector<std::span<const int>> runsOf(std::span<const int> frames, std::size_t longest)
{
    std::vector<std::span<const int>> runs;
    while (!frames.empty()) {
        std::size_t length = 1;
        while (length < std::min(longest, frames.size()) && frames[length] == frames[length - 1] + 1)
            ++length;
        runs.push_back(frames.first(length));
        frames = frames.subspan(length);
    }
    return runs;
}

std::vector<std::span<const int>> runsOf(std::span<const int> frames)
{
    // Each run starts with a frame's worth of setting up, and the last to end keeps the rest waiting.
    return runsOf(frames, std::clamp<std::size_t>(frames.size() / 8 / coreCount(), 1, 50));
}

Result<std::vector<double>> frameLoadsOf(const Playback& playback, const Monitor& monitor)
{
    const FrameSample all = everyFrame(playback.frameCount());
    const auto runs = runsOf(all.frames);
    std::vector<double> loads(all.frames.size());
    std::atomic<bool> anyStored = false;
    const auto weigh = [&](std::size_t run) -> Result<> {
        const auto target = kindOf(faithfulChoice()).create();
        for (const int index : runs[run]) {
            const auto frame = monitor.check().and_then([&] { return playback.frame(index, monitor.stop); });
            if (!frame)
                return fail(frame.error());
            const auto found = target->run(FrameInput(*frame), settingOf(faithfulChoice()),
                                           {.stop = monitor.stop, .isTimed = false});
            if (!found)
                return fail(found.error().cause, placeOf(*frame));
            loads[index] = static_cast<double>(frame->bodies.size() + frame->queries.size() +
                                               found->candidates.size() + found->queryResults.hitCount());
            if (found->work.entries > 0)
                anyStored = true;
        }
        return {};
    };
    if (const auto weighed = runOnAllCores(runs.size(), SweepPhase::Weighing, monitor, weigh); !weighed)
        return fail(weighed.error());
    if (!anyStored)
        return fail("there are no objects to store, so there is nothing to tune");
    return loads;
}

SceneSampler::SceneSampler(const Playback& playback, std::vector<double> loads, Objective objective)
    : m_playback(&playback), m_loads(std::move(loads)), m_objective(objective)
{
}

Result<SceneSampler> SceneSampler::of(const Playback& playback, std::vector<double> loads,
                                      Objective objective)
{
    SceneSampler sampler(playback, std::move(loads), objective);
    return playback.frame(sampler.heaviest()).map([&](const Frame& frame) {
        std::vector<double> widths;
        for (const Body& body : frame.bodies) {
            if (body.isStored())
                widths.push_back(longestSideOf(boundsOf(body)));
        }
        sampler.m_bodyWidth = widths.empty() ? 0 : medianOf(std::move(widths));
        sampler.m_size = static_cast<double>(frame.bodies.size() + frame.queries.size());
        return std::move(sampler);
    });
}

Result<SceneSampler> SceneSampler::of(const Playback& playback, Objective objective, const Monitor& monitor)
{
    return frameLoadsOf(playback, monitor).and_then([&](std::vector<double>&& loads) {
        return of(playback, std::move(loads), objective);
    });
}

int SceneSampler::heaviest() const
{
    return static_cast<int>(std::ranges::max_element(m_loads) - m_loads.begin());
}

FrameSample SceneSampler::spread(int bursts, int length) const
{
    FrameSample sample{sampleInBursts(m_playback->frameCount(), bursts, length, heaviest())};
    sample.shares = sharesOf(sample.frames, m_loads);
    return sample;
}

FrameSample SceneSampler::full(double objects) const
{
    constexpr int bursts = 12;
    FrameSample sample =
        spread(bursts, static_cast<int>(std::clamp<double>(objects / bursts / m_size, 1, 10)));
    sample.objective = m_objective;
    return sample;
}

FrameSample SceneSampler::few(int bursts, int length) const
{
    if (m_objective == Objective::Mean)
        return spread(bursts, length);
    // Those whose loads are nearest to the percentile's.
    FrameSample sample = everyFrame(m_playback->frameCount(), m_objective);
    const double load = sample.summaryOf(m_loads);
    std::ranges::stable_sort(sample.frames, {}, [&](int frame) { return std::abs(m_loads[frame] - load); });
    sample.frames.resize(std::min<std::size_t>(bursts, m_loads.size() / 20 + 1));
    std::ranges::sort(sample.frames);
    return {sample.frames, std::vector(sample.frames.size(), 1.0)};
}

int SceneSampler::neighborOf(int frame) const
{
    return frame > 0 ? frame - 1 : std::min(1, m_playback->frameCount() - 1);
}

} // namespace gridtune
