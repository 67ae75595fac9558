// Races the grid against other broadphases, and fails if it misses a bound or if any pairs differ.

#include "tests/benchmarks/peers/contests.hpp"
#include "tests/benchmarks/peers/heap.hpp"
#include "tests/benchmarks/peers/report.hpp"
#include "tests/benchmarks/peers/variants.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <set>

using namespace gridtune;
using namespace gridtune::benchmark;

namespace {

constexpr std::string_view standardGroup = "standard";
constexpr std::string_view sceneGroup = "scenes";
constexpr std::string_view variantGroup = "variants";

struct Options {
    std::vector<std::string> workloads;
    std::vector<int> sizes;
    bool alone = false;
    std::uint64_t seed = 1;

    bool selects(std::string_view name, std::string_view group) const
    {
        return workloads.empty() || std::ranges::any_of(workloads, [&](std::string_view word) {
                   return word == name || word == group;
               });
    }

    /// By default, only the five main workloads go up to a million.
    std::vector<int> sizesFor(bool isMain) const
    {
        if (!sizes.empty())
            return sizes;
        return isMain ? std::vector{1000, 10'000, 100'000, 1'000'000} : std::vector{10'000, 100'000};
    }
};

std::set<std::string> selectableNames()
{
    std::set<std::string> names;
    for (const std::string_view group : {standardGroup, sceneGroup, variantGroup})
        names.emplace(group);
    for (const Contest& contest : standardContests())
        names.emplace(contest.name);
    for (const GameScene& scene : gameScenes())
        names.emplace(scene.name);
    for (const Variant& variant : variants())
        names.emplace(variant.name);
    return names;
}

void addOptions(CLI::App& app, Options& options)
{
    app.add_option("--workloads", options.workloads,
                   "Only these, with commas between. The groups are standard, scenes and variants")
        ->delimiter(',')
        ->transform(CLI::IsMember(selectableNames(), CLI::ignore_case));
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
    for (const int objects : options.sizesFor(isFlat)) {
        announce(contest.name, objects);
        const Population population{contest.workload, objects, options.seed, contest.dimensions};
        report.addRace(
            {std::string(contest.name), objects, raceOnWorkload(population, options.alone), isFlat},
            contest.required.at(objects));
    }
}

void run(const GameScene& scene, const Options& options, Report& report)
{
    for (const int objects : options.sizesFor(false)) {
        announce(scene.name, objects);
        const Population population{.objects = objects, .seed = options.seed, .staging = scene.staging};
        report.addScene({std::string(scene.name), objects, raceOnScene(population, options.alone)},
                        Floors{scene.required, scene.required}.at(objects));
    }
}

void run(const Variant& variant, const Options& options, Report& report)
{
    const std::string name = fmt::format("{}, {}", variant.name, variant.workload);
    for (const int objects : variant.objects ? std::vector{*variant.objects} : options.sizesFor(false)) {
        announce(name, objects);
        report.addVariant({name, objects,
                           variant.race(populationNamed(variant.workload, objects, options.seed)),
                           variant.boundsMemory},
                          variant.baseline, variant.allowed);
    }
}

template <class Row>
void runGroup(std::span<const Row> rows, std::string_view group, const Options& options, Report& report)
{
    for (const Row& row : rows) {
        if (options.selects(row.name, group))
            run(row, options, report);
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
    runGroup(standardContests(), standardGroup, options, report);
    runGroup(gameScenes(), sceneGroup, options, report);
    runGroup(variants(), variantGroup, options, report);
    report.print();
    return report.holds() ? 0 : 1;
} catch (const std::exception& problem) {
    std::fprintf(stderr, "%s\n", problem.what());
    return 2;
}
