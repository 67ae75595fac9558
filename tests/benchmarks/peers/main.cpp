// Races the grid against other broadphases, and fails if it misses a bound or if any pairs differ.

#include "tests/benchmarks/peers/events.hpp"
#include "tests/benchmarks/peers/heap.hpp"
#include "tests/benchmarks/peers/report.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

using namespace gridtune;
using namespace gridtune::benchmark;

namespace {

/// A race against the peers.
struct Contest {
    std::string_view name;
    Workload workload;
    std::map<int, double> required; ///< By size: how many times faster than the fastest peer.
    int dimensions = 2;
};

/// A race of gridtune against itself on the uniform workload.
struct Variant {
    std::string_view name;
    std::vector<Score> (*race)(const Population&);
    double allowed;
    bool boundsMemory;
};

auto contests()
{
    return std::array{
        Contest{"uniform", Workload::Uniform, {{10'000, 6}, {100'000, 12}}},
        Contest{"clustered", Workload::Clustered, {{10'000, 6}, {100'000, 14}}},
        Contest{"bullets", Workload::Bullets, {{10'000, 5}, {100'000, 4}}},
        Contest{"mixed", Workload::Mixed, {{10'000, 3.3}, {100'000, 8}}},
        Contest{"static", Workload::Static, {{10'000, 1.9}, {100'000, 3.5}}},
        Contest{"3D", Workload::Uniform, {{100'000, 4}}, 3},
    };
}

constexpr std::array variants{
    Variant{"Fixed", raceFixedAgainstFloat, 2.5, false},
    Variant{"churn", raceChurnAgainstCalm, 1.5, true},
};

struct Options {
    std::vector<std::string> workloads;
    std::vector<int> sizes;
    bool alone = false;
    std::uint64_t seed = 1;

    /// None if the workload is left out. By default, only the five main ones go up to a million.
    std::vector<int> sizesFor(std::string_view workload, bool isMain) const
    {
        if (!workloads.empty() && std::ranges::find(workloads, workload) == workloads.end())
            return {};
        if (!sizes.empty())
            return sizes;
        return isMain ? std::vector{1000, 10'000, 100'000, 1'000'000} : std::vector{10'000, 100'000};
    }
};

void addOptions(CLI::App& app, Options& options)
{
    std::vector<std::string> names;
    std::ranges::transform(contests(), std::back_inserter(names),
                           [](const Contest& row) { return std::string(row.name); });
    std::ranges::transform(variants, std::back_inserter(names),
                           [](const Variant& row) { return std::string(row.name); });
    app.add_option("--workloads", options.workloads, "Only these, with commas between")
        ->delimiter(',')
        ->transform(CLI::IsMember(names, CLI::ignore_case));
    app.add_option("--sizes", options.sizes, "These counts of objects, with commas between")
        ->delimiter(',')
        ->check(CLI::Range(1000, 1'000'000));
    app.add_flag("--alone", options.alone, "Time only gridtune. Its pairs are still checked");
    app.add_option("--seed", options.seed, "Of the workloads")->capture_default_str();
}

void announce(std::string_view workload, int objects)
{
    fmt::print(stderr, "Timing {} at {}\n", workload, withCommas(objects));
}

void run(const Contest& contest, const Options& options, Report& report)
{
    const bool isFlat = contest.dimensions == 2;
    for (const int objects : options.sizesFor(contest.name, isFlat)) {
        announce(contest.name, objects);
        const Population population{contest.workload, objects, options.seed, contest.dimensions};
        const auto required = contest.required.find(objects);
        report.addRace({contest.name, objects, raceAgainstPeers(population, options.alone), isFlat},
                       required == contest.required.end() ? std::nullopt : std::optional(required->second));
    }
}

void run(const Variant& variant, const Options& options, Report& report)
{
    for (const int objects : options.sizesFor(variant.name, false)) {
        announce(variant.name, objects);
        const Population population{Workload::Uniform, objects, options.seed};
        report.addVariant({variant.name, objects, variant.race(population), variant.boundsMemory},
                          variant.allowed);
    }
}

} // namespace

int main(int argc, char** argv)
try {
    CLI::App app("Races gridtune against Box2D, Bullet, Chipmunk, Boost and CGAL.");
    Options options;
    addOptions(app, options);
    CLI11_PARSE(app, argc, argv);

    keepFreedMemory();
    Report report;
    for (const Contest& contest : contests())
        run(contest, options, report);
    for (const Variant& variant : variants)
        run(variant, options, report);
    report.print();
    return report.holds() ? 0 : 1;
} catch (const std::exception& problem) {
    std::fprintf(stderr, "%s\n", problem.what());
    return 2;
}
