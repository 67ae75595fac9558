// Times the grid's single queries beside other libraries', and fails if it misses a bound or if answers
// differ.

#include "core/base/error.hpp"
#include "tests/benchmarks/peers/heap.hpp"
#include "tests/benchmarks/queries/contest.hpp"
#include "tests/benchmarks/queries/tables.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

using namespace gridtune;
using namespace gridtune::benchmark::queries;

namespace {

template <int Width, int Height>
Answer askBox(Index& index, const Probe& probe)
{
    return index.inBox(boxAround(probe.point, Vec2{Width, Height} / 2));
}

template <int Radius>
Answer askCircle(Index& index, const Probe& probe)
{
    return index.inCircle({probe.point, Radius});
}

template <Vec2 Probe::* End>
Answer askFirstHit(Index& index, const Probe& probe)
{
    return index.firstHit({probe.point, probe.*End});
}

Answer askFirstHitUncut(Index& index, const Probe& probe)
{
    return index.firstHitUncut({probe.point, probe.longEnd});
}

Answer askAllHits(Index& index, const Probe& probe)
{
    return index.allHits({probe.point, probe.shortEnd});
}

template <unsigned K>
Answer askNearest(Index& index, const Probe& probe)
{
    return index.nearest(probe.point, K);
}

constexpr std::array allQueries{
    Query{"box", Family::Overlap, askBox<2, 2>, 1, Cliffs::Timed},
    Query{"view", Family::Overlap, askBox<128, 72>, 1},
    Query{"circle", Family::Overlap, askCircle<5>, 1},
    Query{"short-ray", Family::Ray, askFirstHit<&Probe::shortEnd>, 1, Cliffs::Timed},
    Query{"long-ray", Family::Ray, askFirstHit<&Probe::longEnd>, 1},
    Query{"long-ray-uncut", Family::UncutRay, askFirstHitUncut, 4},
    Query{"all-hits", Family::Ray, askAllHits},
    Query{"nearest-1", Family::NearestPoint, askNearest<1>, 0.7},
    Query{"nearest-8", Family::NearestPoint, askNearest<8>, 0.7},
    Query{"nearest-1-box", Family::NearestBox, askNearest<1>},
    Query{"nearest-8-boxes", Family::NearestBox, askNearest<8>, 0, Cliffs::Timed},
};

constexpr std::array allCliffs{
    Cliff{"Past a corner", Layout::PastCorner},
    Cliff{"No world", Layout::NoWorld},
    Cliff{"Towns", Layout::Towns},
};

struct Choices {
    std::vector<std::string> queries;
    std::vector<int> sizes{10'000, 100'000};
    bool alone = false;
    std::uint64_t seed = 1;
};

void addChoices(CLI::App& app, Choices& choices)
{
    for (const Query& query : allQueries)
        choices.queries.emplace_back(query.name);
    app.add_option("--queries", choices.queries, "Only these, with commas between")
        ->transform(CLI::IsMember(std::vector(choices.queries), CLI::ignore_case))
        ->delimiter(',');
    app.add_option("--sizes", choices.sizes, "These counts of objects, with commas between")
        ->check(CLI::Range(1000, 1'000'000))
        ->delimiter(',');
    app.add_flag("--alone", choices.alone, "Time only gridtune. Its answers are still checked");
    app.add_option("--seed", choices.seed, "Of the objects and the queries")->capture_default_str();
}

std::vector<Library> librariesFor(const Choices& choices)
{
    if (choices.alone)
        return {gridtuneLibrary()};
    return {gridtuneLibrary(), boostLibrary(), box2dLibrary(),    bulletLibrary(),
            chipmunkLibrary(), cgalLibrary(),  nanoflannLibrary()};
}

void timeQuery(const Query& query, int objects, Contest& contest, Tables& tables)
{
    fmt::print(stderr, "Timing {} at {}\n", query.name, withCommas(objects));
    tables.addRace(query, objects, contest.race(query));
    if (query.cliffs == Cliffs::Skipped)
        return;
    std::array<std::vector<Timing>, allCliffs.size()> races;
    for (std::size_t cliff = 0; cliff < races.size(); ++cliff)
        races[cliff] = contest.raceAgainstOrdinary(query, allCliffs[cliff].layout);
    tables.addCliffs(query, objects, races);
}

} // namespace

int main(int argc, char** argv)
try {
    CLI::App app(
        "Times gridtune's single queries beside Boost, Box2D, Bullet, Chipmunk, CGAL and nanoflann.");
    Choices choices;
    addChoices(app, choices);
    CLI11_PARSE(app, argc, argv);

    benchmark::keepFreedMemory();
    const std::vector<Library> libraries = librariesFor(choices);
    Tables tables(libraries, allCliffs);
    for (const int objects : choices.sizes) {
        Contest contest(libraries, objects, choices.seed);
        for (const Query& query : allQueries) {
            if (std::ranges::count(choices.queries, query.name) > 0)
                timeQuery(query, objects, contest, tables);
        }
    }
    tables.print();
    return tables.holds() ? 0 : 1;
} catch (const std::exception& problem) {
    std::fprintf(stderr, "%s\n", problem.what());
    return 2;
}
