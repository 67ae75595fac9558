#include "tests/benchmarks/peers/events.hpp"

#include "tests/benchmarks/peers/entrants.hpp"

#include <map>

namespace gridtune::benchmark {
namespace {

struct Plan {
    int warmUpFrames;
    int lookAheadWarmUpFrames; ///< Fewer where they cost too much: fat boxes start in their steady state.
    int timedFrames;
    int laps;

    int warmUpFor(History history) const
    {
        if (history == History::None)
            return 1;
        return history == History::LookAhead ? lookAheadWarmUpFrames : warmUpFrames;
    }
};

Plan racePlan(int objects)
{
    if (objects <= 1000)
        return {60, 60, 100, 15};
    if (objects <= 10'000)
        return {40, 30, 20, 25};
    return objects <= 100'000 ? Plan{30, 4, 6, 25} : Plan{15, 1, 2, 1};
}

Plan searchPlan(int objects)
{
    return objects <= 10'000 ? Plan{4, 2, 4, 7} : Plan{3, 2, 2, 9};
}

template <int Dim, class Scalar = float>
Clip<Dim, Scalar> clipFor(const Population& population, const Plan& plan)
{
    // One more frame, to start from.
    Clip<Dim> clip = clipOf<Dim>(population, plan.warmUpFrames + 1, plan.timedFrames);
    if constexpr (std::is_same_v<Scalar, Fixed>)
        return inFixed(clip);
    else
        return clip;
}

/// For each knob, the index of one of its values.
using Choice = std::vector<std::size_t>;

Tuning tuningOf(std::span<const Knob> knobs, const Choice& choice, const Cast& cast)
{
    Tuning tuning;
    for (std::size_t knob = 0; knob < knobs.size(); ++knob)
        tuning.push_back(knobs[knob].scaled(knobs[knob].values[choice[knob]], cast));
    return tuning;
}

/// Settles the knobs one after another.
template <int Dim, class Scalar>
Choice search(const Entrant<Dim, Scalar>& entrant, const Population& population)
{
    const Plan plan = searchPlan(population.objects);
    const Clip<Dim, Scalar> clip = clipFor<Dim, Scalar>(population, plan);
    Choice choice(entrant.knobs.size());
    for (std::size_t knob = 0; knob < choice.size(); ++knob) {
        std::vector<Runner> runners;
        for (choice[knob] = 0; choice[knob] < entrant.knobs[knob].values.size(); ++choice[knob]) {
            runners.push_back(runnerFor(entrant, tuningOf(entrant.knobs, choice, clip.cast), clip,
                                        plan.warmUpFor(entrant.history)));
        }
        const std::vector<Score> scores = race(runners, plan.laps);
        choice[knob] = std::ranges::min_element(scores, {}, &Score::milliseconds) - scores.begin();
    }
    return choice;
}

/// The search has a seed of its own, so that nothing is tuned on the frames that it is timed on.
template <int Dim, class Scalar>
Runner tunedRunner(const Entrant<Dim, Scalar>& entrant, const Population& population,
                   const Clip<Dim, Scalar>& clip)
{
    Population sample = population;
    sample.objects = std::min(sample.objects, entrant.largestSearch);
    ++sample.seed;

    static std::map<std::pair<std::string_view, Population>, Choice> choices;
    Choice& choice = choices[{entrant.name, sample}];
    if (choice.empty())
        choice = search(entrant, sample);
    Runner runner = runnerFor(entrant, tuningOf(entrant.knobs, choice, clip.cast), clip,
                              racePlan(population.objects).warmUpFor(entrant.history));
    runner.setsPace = isPeer(entrant.name);
    return runner;
}

template <int Dim>
std::vector<Score> raceAll(const Population& population, bool alone)
{
    const Plan plan = racePlan(population.objects);
    const Clip<Dim> clip = clipFor<Dim>(population, plan);
    std::vector runners{tunedRunner(gridtuneGrid<Dim, float>(), population, clip)};
    if (!alone) {
        for (const Entrant<Dim>& rival : rivals<Dim>())
            runners.push_back(tunedRunner(rival, population, clip));
    }
    return race(runners, plan.laps);
}

template <class Scalar>
std::vector<Score> raceAgainstPlain(const Population& variant, const Population& plain)
{
    const Plan plan = racePlan(plain.objects);
    const auto variantClip = clipFor<2, Scalar>(variant, plan);
    const auto plainClip = clipFor<2>(plain, plan);
    return race(std::array{tunedRunner(gridtuneGrid<2, Scalar>(), variant, variantClip),
                           tunedRunner(gridtuneGrid<2, float>(), plain, plainClip)},
                plan.laps);
}

} // namespace

std::vector<Score> raceAgainstPeers(const Population& population, bool alone)
{
    return population.dimensions == 3 ? raceAll<3>(population, alone) : raceAll<2>(population, alone);
}

std::vector<Score> raceFixedAgainstFloat(const Population& population)
{
    return raceAgainstPlain<Fixed>(population, population);
}

std::vector<Score> raceChurnAgainstCalm(const Population& population)
{
    Population churning = population;
    churning.churns = true;
    return raceAgainstPlain<float>(churning, population);
}

} // namespace gridtune::benchmark
