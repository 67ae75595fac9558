#include "core/tuning/answer_check.hpp"

#include "core/reference/validation.hpp"

#include <mutex>
#include <numeric>

namespace gridtune {
namespace {

Misses missesByReference(const FrameResult& result, const std::stop_token& stop)
{
    const Verdict verdict = validate(result.frame, result.hits, result.queryResults, result.touching, stop);
    return {verdict.missedCount(), verdict.pairs + verdict.queryHits};
}

/// Some of the frames of one row's check.
struct CheckPart {
    std::size_t row = 0;
    std::vector<int> frames;
};

} // namespace

Misses MissCounter::missesIn(const FrameResult& result, const std::stop_token& stop)
{
    if (!m_misses || result.hits != m_hits || result.queryResults != m_queryResults) {
        m_hits = result.hits;
        m_queryResults = result.queryResults;
        m_misses = missesByReference(result, stop);
    }
    return *m_misses;
}

std::vector<int> framesToCheck(const SceneSampler& sampler, double milliseconds)
{
    constexpr double patience = 2000;
    constexpr double referenceMillisecondsPerLoad = 0.001;
    const std::vector<double>& loads = sampler.loads();
    const auto count = static_cast<int>(loads.size());
    const double perFrame =
        milliseconds + referenceMillisecondsPerLoad * std::reduce(loads.begin(), loads.end()) / count;
    const auto frames = static_cast<int>(std::clamp(patience / perFrame, 3.0, std::max(3.0, 2.0 * count)));
    if (frames >= count)
        return everyFrame(count).frames;
    const int bursts = std::min(frames, 12);
    return sampleInBursts(count, bursts, frames / bursts, sampler.heaviest());
}

Result<std::vector<Result<Misses>>> checkAnswers(const Adapter& adapter, const SceneSampler& sampler,
                                                 std::span<SweepRow* const> rows, const Monitor& monitor)
{
    // A fault of an updated structure may take many frames to show, so its frames stay together.
    std::vector<CheckPart> parts;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const std::vector<int> frames = framesToCheck(sampler, rows[row]->cost);
        const auto count = std::ssize(frames);
        const auto pieces =
            updatesInPlace(rows[row]->setting) || count < 20 ? 1 : std::min(monitor.cores, 4U);
        for (unsigned piece = 0; piece < pieces; ++piece)
            parts.push_back(
                {row,
                 {frames.begin() + count * piece / pieces, frames.begin() + count * (piece + 1) / pieces}});
    }

    std::vector<Result<Misses>> checks(rows.size(), Misses{});
    std::mutex mutex; // Guards them.
    const auto checkPart = [&](std::size_t index) {
        const auto& [row, frames] = parts[index];
        Result<Misses>& check = checks[row];
        const auto count = [&](const FrameResult& result) {
            const Misses misses = missesByReference(result, monitor.stop);
            const std::scoped_lock lock(mutex);
            if (check)
                check = Misses{check->missed + misses.missed, check->collisions + misses.collisions};
            return check.has_value();
        };
        const auto played =
            replayFrames(adapter, rows[row]->setting, sampler.playback(), frames, count, monitor.stop);
        if (const std::scoped_lock lock(mutex); !played && check)
            check = fail(played.error());
        return Result<>();
    };
    return runOnAllCores(parts.size(), SweepPhase::Checking, monitor, checkPart).map([&] {
        return std::move(checks);
    });
}

} // namespace gridtune
