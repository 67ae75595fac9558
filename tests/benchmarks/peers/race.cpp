#include "tests/benchmarks/peers/race.hpp"

#include "tests/benchmarks/peers/heap.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <numeric>

namespace gridtune::benchmark {
namespace {

std::string describe(std::span<const Knob> knobs, const Tuning& tuning)
{
    std::string text;
    for (std::size_t index = 0; index < knobs.size(); ++index)
        text += fmt::format("{}{} {}", index == 0 ? "" : ", ", knobs[index].name, tuning[index]);
    return text;
}

void checkDigest(std::string_view name, std::string_view what, const Digest& found, const Digest& expected)
{
    if (found != expected) {
        throw std::runtime_error(fmt::format("{} found {} {} with hash {:x}, not {} with hash {:x}", name,
                                             found.pairs, what, found.hash, expected.pairs, expected.hash));
    }
}

template <int Dim, class Scalar>
void checkOutput(const Entrant<Dim, Scalar>& entrant, const Output& output, const Clip<Dim, Scalar>& clip,
                 std::size_t timedFrame)
{
    checkDigest(entrant.name, "pairs", digestOf(output, clip.cast), clip.answers[timedFrame]);
    if (entrant.reportsChanges) {
        const auto& [began, ended] = clip.changes.at(timedFrame);
        checkDigest(entrant.name, "pairs that began", digestOf(output.changes.began), began);
        checkDigest(entrant.name, "pairs that ended", digestOf(output.changes.ended), ended);
    }
}

/// With so much room that its growth counts against no contender's memory or allocations.
Output roomyOutput(const Cast& cast)
{
    Output output;
    for (std::vector<Pair>* pairs : {&output.pairs, &output.changes.began, &output.changes.ended})
        pairs->reserve(std::size_t{8} * cast.objects);
    output.hits.reserve(std::size_t{8} * (cast.objects - cast.stored));
    return output;
}

double sumOf(std::span<const double> values)
{
    return std::accumulate(values.begin(), values.end(), 0.0);
}

double meanOf(std::span<const double> values)
{
    return sumOf(values) / static_cast<double>(values.size());
}

/// More frames would tell nothing new of a contender that is this slow.
bool isLongEnough(const Lap& lap)
{
    return lap.milliseconds.size() >= 6 && sumOf(lap.milliseconds) > 400;
}

template <int Dim, class Scalar>
Lap runLap(const Entrant<Dim, Scalar>& entrant, const Tuning& tuning, const Clip<Dim, Scalar>& clip,
           int warmUpFrames)
{
    using Clock = std::chrono::steady_clock;
    const std::size_t first = clip.firstTimed() - warmUpFrames - 1;
    Lap lap;
    lap.milliseconds.reserve(clip.answers.size());
    Output output = roomyOutput(clip.cast);
    BoxFrame<Dim, Scalar> frame = clip.frames[first];
    frame.replaced.reserve(clip.cast.movers);

    const std::size_t bytesBefore = heapBytesInUse();
    const auto contender = entrant.start(clip.cast, frame, tuning);
    for (std::size_t index = first + 1; index < clip.firstTimed(); ++index)
        contender->step(clip.frames[index], output);
    for (std::size_t index = 0; index < clip.answers.size() && !isLongEnough(lap); ++index) {
        // The copy leaves the boxes in the cache, where a game that has just moved them has them.
        frame = clip.frames[clip.firstTimed() + index];
        const std::size_t allocationsBefore = allocationCount();
        const auto start = Clock::now();
        contender->step(frame, output);
        lap.milliseconds.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
        lap.allocations += allocationCount() - allocationsBefore;
        checkOutput(entrant, output, clip, index);
    }
    lap.bytesPerObject = static_cast<double>(heapBytesInUse() - bytesBefore) / clip.cast.objects;
    return lap;
}

void keepBestTimes(Lap& best, Lap lap)
{
    if (lap.milliseconds.size() > best.milliseconds.size())
        std::swap(best, lap);
    for (std::size_t frame = 0; frame < lap.milliseconds.size(); ++frame)
        best.milliseconds[frame] = std::min(best.milliseconds[frame], lap.milliseconds[frame]);
}

/// The best of a few laps may still be far too slow, above all if they are short enough for one pause to
/// spoil.
bool deservesAnotherLap(const Runner& runner, const Lap& best, int lapsRun, double pace)
{
    const double behind = meanOf(best.milliseconds) / (runner.slack * pace);
    if (lapsRun >= 4)
        return behind <= 1;
    return sumOf(best.milliseconds) < 100 || behind <= (lapsRun == 1 ? 3 : 2);
}

double paceOf(std::span<const Runner> runners, std::span<const Lap> best)
{
    double pace = HUGE_VAL;
    for (std::size_t index = 0; index < runners.size(); ++index) {
        if (runners[index].setsPace)
            pace = std::min(pace, meanOf(best[index].milliseconds));
    }
    return pace;
}

} // namespace

template <int Dim, class Scalar>
Runner runnerFor(const Entrant<Dim, Scalar>& entrant, const Tuning& tuning, const Clip<Dim, Scalar>& clip,
                 int warmUpFrames)
{
    return {entrant.name, describe(entrant.knobs, tuning),
            [=, &clip] { return runLap(entrant, tuning, clip, warmUpFrames); }};
}

template Runner runnerFor(const Entrant<2>&, const Tuning&, const Clip<2>&, int);
template Runner runnerFor(const Entrant<3>&, const Tuning&, const Clip<3>&, int);
template Runner runnerFor(const Entrant<2, Fixed>&, const Tuning&, const Clip<2, Fixed>&, int);

std::vector<Score> race(std::span<const Runner> runners, int laps)
{
    std::vector<Lap> best(runners.size());
    for (int lap = 0; lap < laps; ++lap) {
        for (std::size_t index = 0; index < runners.size(); ++index) {
            if (lap == 0 || deservesAnotherLap(runners[index], best[index], lap, paceOf(runners, best)))
                keepBestTimes(best[index], runners[index].run());
        }
    }
    std::vector<Score> scores;
    scores.reserve(runners.size());
    for (std::size_t index = 0; index < runners.size(); ++index) {
        scores.push_back({runners[index].name, runners[index].setting, meanOf(best[index].milliseconds),
                          best[index].bytesPerObject, best[index].allocations});
    }
    return scores;
}

} // namespace gridtune::benchmark
