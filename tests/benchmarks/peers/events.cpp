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

constexpr Plan tuningPlan{4, 4, 4, 3};

Plan planFor(int objects)
{
    if (objects <= 1000)
        return {60, 60, 100, 5};
    if (objects <= 10'000)
        return {40, 40, 30, 5};
    return objects <= 100'000 ? Plan{30, 10, 8, 3} : Plan{20, 1, 2, 1};
}

/// The peers' best settings barely depend on the size. gridtune's do, since its cells divide the world.
int largestTunedSize(History history)
{
    return history == History::Tree ? 100'000 : 10'000;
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

Tuning tuningOf(std::span<const Knob> knobs, const Choice& choice)
{
    Tuning tuning;
    for (std::size_t knob = 0; knob < knobs.size(); ++knob)
        tuning.push_back(knobs[knob].values[choice[knob]]);
    return tuning;
}

/// Settles the knobs one after another.
template <int Dim, class Scalar>
Choice search(const Entrant<Dim, Scalar>& entrant, const Clip<Dim, Scalar>& clip)
{
    Choice choice(entrant.knobs.size());
    for (std::size_t knob = 0; knob < choice.size(); ++knob) {
        std::vector<Runner> runners;
        for (choice[knob] = 0; choice[knob] < entrant.knobs[knob].values.size(); ++choice[knob]) {
            runners.push_back(runnerFor(entrant, tuningOf(entrant.knobs, choice), clip,
                                        tuningPlan.warmUpFor(entrant.history)));
        }
        const std::vector<Score> scores = race(runners, tuningPlan.laps);
        choice[knob] = std::ranges::min_element(scores, {}, &Score::milliseconds) - scores.begin();
    }
    return choice;
}

/// `entrantFor` takes a cast. The search has a seed of its own, so that nothing is tuned on its exam.
template <int Dim, class Scalar, class EntrantFor>
Runner tunedRunner(const EntrantFor& entrantFor, Population population, const Clip<Dim, Scalar>& clip)
{
    const Entrant<Dim, Scalar> entrant = entrantFor(clip.cast);
    const int warmUpFrames = planFor(population.objects).warmUpFor(entrant.history);
    population.objects = std::min(population.objects, largestTunedSize(entrant.history));
    ++population.seed;

    static std::map<std::pair<std::string_view, Population>, Choice> choices;
    Choice& choice = choices[{entrant.name, population}];
    if (choice.empty()) {
        const Clip<Dim, Scalar> sample = clipFor<Dim, Scalar>(population, tuningPlan);
        choice = search(entrantFor(sample.cast), sample);
    }
    return runnerFor(entrant, tuningOf(entrant.knobs, choice), clip, warmUpFrames);
}

template <int Dim, class Scalar>
Runner gridtuneRunner(const Population& population, const Clip<Dim, Scalar>& clip)
{
    return tunedRunner(gridtuneGrid<Dim, Scalar>, population, clip);
}

template <int Dim>
std::vector<Entrant<Dim>> rivals()
{
    if constexpr (Dim == 2)
        return {box2dTree(),     bulletTree<2>(), chipmunkHash(),
                boostRtree<2>(), cgalBoxes<2>(),  uniformGrid<2>()};
    else
        return {bulletTree<3>(), boostRtree<3>(), cgalBoxes<3>(), uniformGrid<3>()};
}

template <int Dim>
std::vector<Score> raceAll(const Population& population, bool alone)
{
    const Plan plan = planFor(population.objects);
    const Clip<Dim> clip = clipFor<Dim>(population, plan);
    std::vector runners{gridtuneRunner(population, clip)};
    if (!alone) {
        for (const Entrant<Dim>& rival : rivals<Dim>())
            runners.push_back(tunedRunner([&](const Cast&) { return rival; }, population, clip));
    }
    return race(runners, plan.laps);
}

template <class Scalar>
std::vector<Score> raceAgainstPlain(const Population& variant, const Population& plain)
{
    const Plan plan = planFor(plain.objects);
    const auto variantClip = clipFor<2, Scalar>(variant, plan);
    const auto plainClip = clipFor<2>(plain, plan);
    return race(std::array{gridtuneRunner(variant, variantClip), gridtuneRunner(plain, plainClip)},
                2 * plan.laps);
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
