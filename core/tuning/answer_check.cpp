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

void addTo(CheckedAnswers& checked, const Misses& misses, const Warnings& warnings)
{
    checked.misses.missed += misses.missed;
    checked.misses.collisions += misses.collisions;
    for (const std::string& warning : warnings) {
        if (std::ranges::count(checked.warnings, warning) == 0)
            checked.warnings.push_back(warning);
    }
}

/// Some of the frames of one check.
struct CheckPart {
    std::size_t request = 0;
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

std::vector<int> framesToCheck(const SceneSampler& sampler, double milliseconds, double patience)
{
    constexpr double referenceMillisecondsPerLoad = 0.0005;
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

Result<std::vector<Result<CheckedAnswers>>> checkAnswers(const Adapter& adapter, const Playback& playback,
                                                         std::span<const AnswerCheck> requests,
                                                         const Monitor& monitor)
{
    // A fault of an updated structure may take many frames to show, so its frames stay together.
    std::vector<CheckPart> parts;
    for (std::size_t request = 0; request < requests.size(); ++request) {
        const std::vector<int>& frames = requests[request].frames;
        const auto count = std::ssize(frames);
        const auto pieces =
            updatesInPlace(requests[request].setting) || count < 20 ? 1 : std::min(monitor.cores, 4U);
        for (unsigned piece = 0; piece < pieces; ++piece)
            parts.push_back(
                {request,
                 {frames.begin() + count * piece / pieces, frames.begin() + count * (piece + 1) / pieces}});
    }

    std::vector<Result<CheckedAnswers>> checks(requests.size());
    std::mutex mutex; // Guards them.
    const auto checkPart = [&](std::size_t index) {
        const auto& [request, frames] = parts[index];
        Result<CheckedAnswers>& check = checks[request];
        const auto count = [&](const FrameResult& result) {
            const Misses misses = missesByReference(result, monitor.stop);
            const std::scoped_lock lock(mutex);
            if (check)
                addTo(*check, misses, result.warnings);
            return check.has_value();
        };
        const auto played =
            replayFrames(adapter, requests[request].setting, playback, frames, count, monitor.stop);
        if (const std::scoped_lock lock(mutex); !played && check)
            check = fail(played.error());
        return Result<>();
    };
    return runOnAllCores(parts.size(), SweepPhase::Checking, monitor, checkPart).map([&] {
        return std::move(checks);
    });
}

} // namespace gridtune
