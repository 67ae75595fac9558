#include "core/tuning/sampling.hpp"

#include "core/targets/pipeline.hpp"

#include <map>
#include <numeric>

namespace gridtune {
namespace {

constexpr int burstsUsed = 12;
constexpr int framesInBurst = 10;

/// For each frame, its objects and overlapping boxes.
Result<std::vector<std::size_t>> loadsOf(const Playback& playback, const Monitor& monitor)
{
    const std::vector<int> frames = allFrames(playback.frameCount());
    const auto runs = runsOf(frames);
    std::vector<std::size_t> loads(frames.size());
    const auto weigh = [&](std::size_t run) -> Result<> {
        const auto target = kindOf(faithfulChoice()).create();
        for (const int index : runs[run]) {
            const auto frame = playback.frame(index, monitor.stop);
            if (!frame)
                return fail(frame.error());
            const auto found =
                target->run(*frame, boxesOf(*frame), settingOf(faithfulChoice()), {monitor.stop});
            if (!found)
                return fail(found.error().cause, placeOf(*frame));
            loads[index] = frame->bodies.size() + found->candidates.size();
            if (!monitor.check())
                break;
        }
        return {};
    };
    return runOnAllCores(runs.size(), SweepPhase::Weighing, monitor, weigh).map([&] {
        return std::move(loads);
    });
}

std::vector<double> sharesOf(const Playback& playback, std::span<const int> frames,
                             std::span<const std::size_t> loads)
{
    struct Group {
        double sampled = 0;
        double stoodFor = 0;
    };
    std::map<std::size_t, Group> byLoad;
    for (const int frame : frames) {
        if (hasTypicalCost(playback, frame))
            byLoad[loads[frame]].sampled += 1;
    }
    for (const std::size_t load : loads) {
        auto nearest = byLoad.lower_bound(load);
        if (nearest == byLoad.end() ||
            (nearest != byLoad.begin() && load - std::prev(nearest)->first < nearest->first - load))
            --nearest;
        nearest->second.stoodFor += 1;
    }
    std::vector<double> shares;
    for (const int frame : frames) {
        const Group& group = byLoad[loads[frame]];
        shares.push_back(hasTypicalCost(playback, frame) ? group.stoodFor / group.sampled : 0);
    }
    return shares;
}

} // namespace

std::vector<int> allFrames(int count)
{
    std::vector<int> frames(count);
    std::iota(frames.begin(), frames.end(), 0);
    return frames;
}

std::vector<int> sampleInBursts(int count, int bursts, int length, std::optional<int> needed)
{
    if (count <= bursts * length)
        return allFrames(count);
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

Result<FrameSample> sampleOf(const Playback& playback, const Monitor& monitor)
{
    const int count = playback.frameCount();
    if (count <= burstsUsed * framesInBurst) {
        FrameSample sample{allFrames(count)};
        for (const int frame : sample.frames)
            sample.shares.push_back(hasTypicalCost(playback, frame) ? 1 : 0);
        return sample;
    }
    return loadsOf(playback, monitor).map([&](const std::vector<std::size_t>& loads) {
        const auto heaviest = static_cast<int>(std::ranges::max_element(loads) - loads.begin());
        FrameSample sample{sampleInBursts(count, burstsUsed, framesInBurst, heaviest)};
        sample.shares = sharesOf(playback, sample.frames, loads);
        return sample;
    });
}

bool hasTypicalCost(const Playback& playback, int frame)
{
    return frame > 0 || playback.frameCount() == 1 || kindOf(playback.scene().grid).isModel;
}

std::vector<std::span<const int>> runsOf(std::span<const int> frames)
{
    // Each run starts with a frame's worth of setting up, and the last to end keeps the rest waiting.
    const std::size_t longest = std::clamp<std::size_t>(frames.size() / 8 / coreCount(), 1, 50);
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

TargetChoice faithfulChoice()
{
    return {.maxDepth = largestDepth};
}

} // namespace gridtune
