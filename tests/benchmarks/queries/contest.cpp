#include "tests/benchmarks/queries/contest.hpp"

#include <algorithm>

namespace gridtune::benchmark::queries {
namespace {

/// A lap has fewer probes if the slowest runner would take longer than this over all of them.
struct Effort {
    double lapMilliseconds;
    int rounds;
};

constexpr Effort forChoosing{8, 2};
constexpr Effort forRacing{30, 4};
constexpr Effort forCliffs{20, 2};

std::vector<const Setup*> setupsFor(const Library& library, Family family)
{
    std::vector<const Setup*> setups;
    for (const Setup& setup : library.setups) {
        if (std::ranges::count(setup.families, family) > 0)
            setups.push_back(&setup);
    }
    return setups;
}

} // namespace

Contest::Contest(std::span<const Library> libraries, int objects, std::uint64_t seed)
    : m_libraries(libraries), m_objects(objects), m_seed(seed)
{
}

std::vector<Timing> Contest::race(const Query& query)
{
    Testbed& testbed = testbedFor(m_seed, query.family == Family::NearestPoint);
    std::vector<Runner> runners;
    for (const Library& library : m_libraries) {
        if (const Setup* setup = fastestSetup(library, query))
            runners.push_back(testbed.runnerFor(library, *setup));
    }
    const std::size_t probes = warmUp(query, runners, forRacing.lapMilliseconds);
    for (const Runner& runner : runners)
        checkAnswers(query, runner, referenceOn(testbed, query.family), probes);
    return timeInTurns(query, runners, probes, forRacing.rounds);
}

std::vector<Timing> Contest::raceAgainstOrdinary(const Query& query, Layout layout)
{
    const Library& gridtune = m_libraries.front();
    Testbed& testbed = testbedFor(m_seed, false, layout);
    const std::array runners{testbed.runnerFor(gridtune, gridtune.setups.front()),
                             testbedFor(m_seed, false).runnerFor(gridtune, gridtune.setups.front())};
    const std::size_t probes = warmUp(query, runners, forCliffs.lapMilliseconds);
    checkAnswers(query, runners.front(), referenceOn(testbed, query.family), probes);
    return timeInTurns(query, runners, probes, forCliffs.rounds);
}

Testbed& Contest::testbedFor(std::uint64_t seed, bool holdsPoints, Layout layout)
{
    const Recipe recipe{m_objects, seed, holdsPoints, layout};
    return m_testbeds.try_emplace({seed, holdsPoints, layout}, recipe).first->second;
}

const Setup* Contest::fastestSetup(const Library& library, const Query& query)
{
    const std::vector<const Setup*> setups = setupsFor(library, query.family);
    if (setups.size() <= 1)
        return setups.empty() ? nullptr : setups.front();

    Testbed& trial = testbedFor(~m_seed, query.family == Family::NearestPoint);
    std::vector<Runner> runners;
    runners.reserve(setups.size());
    for (const Setup* setup : setups)
        runners.push_back(trial.runnerFor(library, *setup));
    const std::size_t probes = warmUp(query, runners, forChoosing.lapMilliseconds);
    return std::ranges::min(timeInTurns(query, runners, probes, forChoosing.rounds), {}, &Timing::nanoseconds)
        .setup;
}

Runner Contest::referenceOn(Testbed& testbed, Family family) const
{
    return testbed.runnerFor(m_reference, *setupsFor(m_reference, family).front());
}

} // namespace gridtune::benchmark::queries
