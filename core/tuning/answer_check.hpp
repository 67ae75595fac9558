#pragma once

#include "core/replay/replay.hpp"
#include "core/tuning/sampling.hpp"

namespace gridtune {

/// Counts what the results of one frame miss, by the reference. Most settings give the same results as the
/// one before, and those are not judged again.
class MissCounter {
public:
    Misses missesIn(const FrameResult& result, const std::stop_token& stop);

private:
    std::vector<BodyPair> m_hits;
    QueryResults m_queryResults;
    std::optional<Misses> m_misses;
};

/// The frames in which the answers of a setting of that cost are checked: all that fit in `patience`
/// milliseconds.
std::vector<int> framesToCheck(const SceneSampler& sampler, double milliseconds, double patience);

/// Some frames in which to check a setting.
struct AnswerCheck {
    Setting setting;
    std::vector<int> frames;
};

struct CheckedAnswers {
    Misses misses{};
    Warnings warnings{}; ///< Each once.
};

/// For each check, what the user's code misses, or how it failed.
Result<std::vector<Result<CheckedAnswers>>> checkAnswers(const Adapter& adapter, const Playback& playback,
                                                         std::span<const AnswerCheck> requests,
                                                         const Monitor& monitor);

} // namespace gridtune
