#include "core/tuning/lap_budget.hpp"

namespace gridtune {
namespace {

// In milliseconds.
constexpr double slowFrame = 8;
constexpr double surveyLap = 3;
constexpr double finalLap = 24;

/// The frames of a lap hold at most about this many objects in all.
constexpr double objectsInAdapterLap = 100'000;

/// For a rough time.
bool isOneFrameEnough(const KnownSetting& pace)
{
    return pace.milliseconds > surveyLap / 3;
}

} // namespace

bool isSlowPace(const KnownSetting& pace)
{
    return pace.milliseconds > slowFrame;
}

FrameSample affordableSample(const SceneSampler& sampler, const KnownSetting& pace, bool isForWholeScene,
                             int mostFrames)
{
    const auto [lightest, heaviest] = std::ranges::minmax(sampler.loads());
    const bool isEven = heaviest < 1.25 * lightest;
    const int fullBursts = isEven ? 2 : 3;
    const int leastBursts = isForWholeScene ? fullBursts : 1;
    if (isSlowPace(pace))
        return sampler.few(sampler.size() < objectsInAdapterLap ? leastBursts : 1);
    // A lap plays each frame about twice.
    const double affordable = (isForWholeScene ? finalLap : finalLap / 3) / (2 * pace.milliseconds);
    const int frames = static_cast<int>(std::clamp(std::min(affordable, objectsInAdapterLap / sampler.size()),
                                                   2.0 * leastBursts, 1.0 * mostFrames));
    // Each burst fills a structure, which in a mostly still world takes as long as hundreds of frames.
    const double fills =
        std::clamp<double>(finalLap / 2 / pace.fillMilliseconds, isEven ? 1 : leastBursts, 6);
    const int bursts = std::min(std::max(frames / 4, leastBursts), static_cast<int>(fills));
    return sampler.few(bursts, frames / bursts);
}

LapRequest surveyRequest(const Setting& setting, const KnownSetting& pace, std::size_t settingCount,
                         bool mayAbandon)
{
    LapRequest request{.setting = setting,
                       .length = isOneFrameEnough(pace) ? LapLength::OneFrame : LapLength::WholeBurst,
                       .leastMilliseconds = surveyLap,
                       .wantsAnswers = true};
    if (!mayAbandon)
        return request;
    // A pause of the machine or the garbage collector must not look like a slow setting, and a small sweep
    // has time for all of its settings.
    const double patience = std::max(10.0, 600.0 / static_cast<double>(settingCount));
    request.frameLimit = std::max((pace.isAllowed ? 3 : 30) * pace.milliseconds, patience);
    request.fillLimit = updatesInPlace(pace.setting)
                            ? std::max({request.frameLimit, 20 * pace.fillMilliseconds, 10 * patience})
                            : std::max(2 * request.frameLimit, 3 * pace.fillMilliseconds);
    return request;
}

LapRequest timingRequest(const KnownSetting& timed, const KnownSetting& pace, Load load)
{
    const double cost = std::isfinite(timed.milliseconds) ? timed.milliseconds : 0;
    LapLength length = cost > 4 * pace.milliseconds ? LapLength::TwoFrames : LapLength::WholeBurst;
    if (isSlowPace(pace) || cost > 2 * slowFrame || (load == Load::Doubled && isOneFrameEnough(pace)))
        length = LapLength::OneFrame;
    return {.setting = timed.setting,
            .length = length,
            .leastMilliseconds = load == Load::Actual ? finalLap / 2 : finalLap / 4};
}

} // namespace gridtune
