#include "tests/benchmarks/peers/plan.hpp"

#include <cmath>

namespace gridtune::benchmark {
namespace {

/// With few movers, the work differs much from frame to frame.
constexpr int framesOnTiles = 30;
/// A grid that follows its objects does so now and then, and the mean must include that.
constexpr double widthsToDrift = 3;

Plan planForSize(int objects)
{
    if (objects <= 1000)
        return {60, 60, 100, 15};
    if (objects <= 10'000)
        return {40, 30, 20, 25};
    return objects <= 100'000 ? Plan{30, 4, 6, 25} : Plan{15, 1, 2, 1};
}

} // namespace

int Plan::warmUpFor(History history) const
{
    if (history == History::None)
        return 1;
    return history == History::LookAhead ? lookAheadWarmUpFrames : warmUpFrames;
}

Plan racePlan(const Population& population)
{
    const Staging& staging = population.staging;
    Plan plan = planForSize(population.objects);
    if (staging.moversOnTiles > 0) {
        plan.lookAheadWarmUpFrames = plan.warmUpFrames;
        plan.timedFrames = std::max(plan.timedFrames, framesOnTiles);
    }
    if (staging.drift > 0)
        plan.timedFrames = static_cast<int>(std::lround(widthsToDrift / staging.drift));
    return plan;
}

Plan scenePlan(const Population& population)
{
    Plan plan = racePlan(population);
    plan.laps = std::min(plan.laps, population.objects <= 10'000 ? 9 : 5);
    return plan;
}

Plan searchPlan(const Population& population)
{
    const bool isScene = population.staging != Staging();
    if (population.objects > 10'000)
        return {3, 2, 2, isScene ? 2 : 9};
    return {4, 2, population.staging.moversOnTiles > 0 ? framesOnTiles : 4, isScene ? 4 : 7};
}

} // namespace gridtune::benchmark
