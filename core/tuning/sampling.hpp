#pragma once

#include "core/scene/playback.hpp"
#include "core/tuning/monitor.hpp"
#include "core/tuning/sweep.hpp"

namespace gridtune {

/// Of two in the middle, the lower. There must be a value.
double medianOf(std::vector<double> values);

/// Some of a scene's frames, and how their costs make one figure.
struct FrameSample {
    std::vector<int> frames{};    ///< Rising.
    std::vector<double> shares{}; ///< For each, how many of the scene's frames its cost stands for.
    Objective objective = Objective::Mean;

    /// The weighted mean, or the least cost that 95% of the frames are within. `costs` may stop short of the
    /// last frames, but must have one.
    double summaryOf(std::span<const double> costs) const;
};

FrameSample everyFrame(int count, Objective objective = Objective::Mean);

/// Indices below `count`, rising: all of them if `bursts` bursts of `length` would cover them, and
/// otherwise a burst from the middle of each equal part. The part that holds `needed` has its burst there.
std::vector<int> sampleInBursts(int count, int bursts, int length, std::optional<int> needed = {});

/// `frames` cut into runs of consecutive ones, of at most `longest`.
std::vector<std::span<const int>> runsOf(std::span<const int> frames, std::size_t longest);
/// The same, short enough to keep all cores busy.
std::vector<std::span<const int>> runsOf(std::span<const int> frames);

/// For each frame, its objects, queries, overlapping boxes and query results, added up. Fails if no frame
/// stores anything.
Result<std::vector<double>> frameLoadsOf(const Playback& playback, const Monitor& monitor);

/// Chooses the frames that stand for a scene, by their loads.
class SceneSampler {
public:
    /// `playback` must outlive it.
    static Result<SceneSampler> of(const Playback& playback, std::vector<double> loads, Objective objective);
    /// The same with the loads of `frameLoadsOf`.
    static Result<SceneSampler> of(const Playback& playback, Objective objective, const Monitor& monitor);

    const Playback& playback() const { return *m_playback; }
    const std::vector<double>& loads() const { return m_loads; }
    /// The index of the frame with the greatest load.
    int heaviest() const;
    /// The bodies and the queries of the heaviest frame.
    double size() const { return m_size; }
    /// The median of the longest sides of the stored bodies in that frame.
    double bodyWidth() const { return m_bodyWidth; }

    /// The frames that a sweep counts: up to 120, and fewer if they would hold more than so many objects in
    /// all.
    FrameSample full(double objects = 1'200'000) const;
    /// At most so many bursts, whose weighted mean stands for the objective.
    FrameSample few(int bursts, int length = 1) const;
    /// The frame from which a game would come to that one. The first is reached backward, and a lone one from
    /// itself.
    int neighborOf(int frame) const;

private:
    SceneSampler(const Playback& playback, std::vector<double> loads, Objective objective);

    FrameSample spread(int bursts, int length) const;

    const Playback* m_playback;
    std::vector<double> m_loads;
    Objective m_objective;
    double m_size = 1;
    double m_bodyWidth = 0;
};

} // namespace gridtune
