#include "core/tuning/timing.hpp"

#include "core/targets/pipeline.hpp"
#include "core/tuning/race.hpp"

#include <cmath>
#include <numeric>
#include <set>

namespace gridtune {
namespace {

/// The frames that are timed hold about this many objects in all.
constexpr double objectsTimed = 160'000;
constexpr std::size_t firstRunners = 6;

double objectsInFrame(const Sweep& sweep, const Row& row)
{
    return (row.total.objects + row.total.askers) / static_cast<double>(sweep.sample.frames.size());
}

/// Each runner has a grid of its own, at about 100 bytes an object, so a large scene has room for fewer.
std::size_t mostRunners(double objects)
{
    return static_cast<std::size_t>(std::clamp<double>(1'000'000 / objects, firstRunners, 24));
}

/// Places in the sample, spread evenly over the scene's cost and not over its length, so that a short
/// heavy stretch is not passed over. Each starts a short burst, which saves bringing the trees there.
std::set<std::size_t> placesForMean(const FrameSample& sample, const Row& row, std::size_t wanted)
{
    std::vector<double> soFar(sample.shares.size());
    std::ranges::transform(sample.shares, row.estimates, soFar.begin(), std::multiplies());
    std::partial_sum(soFar.begin(), soFar.end(), soFar.begin());
    const std::size_t length = std::clamp<std::size_t>(wanted / 4, 1, 4);
    const std::size_t bursts = wanted / length;
    std::set<std::size_t> places;
    for (std::size_t burst = 0; burst < bursts; ++burst) {
        const double share = (static_cast<double>(burst) + 0.5) / static_cast<double>(bursts);
        const std::size_t first = std::ranges::lower_bound(soFar, share * soFar.back()) - soFar.begin();
        for (std::size_t place = first; place < std::min(first + length, soFar.size()); ++place)
            places.insert(place);
    }
    return places;
}

/// Those whose estimates are nearest to the percentile's.
std::set<std::size_t> placesForPercentile(const FrameSample& sample, const Row& row, std::size_t wanted)
{
    std::vector<std::size_t> places;
    for (std::size_t place = 0; place < sample.shares.size(); ++place) {
        if (sample.shares[place] > 0)
            places.push_back(place);
    }
    std::ranges::stable_sort(
        places, {}, [&](std::size_t place) { return std::abs(row.estimates[place] - row.estimate); });
    places.resize(std::min(wanted, places.size() / 10 + 1));
    return {places.begin(), places.end()};
}

Result<Race> raceBehind(const Row& pacemaker, const Playback& playback, const Sweep& sweep,
                        const Monitor& monitor)
{
    const auto wanted =
        static_cast<std::size_t>(std::clamp<double>(objectsTimed / objectsInFrame(sweep, pacemaker), 2, 240));
    const auto placesFor = sweep.options.objective == Objective::Mean ? placesForMean : placesForPercentile;
    std::vector<Race::Step> course;
    int next = 0;
    for (const std::size_t place : placesFor(sweep.sample, pacemaker, wanted)) {
        const int timedFrame = sweep.sample.frames[place];
        for (int index = std::max(next, timedFrame - 1); index <= timedFrame; ++index) {
            const auto frame = playback.frame(index, monitor.stop);
            if (!frame)
                return fail(frame.error());
            course.push_back({GridFrame(*frame, boxesOf(*frame)),
                              index == timedFrame ? std::optional(place) : std::nullopt});
        }
        next = timedFrame + 1;
    }
    Race race(std::move(course), sweep);
    race.enter(pacemaker);
    return race;
}

} // namespace

Result<> timeFrontRunners(const Playback& playback, Sweep& sweep, Setting current, const Monitor& monitor)
{
    std::vector<Row> ranked;
    std::ranges::copy_if(sweep.rows, std::back_inserter(ranked), &Row::works);
    std::ranges::stable_sort(ranked, {}, &Row::estimate);
    auto race = raceBehind(ranked.front(), playback, sweep, monitor);
    if (!race)
        return fail(race.error());

    const auto admit = [&](std::size_t most, double estimate) {
        for (const Row& row : ranked) {
            if (race->size() < most && row.estimate <= estimate)
                race->enter(row);
        }
    };
    admit(firstRunners, 2 * ranked.front().estimate);
    race->enter(*sweep.find(current));
    while (!race->isOver()) {
        if (auto passed = race->pass(monitor); !passed)
            return passed;
        admit(mostRunners(objectsInFrame(sweep, ranked.front())),
              Race::outOfReach * race->leadingCost() / race->scale());
    }

    const double scale = race->scale();
    for (Row& row : sweep.rows) {
        const std::optional<double> cost = race->costOf(row);
        row.measured = cost.has_value();
        // An estimate must not pass for better than what was timed.
        row.cost = cost.value_or(std::max(row.estimate * scale, race->leadingCost()));
    }
    return {};
}

Result<> timeLatecomer(const Playback& playback, Sweep& sweep, Setting setting, const Monitor& monitor)
{
    Row& row = *std::ranges::find(sweep.rows, setting, &Row::setting);
    const Row& pacemaker = *std::ranges::min_element(sweep.rows, {}, [&](const Row& other) {
        return std::tuple(!other.measured, other.total != row.total, other.cost);
    });
    row.cost = pacemaker.cost;
    row.measured = true;
    if (pacemaker.total == row.total)
        return {};

    auto race = raceBehind(pacemaker, playback, sweep, monitor);
    if (!race)
        return fail(race.error());
    race->enter(row);
    while (!race->isOver()) {
        if (auto passed = race->pass(monitor); !passed)
            return passed;
    }
    // The machine may be busier or quieter than it was, so only the ratio carries over.
    row.cost *= race->costOf(row).value() / race->costOf(pacemaker).value();
    return {};
}

} // namespace gridtune
