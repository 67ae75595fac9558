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

/// The frames in which the answers of a setting of that cost are checked: all that fit in a few seconds.
std::vector<int> framesToCheck(const SceneSampler& sampler, double milliseconds);

/// For each row, what the user's code misses in those frames, or how it failed there.
Result<std::vector<Result<Misses>>> checkAnswers(const Adapter& adapter, const SceneSampler& sampler,
                                                 std::span<SweepRow* const> rows, const Monitor& monitor);

} // namespace gridtune
