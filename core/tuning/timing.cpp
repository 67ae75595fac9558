#include "core/tuning/timing.hpp"

#include "core/targets/grid_driver.hpp"
#include "core/targets/pipeline.hpp"
#include "core/tuning/counting.hpp"
#include "core/tuning/sampling.hpp"

#include <cmath>

namespace gridtune {
namespace {

constexpr int passesWanted = 5;
/// After two passes, a runner this many times slower than the leader is not timed again. A row whose
/// estimate is as far behind is never timed.
constexpr double outOfReach = 1.3;
constexpr std::size_t firstRunners = 6;
constexpr std::size_t mostRunners = 24;
/// The frames that are timed hold about this many objects in all.
constexpr double objectsTimed = 160'000;
/// A pass that has taken this long ends early. Its setting is then either far behind, or slow enough
/// for noise not to matter.
constexpr double patienceMilliseconds = 1000;

/// The frames to time, ready for the grid.
struct Course {
    struct Step {
        GridFrame frame;
        bool isTimed; ///< Or else it only brings the tree to where the next starts.
    };

    std::vector<Step> steps;
    Objective objective;
};

std::vector<int> framesToTime(const Playback& playback, const Sweep& sweep, const Row& row)
{
    std::vector<int> typical = sweep.frames;
    std::erase_if(typical, [&](int frame) { return !hasTypicalCost(playback, frame); });
    const double objects = (row.total.objects + row.total.askers) / static_cast<double>(sweep.frames.size());
    const auto wanted = static_cast<int>(std::clamp<double>(objectsTimed / objects, 2, mostFramesUsed));
    const int length = std::min(wanted, 4);
    // A mean needs an even spread. A percentile needs the peak.
    std::optional<int> peak;
    if (sweep.options.objective == Objective::P95)
        peak = static_cast<int>(std::ranges::lower_bound(typical, sweep.heaviest.value()) - typical.begin());
    std::vector<int> frames = sampleInBursts(static_cast<int>(typical.size()), wanted / length, length, peak);
    for (int& frame : frames)
        frame = typical[frame];
    return frames;
}

Result<Course> courseOf(const Playback& playback, const Sweep& sweep, const Row& anyRow)
{
    Course course{{}, sweep.options.objective};
    int next = 0;
    for (const int timedFrame : framesToTime(playback, sweep, anyRow)) {
        for (int index = std::max(next, timedFrame - 1); index <= timedFrame; ++index) {
            const auto frame = playback.frame(index);
            if (!frame)
                return fail(frame.error());
            course.steps.push_back({GridFrame(*frame, boxesOf(*frame)), index == timedFrame});
        }
        next = timedFrame + 1;
    }
    return course;
}

/// One tree, which several rows may share, and its times.
class Runner {
public:
    explicit Runner(const Row& row) : m_row(row) {}

    const Row& row() const { return m_row; }
    bool standsFor(const Row& other) const { return other.works() && other.total == m_row.total; }
    int passes() const { return m_passes; }
    bool isSlow() const { return m_spent > patienceMilliseconds; }
    double cost() const { return m_cost; }

    /// Other programs only ever add time, so each frame keeps its best.
    Result<> pass(const Course& course, const Monitor& monitor)
    {
        GridDriver driver;
        double spent = 0;
        std::size_t timedFrames = 0;
        for (const auto& [frame, isTimed] : course.steps) {
            const auto time = monitor.check().and_then([&] { return driver.play(frame, m_row.setting); });
            if (!time)
                return fail(time.error());
            if (!isTimed)
                continue;
            if (timedFrames == m_least.size())
                m_least.push_back(*time);
            m_least[timedFrames] = std::min(m_least[timedFrames], *time);
            ++timedFrames;
            if (spent += *time; spent > patienceMilliseconds)
                break;
        }
        ++m_passes;
        m_spent += spent;
        m_cost = summaryOf(m_least, course.objective);
        return {};
    }

private:
    Row m_row;
    std::vector<double> m_least;
    int m_passes = 0;
    double m_spent = 0;
    double m_cost = 0;
};

/// Runners take turns, so that a busy spell of the machine falls on all alike.
class Race {
public:
    Race(Course course, const Monitor& monitor) : m_course(std::move(course)), m_monitor(monitor) {}

    std::size_t size() const { return m_runners.size(); }

    const Runner* runnerFor(const Row& row) const
    {
        const auto found =
            std::ranges::find_if(m_runners, [&](const Runner& one) { return one.standsFor(row); });
        return found == m_runners.end() ? nullptr : &*found;
    }

    void enter(const Row& row)
    {
        if (row.works() && !runnerFor(row))
            m_runners.emplace_back(row);
    }

    double leadingCost() const
    {
        double least = HUGE_VAL;
        for (const Runner& runner : m_runners)
            least = runner.passes() > 0 ? std::min(least, runner.cost()) : least;
        return least;
    }

    /// Milliseconds for each unit of estimate: the median over the runners.
    double scale() const
    {
        std::vector<double> ratios;
        ratios.reserve(m_runners.size());
        for (const Runner& runner : m_runners)
            ratios.push_back(runner.cost() / runner.row().estimate);
        std::ranges::sort(ratios);
        return ratios[ratios.size() / 2];
    }

    bool isOver() const
    {
        return std::ranges::none_of(m_runners, [&](const Runner& runner) {
            return isInReach(runner) && runner.passes() < passesWanted;
        });
    }

    Result<> round()
    {
        for (Runner& runner : m_runners) {
            m_monitor.report({Stage::Timing, std::min(1.0, m_rounds / (passesWanted + 1))});
            m_rounds += 1.0 / static_cast<double>(m_runners.size());
            if (const auto passed = isInReach(runner) ? runner.pass(m_course, m_monitor) : Result<>();
                !passed)
                return passed;
        }
        return {};
    }

private:
    bool isInReach(const Runner& runner) const
    {
        return runner.passes() < (runner.isSlow() ? 1 : 2) || runner.cost() <= outOfReach * leadingCost();
    }

    Course m_course;
    const Monitor& m_monitor;
    std::vector<Runner> m_runners;
    double m_rounds = 0;
};

} // namespace

Result<> timeFrontRunners(const Playback& playback, Sweep& sweep, Setting current, const Monitor& monitor)
{
    std::vector<Row> ranked;
    std::ranges::copy_if(sweep.rows, std::back_inserter(ranked), &Row::works);
    std::ranges::stable_sort(ranked, {}, &Row::estimate);
    auto course = courseOf(playback, sweep, ranked.front());
    if (!course)
        return fail(course.error());

    Race race(std::move(*course), monitor);
    const auto admit = [&](std::size_t most, double estimate) {
        for (const Row& row : ranked) {
            if (race.size() < most && row.estimate <= estimate)
                race.enter(row);
        }
    };
    admit(firstRunners, 2 * ranked.front().estimate);
    race.enter(*sweep.find(current));
    while (!race.isOver()) {
        if (auto run = race.round(); !run)
            return run;
        admit(mostRunners, outOfReach * race.leadingCost() / race.scale());
    }

    for (Row& row : sweep.rows) {
        const Runner* runner = race.runnerFor(row);
        row.measured = runner != nullptr;
        // An estimate must not pass for better than what was timed.
        row.cost = runner ? runner->cost() : std::max(row.estimate * race.scale(), race.leadingCost());
    }
    return {};
}

Result<> timeLatecomer(const Playback& playback, Sweep& sweep, Setting setting, const Monitor& monitor)
{
    Row& row = *std::ranges::find(sweep.rows, setting, &Row::setting);
    const Row& leader = *std::ranges::min_element(
        sweep.rows, {}, [](const Row& one) { return one.measured ? one.cost : HUGE_VAL; });
    const auto twin = std::ranges::find_if(
        sweep.rows, [&](const Row& other) { return other.measured && other.total == row.total; });
    if (twin != sweep.rows.end()) {
        row.cost = twin->cost;
        row.measured = true;
        return {};
    }

    auto course = courseOf(playback, sweep, row);
    if (!course)
        return fail(course.error());
    Race race(std::move(*course), monitor);
    race.enter(leader);
    race.enter(row);
    while (!race.isOver()) {
        if (auto run = race.round(); !run)
            return run;
    }
    // The machine may be busier or quieter than it was, so only the ratio carries over.
    row.cost = leader.cost * race.runnerFor(row)->cost() / race.runnerFor(leader)->cost();
    row.measured = true;
    return {};
}

} // namespace gridtune
