#include "tests/benchmarks/peers/tuning.hpp"

#include "tests/benchmarks/peers/entrants.hpp"

#include <map>

namespace gridtune::benchmark {
namespace {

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
    const Plan plan = searchPlan(population);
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

/// Searches only once for each sample of objects.
template <int Dim, class Scalar>
Choice choiceFor(const Entrant<Dim, Scalar>& entrant, const Population& population)
{
    if (std::ranges::all_of(entrant.knobs, [](const Knob& knob) { return knob.values.size() == 1; }))
        return Choice(entrant.knobs.size());
    Population sample = population;
    sample.objects = std::min(sample.objects, entrant.largestSearch);
    ++sample.seed;

    static std::map<std::pair<std::string_view, Population>, Choice> choices;
    Choice& choice = choices[{entrant.name, sample}];
    if (choice.empty())
        choice = search(entrant, sample);
    return choice;
}

} // namespace

template <int Dim, class Scalar>
Runner tunedRunner(const Entrant<Dim, Scalar>& entrant, const Population& population,
                   const Clip<Dim, Scalar>& clip)
{
    Runner runner = runnerFor(entrant, tuningOf(entrant.knobs, choiceFor(entrant, population), clip.cast),
                              clip, racePlan(population).warmUpFor(entrant.history));
    runner.setsPace = isPeer(entrant.name);
    if (entrant.name == gridtuneName)
        runner.slack = 10; // Its time decides the result even where it loses.
    return runner;
}

template Runner tunedRunner(const Entrant<2>&, const Population&, const Clip<2>&);
template Runner tunedRunner(const Entrant<3>&, const Population&, const Clip<3>&);
template Runner tunedRunner(const Entrant<2, Fixed>&, const Population&, const Clip<2, Fixed>&);

} // namespace gridtune::benchmark
