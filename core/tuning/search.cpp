#include "core/tuning/search.hpp"

#include "core/tuning/interleaved_timer.hpp"
#include "core/tuning/standings.hpp"
#include "core/tuning/wording.hpp"

namespace gridtune {
namespace {

/// A setting that costs over this many times the best has no chance, even if the best fails with more
/// objects.
constexpr double outOfReach = 2;

/// Empty if the source cannot tell. A doubled scene may pass a limit that the scene itself does not.
Result<std::vector<double>> busierCosts(CostSource& source, std::span<const Setting> settings,
                                        const Monitor& monitor)
{
    auto costs = source.measureRepeatedly(
        settings, Load::Doubled, std::min(finalPassesOf(source), source.mostDoubledPasses()), monitor);
    return monitor.check().map([&] { return std::move(costs).value_or(std::vector<double>()); });
}

class Search {
public:
    Search(CostSource& source, Sweep& sweep, const Setting& current, const Monitor& monitor)
        : m_source(source), m_sweep(sweep), m_current(*sweep.find(current)), m_monitor(monitor)
    {
    }

    /// The user's own setting goes first, and then the one to compare it with.
    Result<> surveyAll()
    {
        std::vector<SweepRow*> rows;
        for (SweepRow& row : m_sweep.rows) {
            if (row.works())
                rows.push_back(&row);
        }
        const auto rest = std::ranges::stable_partition(rows, [&](const SweepRow* row) {
            return row == &m_current || row->setting == m_sweep.options.extra;
        });
        const std::size_t required = m_sweep.options.listed.empty() ? rows.size() - rest.size() : rows.size();
        std::ranges::stable_partition(rows, [&](const SweepRow* row) { return row == &m_current; });
        return m_source.survey(rows, {required}, m_monitor);
    }

    Result<> finish()
    {
        Result<> outcome;
        std::vector<std::size_t> eligibleBefore;
        for (bool isFirst = true; outcome; isFirst = false) {
            if (isFirst || m_sweep.eligibleRows(m_current.setting) != eligibleBefore)
                outcome = reviveUntilSomeIsAllowed().and_then([&] { return chooseFinalists(); });
            eligibleBefore = m_sweep.eligibleRows(m_current.setting);
            const std::vector<SweepRow*> unchecked =
                outcome ? rowsToCheck(isFirst) : std::vector<SweepRow*>();
            if (unchecked.empty())
                break;
            outcome = m_source.checkMisses(unchecked, m_monitor);
        }
        return outcome;
    }

private:
    /// The settings that made others look hopeless may turn out to miss collisions in other frames.
    Result<> reviveUntilSomeIsAllowed()
    {
        while (std::ranges::none_of(m_sweep.range(),
                                    [&](const SweepRow& row) { return m_sweep.isAllowed(row); })) {
            std::vector<SweepRow*> abandoned;
            for (SweepRow& row : m_sweep.rows) {
                if (row.isAbandoned)
                    abandoned.push_back(&(row = {row.setting}));
            }
            if (abandoned.empty())
                break;
            if (auto surveyed = m_source.survey(abandoned, {}, m_monitor); !surveyed)
                return surveyed;
        }
        if (std::ranges::any_of(m_sweep.rows, &SweepRow::works))
            return {};
        const std::string setting = settingText(m_sweep.parameters, m_current.setting);
        return fail(setting.empty() ? m_current.problem
                                    : "no setting can be run; at " + setting + ": " + m_current.problem);
    }

    /// The cheapest eligible rows that are within reach. Rows that share a timing take one place.
    std::vector<SweepRow*> frontRunners(std::size_t places) const
    {
        std::vector<SweepRow*> rows;
        for (const std::size_t index : m_sweep.eligibleRows(m_current.setting)) {
            SweepRow& row = m_sweep.rows[index];
            if (!rows.empty() && !isWithin(row.cost, outOfReach, rows.front()->cost))
                break;
            const bool isTwin = !rows.empty() && m_source.sharesTimings() && row.cost == rows.back()->cost;
            if (isTwin || places > 0 || &row == &m_current)
                rows.push_back(&row);
            places -= !isTwin && places > 0 ? 1 : 0;
        }
        return rows;
    }

    /// Gives the front runners that are left after the last round. If they have all failed, the next ones
    /// step up.
    Result<std::vector<SweepRow*>> runRounds()
    {
        constexpr std::size_t estimatedPlaces = 24;
        std::vector<SweepRow*> rows = frontRunners(estimatedPlaces);
        for (const TimingRound& round : m_source.rounds()) {
            rows = frontRunners(round.places);
            if (rows.empty())
                break;
            // The current setting ran first, and a cold start would make any other look like a gain.
            if (m_current.works() && std::ranges::count(rows, &m_current) == 0)
                rows.push_back(&m_current);
            if (const auto timedAgain = timeAgain(rows, round.passes); !timedAgain)
                return fail(timedAgain.error());
        }
        const std::vector<SweepRow*> leader = frontRunners(1);
        const bool anyFailed = !std::ranges::all_of(rows, &SweepRow::works);
        if (anyFailed && !leader.empty() && std::ranges::count(rows, leader.front()) == 0)
            return runRounds();
        return workingRows(rows);
    }

    Result<> chooseFinalists()
    {
        auto finalists = runRounds();
        if (!finalists)
            return fail(finalists.error());
        for (SweepRow& row : m_sweep.rows) {
            row.isFinalist = std::ranges::count(*finalists, &row) > 0;
            row.busierRatio.reset();
        }
        const std::vector<SweepRow*> inReach = frontRunners(m_sweep.rows.size());
        std::erase_if(*finalists, [&](SweepRow* row) { return std::ranges::count(inReach, row) == 0; });
        return tryBusier(*finalists);
    }

    Result<> timeAgain(std::span<SweepRow* const> rows, int passes)
    {
        return m_source.measureRepeatedly(settingsOf(rows), Load::Actual, passes, m_monitor)
            .map([&](const std::vector<double>& costs) {
                rescaleOthers(rows, costs);
                for (std::size_t index = 0; index < rows.size(); ++index) {
                    if (std::isfinite(costs[index]))
                        rows[index]->cost = costs[index];
                    else
                        rows[index]->problem = m_source.problemOf(rows[index]->setting);
                }
            });
    }

    /// The machine's speed, or the frames, may have changed since the other rows were timed. What a program
    /// has reported stays as it is, and so does a ratio to a scene's best.
    void rescaleOthers(std::span<SweepRow* const> timedRows, std::span<const double> costs)
    {
        if (m_source.unit() == Unit::Reported || m_sweep.isJoint())
            return;
        std::vector<double> ratios;
        ratios.reserve(timedRows.size());
        for (std::size_t index = 0; index < timedRows.size(); ++index)
            ratios.push_back(costs[index] / timedRows[index]->cost);
        const double scale = medianOf(std::move(ratios));
        const double best = std::ranges::min(costs);
        for (SweepRow& row : m_sweep.rows)
            row.cost = std::isfinite(scale) ? std::max(row.cost * scale, best) : row.cost;
    }

    Result<> tryBusier(std::span<SweepRow* const> rows)
    {
        if (rows.size() < 2)
            return {};
        return busierCosts(m_source, settingsOf(rows), m_monitor).map([&](const std::vector<double>& costs) {
            const double best = costs.empty() ? HUGE_VAL : std::ranges::min(costs);
            for (std::size_t index = 0; index < costs.size() && std::isfinite(best); ++index)
                rows[index]->busierRatio = costs[index] / best;
        });
    }

    /// A sample can miss the frames in which a setting misses collisions, so no recommendation rests on one.
    /// The current and the best rows are checked first, which is nearly always enough. If that is quick, the
    /// best is checked even if the current one is kept, since it is recommended as soon as the user tries a
    /// worse one.
    std::vector<SweepRow*> rowsToCheck(bool isFirst) const
    {
        const auto standings = Standings::of(m_sweep, m_current.setting);
        if (!m_source.mayMissElsewhere() || !standings)
            return {};
        const auto isUnchecked = [](const SweepRow* row) { return row->works() && !row->missesInAllFrames; };
        const std::array<const SweepRow*, 3> needed{&m_current, &standings->recommended(),
                                                    m_source.checksSlowly() ? &m_current
                                                                            : &standings->safest()};
        if (std::ranges::none_of(needed, isUnchecked))
            return {};
        std::vector<SweepRow*> rows;
        for (SweepRow& row : m_sweep.rows) {
            const bool mayBeNext = m_sweep.isAllowed(row) && (row.isFinalist || !m_source.checksSlowly());
            if (isUnchecked(&row) && (std::ranges::count(needed, &row) > 0 || (!isFirst && mayBeNext)))
                rows.push_back(&row);
        }
        return rows;
    }

    CostSource& m_source;
    Sweep& m_sweep;
    SweepRow& m_current;
    const Monitor& m_monitor;
};

/// The machine may be busier or quieter than it was, so only the ratio of the two carries over.
Result<> compareWith(const SweepRow& baseline, SweepRow& row, CostSource& source, const Monitor& monitor)
{
    const bool isFarBehind = row.measured && row.cost > hopelessRatio * baseline.cost;
    const auto cost =
        costBeside(baseline, row.setting, source, isFarBehind ? 1 : finalPassesOf(source), monitor);
    if (!cost)
        return fail(cost.error());
    row.cost = *cost;
    row.isFinalist = std::isfinite(row.cost);
    if (!row.isFinalist)
        row.problem = source.problemOf(row.setting);
    if (!row.works() || !baseline.busierRatio || row.cost > outOfReach * baseline.cost)
        return {};
    const std::array settings{baseline.setting, row.setting};
    return busierCosts(source, settings, monitor).map([&](const std::vector<double>& busier) {
        if (!busier.empty() && std::isfinite(busier[0]))
            row.busierRatio = *baseline.busierRatio * (busier[1] / busier[0]);
    });
}

} // namespace

Result<> search(CostSource& source, Sweep& sweep, const Setting& current, const Monitor& monitor)
{
    return startSearch(source, sweep, current, monitor).and_then([&] {
        return finishSearch(source, sweep, current, monitor);
    });
}

Result<> startSearch(CostSource& source, Sweep& sweep, const Setting& current, const Monitor& monitor)
{
    sweep.unit = source.unit();
    return Search(source, sweep, current, monitor).surveyAll();
}

Result<> finishSearch(CostSource& source, Sweep& sweep, const Setting& current, const Monitor& monitor)
{
    return Search(source, sweep, current, monitor).finish().map([&] {
        sweep.framesUsed = source.framesUsed();
    });
}

Result<> addToSearch(CostSource& source, Sweep& sweep, const Setting& added, const Setting& baseline,
                     const Monitor& monitor)
{
    const bool isNew = !sweep.find(added);
    if (isNew)
        sweep.rows.push_back({added});
    SweepRow& row = *sweep.find(added);
    const std::array rows{&row};
    Result<> outcome;
    if (isNew || row.isAbandoned) {
        row = {added};
        outcome = source.survey(rows, {.required = 1}, monitor);
    }
    if (outcome && row.works() && !row.isFinalist)
        outcome = compareWith(*sweep.find(baseline), row, source, monitor);
    if (outcome && row.works() && source.mayMissElsewhere() && !row.missesInAllFrames)
        outcome = source.checkMisses(rows, monitor);
    while (outcome && source.mayMissElsewhere()) {
        const auto standings = Standings::of(sweep, added);
        if (!standings || standings->recommended().missesInAllFrames)
            break;
        outcome = source.checkMisses(std::array{sweep.find(standings->recommended().setting)}, monitor);
    }
    return outcome;
}

} // namespace gridtune
