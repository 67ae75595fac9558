#pragma once

#include "core/targets/work.hpp"
#include "core/tuning/doubling.hpp"
#include "core/tuning/sampling.hpp"

namespace gridtune {

/// In a default sweep, a setting that costs over this many times the best is abandoned. The heat map has no
/// colour left for it anyway.
inline constexpr double hopelessRatio = 5;

/// What a setting comes to over some frames.
struct CountedSetting {
    Work work{}; ///< Summed.
    Misses misses{};
    double estimate = 0; ///< In milliseconds, for the sample's objective. It is above 0.
    std::string problem{};
    bool isAbandoned = false;

    bool works() const { return problem.empty(); }
    void abandon();
    /// Gives the row its totals or its problem.
    void describe(SweepRow& row) const;
};

/// When to give up on a setting.
struct Screening {
    std::size_t required = 0; ///< So many of the first settings are never abandoned.
    double ratio = hopelessRatio;
    double maxMissed = 0; ///< The best that misses no more than this percentage is kept, however costly.
    double leniency = 1;  ///< It multiplies every cost past which a setting is abandoned.
};

/// Counts the work of one target in a scene. A setting that passes a limit gets a problem, and a call fails
/// only for a frame that no setting could run.
class WorkCounter {
public:
    /// Its arguments must outlive it.
    WorkCounter(const SceneSampler& sampler, const TargetKind& kind, const Weights& weights)
        : m_sampler(sampler), m_kind(kind), m_weights(weights)
    {
    }

    const SceneSampler& sampler() const { return m_sampler; }
    const TargetKind& kind() const { return m_kind; }

    /// Whether a setting may miss collisions in frames that are not in the sample.
    bool mayMissOutside(const FrameSample& sample) const
    {
        return m_kind.canMiss && std::ssize(sample.frames) < m_sampler.playback().frameCount();
    }

    /// On all cores.
    Result<std::vector<CountedSetting>> count(std::span<const Setting> settings, const FrameSample& sample,
                                              Load load, const Monitor& monitor) const;
    /// Counts a few frames, one setting after another, and stops each count as soon as it is hopeless.
    Result<std::vector<CountedSetting>> screen(std::span<const Setting> settings, const FrameSample& sample,
                                               Screening screening, const Monitor& monitor) const;
    /// Counts the rows that work, and gives each its totals or its problem, and its estimate as its cost
    /// unless it has been measured.
    Result<> describe(std::span<SweepRow* const> rows, const FrameSample& sample,
                      const Monitor& monitor) const;
    /// Over all frames.
    Result<> checkMisses(std::span<SweepRow* const> rows, const Monitor& monitor) const;

private:
    class KnownFrame;

    Result<std::unique_ptr<KnownFrame>> load(int index, Load load, std::span<const Setting> settings,
                                             const std::stop_token& stop) const;

    const SceneSampler& m_sampler;
    const TargetKind& m_kind;
    const Weights& m_weights;
};

std::vector<Setting> settingsOf(std::span<SweepRow* const> rows);
std::vector<SweepRow*> workingRows(std::span<SweepRow* const> rows);

} // namespace gridtune
