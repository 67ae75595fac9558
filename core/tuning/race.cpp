#include "core/tuning/race.hpp"

#include <cmath>

namespace gridtune {
namespace {

constexpr int passesWanted = 5;
/// The share of its work by which a row may differ from its runner.
constexpr double alike = 0.02;
/// A runner that is far behind leaves a pass once it has taken this long.
constexpr double patienceMilliseconds = 1000;
/// A coarse clock may give 0, which cannot be divided by.
constexpr double leastMilliseconds = 1e-6;

} // namespace

void Race::enter(const Row& row)
{
    if (row.works() && !costOf(row))
        m_runners.push_back({.row = row,
                             .driver = GridDriver::create(m_course.front().frame.type),
                             .ratios = std::vector<std::vector<double>>(m_course.size())});
}

Result<> Race::pass(const Monitor& monitor)
{
    std::vector<Runner*> runners;
    for (Runner& runner : m_runners) {
        if (!runners.empty() && !isInReach(runner))
            continue;
        runners.push_back(&runner);
        ++runner.passes;
        runner.spent = 0;
        if (m_course.front().sampled)
            runner.driver = GridDriver::create(m_course.front().frame.type);
    }
    m_pace.resize(m_course.size(), HUGE_VAL);
    for (std::size_t step = 0; step < m_course.size(); ++step) {
        if (auto ran = runStep(step, runners, monitor); !ran)
            return ran;
        const double patience = std::max(patienceMilliseconds, 3 * runners.front()->spent);
        if (m_course[step].sampled)
            std::erase_if(runners, [&](const Runner* runner) { return runner->spent > patience; });
    }
    for (Runner& runner : m_runners)
        runner.cost = costFromRatios(runner);
    return {};
}

Result<> Race::runStep(std::size_t step, std::span<Runner* const> runners, const Monitor& monitor)
{
    // Latecomers usually add a pass.
    const auto expected = static_cast<double>((passesWanted + 1) * m_course.size());
    monitor.report({SweepPhase::Timing, std::min(1.0, static_cast<double>(m_stepsRun++) / expected)});
    std::vector<double> times(runners.size());
    for (std::size_t turn = 0; turn < runners.size(); ++turn) {
        // Whoever goes first fetches the frame for the rest, so that place goes round.
        const std::size_t index = (turn + m_stepsRun) % runners.size();
        Runner& runner = *runners[index];
        if (auto played = play(runner, m_course[step].frame, monitor); !played)
            return played;
        times[index] = std::max(runner.driver->milliseconds(), leastMilliseconds);
        runner.spent += runner.driver->milliseconds();
    }
    for (std::size_t index = 0; index < runners.size() && m_course[step].sampled; ++index)
        runners[index]->ratios[step].push_back(times[index] / times.front());
    m_pace[step] = std::min(m_pace[step], times.front());
    return {};
}

Result<> Race::play(Runner& runner, const GridFrame& frame, const Monitor& monitor) const
{
    const double meanTests = runner.row.total.tests / static_cast<double>(m_shares.size());
    return monitor.check()
        .and_then([&] { return runner.driver->update(frame, runner.row.setting); })
        .and_then([&] { return findUnlessStopped(runner.driver, meanTests, monitor.stop); });
}

double Race::costFromRatios(const Runner& runner) const
{
    double time = 0;
    double estimate = 0;
    for (std::size_t step = 0; step < m_course.size(); ++step) {
        if (!runner.ratios[step].empty()) {
            const std::size_t place = *m_course[step].sampled;
            time += m_shares[place] * medianOf(runner.ratios[step]) * m_pace[step];
            estimate += m_shares[place] * runner.row.estimates[place];
        }
    }
    return runner.row.estimate * time / estimate;
}

/// One pass may be unlucky, unless it was long.
bool Race::isInReach(const Runner& runner) const
{
    return runner.passes < (runner.spent > patienceMilliseconds ? 1 : 2) ||
           runner.cost <= outOfReach * leadingCost();
}

bool Race::isOver() const
{
    return std::ranges::none_of(
        m_runners, [&](const Runner& runner) { return runner.passes < passesWanted && isInReach(runner); });
}

std::optional<double> Race::costOf(const Row& row) const
{
    const auto distanceTo = [&](const Runner& runner) {
        return m_weights.distance(runner.row.total, row.total);
    };
    const auto nearest = std::ranges::min_element(m_runners, {}, distanceTo);
    if (!row.works() || nearest == m_runners.end() ||
        distanceTo(*nearest) > alike * m_weights.estimate(row.total))
        return std::nullopt;
    return nearest->cost * (row.estimate / nearest->row.estimate);
}

double Race::leadingCost() const
{
    double least = HUGE_VAL;
    for (const Runner& runner : m_runners)
        least = runner.cost > 0 ? std::min(least, runner.cost) : least;
    return least;
}

double Race::scale() const
{
    std::vector<double> ratios;
    ratios.reserve(m_runners.size());
    for (const Runner& runner : m_runners)
        ratios.push_back(runner.cost / runner.row.estimate);
    return medianOf(ratios);
}

} // namespace gridtune
