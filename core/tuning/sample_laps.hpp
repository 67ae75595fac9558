#pragma once

#include "core/replay/adapter.hpp"
#include "core/replay/planned_frame.hpp"
#include "core/targets/pipeline.hpp"
#include "core/tuning/doubling.hpp"
#include "core/tuning/sampling.hpp"

namespace gridtune {

/// What a lap plays, after it has filled a fresh structure.
enum class LapLength {
    OneFrame,  ///< The first frame of its burst, once.
    TwoFrames, ///< The same as the next, with only the first two frames.
    /// One frame untimed, and then the burst forward and backward, so that an updated structure sees no jump.
    WholeBurst
};

/// How one setting is to be timed. Each burst of the sample is a lap.
struct LapRequest {
    Setting setting;
    LapLength length = LapLength::WholeBurst;
    double leastMilliseconds = 0; ///< For all the bursts together.
    double frameLimit = HUGE_VAL; ///< In milliseconds, like the next.
    double fillLimit = HUGE_VAL;
    bool wantsAnswers = false; ///< Those of the first frame.
};

struct LapTiming {
    double milliseconds = HUGE_VAL; ///< Of a frame, for the sample's objective.
    double fillMilliseconds = 0;
    bool isOverLimit = false;
    std::optional<CodeFailure> failure{};
    FoundIds answers{};
};

/// Some frames, ready to be played through the user's code under any setting.
class SampleLaps {
public:
    /// `adapter` must outlive it.
    static Result<SampleLaps> of(const Adapter& adapter, const SceneSampler& sampler, FrameSample sample,
                                 Load load, const std::stop_token& stop);

    /// Times the requests in their order, in one process that has first run `warmUp` for a while.
    Result<std::vector<LapTiming>> time(std::span<const LapRequest> requests,
                                        const std::optional<Setting>& warmUp, const Monitor& monitor) const;
    /// What a game makes of a timing's answers.
    Result<FrameResult> resultOf(const FoundIds& answers, const std::stop_token& stop) const;

private:
    struct Burst {
        std::vector<PlannedFrame> frames; ///< Consecutive ones, and at least two.
        std::size_t sampled = 0;          ///< So many of the first are in the sample.

        /// The plays after which a lap is back at the frame that it began with.
        std::size_t cycleLength(LapLength length = LapLength::WholeBurst) const
        {
            return length == LapLength::WholeBurst ? 2 * frames.size() - 2 : 2;
        }
    };

    SampleLaps(const Adapter& adapter, FrameSample sample) : m_adapter(&adapter), m_sample(std::move(sample))
    {
    }

    std::vector<std::size_t> addSteps(ReplayJob& job, bool updates) const;
    static Lap lapOf(const LapRequest& request, const Burst& burst, std::size_t firstStep);
    LapTiming timingOf(const LapRequest& request, std::span<LapResult> laps) const;

    const Adapter* m_adapter;
    FrameSample m_sample;
    std::vector<Burst> m_bursts;
    std::vector<std::optional<BodyIndex>> m_bodyOfId; ///< In the first frame, whose answers can be had.
};

} // namespace gridtune
