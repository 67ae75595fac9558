#include "tests/benchmarks/peers/variants.hpp"

#include "tests/benchmarks/peers/entrants.hpp"
#include "tests/benchmarks/peers/tuning.hpp"

namespace gridtune::benchmark {
namespace {

/// Each entrant has a population of its own.
template <class Scalar>
std::vector<Score> raceApart(const Entrant<2, Scalar>& variant, const Population& varied,
                             const Entrant<2>& baseline, const Population& plain)
{
    const Plan plan = racePlan(plain);
    const auto variedClip = clipFor<2, Scalar>(varied, plan);
    const auto plainClip = clipFor<2>(plain, plan);
    return race(std::array{tunedRunner(variant, varied, variedClip), tunedRunner(baseline, plain, plainClip)},
                plan.laps);
}

std::vector<Score> raceAgainstDefault(const Entrant<2>& variant, const Population& population)
{
    const Plan plan = racePlan(population);
    Clip<2> clip = clipFor<2>(population, plan);
    if (variant.reportsChanges)
        addChanges(clip);
    return race(
        std::array{tunedRunner(variant, population, clip), tunedRunner(untunedGrid(), population, clip)},
        plan.laps);
}

std::vector<Score> raceFixed(const Population& population)
{
    return raceApart(gridtuneGrid<2, Fixed>(), population, gridtuneGrid<2, float>(), population);
}

std::vector<Score> raceChurn(const Population& population)
{
    Population churning = population;
    churning.churns = true;
    return raceApart(gridtuneGrid<2, float>(), churning, gridtuneGrid<2, float>(), population);
}

std::vector<Score> raceContacts(const Population& population)
{
    return raceAgainstDefault(contactGrid(), population);
}

/// One leaf holds every object, and the baseline has one object fewer.
std::vector<Score> raceOneLeaf(const Population& population)
{
    Population fewer = population;
    --fewer.objects;
    return raceApart(untunedGrid(0), population, untunedGrid(0), fewer);
}

std::vector<Score> raceDepthZero(const Population& population)
{
    return raceAgainstDefault(untunedGrid(0), population);
}

std::vector<Score> raceWithoutAvx2(const Population& population)
{
    return raceAgainstDefault(gridWithoutAvx2(), population);
}

constexpr std::array rows{
    Variant{"Fixed", "uniform", "float", raceFixed, 2.5},
    Variant{"churn", "uniform", "no churn", raceChurn, 1.5, true},
    Variant{"contacts", "uniform", "pairs alone", raceContacts, 1.5},
    Variant{"contacts", "clustered", "pairs alone", raceContacts, 1.5},
    Variant{"contacts", "static", "pairs alone", raceContacts, 1.5},
    Variant{"contacts", "tiles100", "pairs alone", raceContacts, 1.5},
    Variant{"contacts", "tiles1000", "pairs alone", raceContacts, 1.5},
    Variant{"leaf", "uniform", "a leaf of 2,048", raceOneLeaf, 1.5, false, 2049},
    Variant{"depth0", "uniform", "the default depth", raceDepthZero, 4, false, 100'000},
    Variant{"128-bit", "uniform", "AVX2", raceWithoutAvx2, 1.6, true},
    Variant{"128-bit", "clustered", "AVX2", raceWithoutAvx2, 1.6, true},
    Variant{"128-bit", "bullets", "AVX2", raceWithoutAvx2, 1.6, true},
};

} // namespace

std::span<const Variant> variants()
{
    return rows;
}

} // namespace gridtune::benchmark
