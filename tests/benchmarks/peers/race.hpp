#pragma once

#include "tests/benchmarks/peers/clip.hpp"

namespace gridtune::benchmark {

/// One run of a contender through a clip.
struct Lap {
    std::vector<double> milliseconds; ///< Of each timed frame that it reached.
    double bytesPerObject = 0;        ///< That it holds after the last frame.
    std::size_t allocations = 0;      ///< In the timed frames.
};

/// An entrant with its tuning and its clip.
struct Runner {
    std::string_view name;
    std::string setting;
    std::function<Lap()> run;
    bool setsPace = true; ///< Whether those that fall far behind it may stop early.
    double slack = 1.5;   ///< How many times slower than the pace it may be, and still run every lap.
};

struct Score {
    std::string_view name;
    std::string setting;
    double milliseconds = 0; ///< A frame.
    double bytesPerObject = 0;
    std::size_t allocations = 0;
};

/// Each lap starts a new contender `warmUpFrames` before the timed ones, and throws if its pairs are wrong.
/// A lap of many slow frames ends early. The clip must outlive the runner.
template <int Dim, class Scalar>
Runner runnerFor(const Entrant<Dim, Scalar>& entrant, const Tuning& tuning, const Clip<Dim, Scalar>& clip,
                 int warmUpFrames);

/// The runners take turns, so that a slow spell of the machine falls on all alike. A score is the mean over
/// the frames of each frame's best time: a median would hide bursts of work.
///
/// A slow spell may last many laps, so the laps go to the times that decide the result. A runner stops after
/// four laps if it is behind the pace by more than its slack, and sooner if it is far behind in long laps.
std::vector<Score> race(std::span<const Runner> runners, int laps);

} // namespace gridtune::benchmark
