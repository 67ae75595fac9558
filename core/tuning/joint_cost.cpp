#include "core/tuning/joint_cost.hpp"

#include "core/tuning/joint_rows.hpp"

#include <cmath>

namespace gridtune {
namespace {

/// Whether a row that some scene has abandoned is worth another survey there, going by the other scenes.
bool deservesSurvey(const SweepRow& joint, double leniency)
{
    return joint.isAbandoned && std::ranges::none_of(joint.sceneRatios, [&](double ratio) {
               return std::isfinite(ratio) && ratio > hopelessRatio * leniency;
           });
}

/// Gives a row a cost from a later timing, on the scale of the scene's best. No allowed row beats that best,
/// which has been timed as well as any: a lower time is noise.
void setLaterCost(SweepRow& row, double cost, const Sweep& part)
{
    row.cost = part.isAllowed(row) ? std::max(cost, part.ownBest.cost) : cost;
}

} // namespace

/// Those of the scene that can afford the least.
std::vector<TimingRound> JointCost::rounds() const
{
    const auto places = [](const auto& source) {
        const std::vector<TimingRound> rounds = source->rounds();
        return rounds.empty() ? 0 : rounds.front().places;
    };
    return (*std::ranges::min_element(m_sources, {}, places))->rounds();
}

int JointCost::mostDoubledPasses() const
{
    return (*std::ranges::min_element(m_sources, {}, &CostSource::mostDoubledPasses))->mostDoubledPasses();
}

int JointCost::framesUsed() const
{
    int frames = 0;
    for (const Sweep& part : m_sweep.scenes)
        frames += part.framesUsed;
    return frames;
}

Result<> JointCost::survey(std::span<SweepRow* const> rows, SurveyLimits /*limits*/, const Monitor& monitor)
{
    // A scene keeps every allowed setting that is within this of its best.
    constexpr double surelyKept = 1.25;
    constexpr double blindStep = 4;
    for (SweepRow* row : rows)
        refresh(*row);
    while (std::ranges::any_of(rows, &SweepRow::isAbandoned)) {
        const double best = bestCost();
        if (best <= surelyKept * m_leniency)
            break;
        m_leniency = std::isfinite(best) ? best : blindStep * m_leniency;
        if (auto surveyed = surveyAbandoned(rows, m_leniency, monitor); !surveyed)
            return surveyed;
    }
    return {};
}

Result<std::vector<double>> JointCost::measure(std::span<const Setting> settings, Load load,
                                               const Monitor& monitor)
{
    return measureRepeatedly(settings, load, 1, monitor);
}

Result<std::vector<double>> JointCost::measureRepeatedly(std::span<const Setting> settings, Load load,
                                                         int passes, const Monitor& monitor)
{
    if (load == Load::Doubled)
        return busierRatios(settings, passes, monitor);
    for (std::size_t scene = 0; scene < m_sources.size(); ++scene) {
        if (const auto timed = timeAgain(scene, settings, passes, monitor); !timed)
            return fail(inScene(m_sweep.scenes[scene], timed.error()));
    }
    std::vector<double> costs;
    for (const Setting& setting : settings)
        costs.push_back(std::ranges::max(joinedRow(setting).sceneRatios));
    return costs;
}

Result<> JointCost::checkMisses(std::span<SweepRow* const> rows, const Monitor& monitor)
{
    for (std::size_t scene = 0; scene < m_sources.size(); ++scene) {
        Sweep& part = m_sweep.scenes[scene];
        std::vector<SweepRow*> unchecked;
        for (const SweepRow* row : rows) {
            if (SweepRow* own = part.find(row->setting); !own->missesInAllFrames)
                unchecked.push_back(own);
        }
        if (unchecked.empty() || !m_sources[scene]->mayMissElsewhere())
            continue;
        if (const auto checked = m_sources[scene]->checkMisses(unchecked, monitor); !checked)
            return fail(inScene(part, checked.error()));
    }
    for (SweepRow* row : rows)
        refresh(*row);
    return {};
}

void JointCost::refresh(SweepRow& row) const
{
    SweepRow joined = joinedRow(row.setting);
    joined.isFinalist = row.isFinalist;
    joined.busierRatio = row.busierRatio;
    row = std::move(joined);
}

bool JointCost::anySource(bool (CostSource::*property)() const) const
{
    return std::ranges::any_of(m_sources, property);
}

/// Its misses are those of all frames once every scene that needs a check has had one.
SweepRow JointCost::joinedRow(const Setting& setting) const
{
    const std::vector<SweepRow> rows = sceneRowsOf(m_sweep, setting);
    SweepRow joint = jointRowOf(m_sweep, rows);
    bool isChecked = mayMissElsewhere();
    for (std::size_t scene = 0; scene < rows.size(); ++scene)
        isChecked = isChecked && (rows[scene].missesInAllFrames || !m_sources[scene]->mayMissElsewhere());
    if (isChecked)
        joint.missesInAllFrames = joint.sampledMisses;
    return joint;
}

/// Infinity if no setting is allowed in every scene so far.
double JointCost::bestCost() const
{
    double best = HUGE_VAL;
    for (const SweepRow& row : m_sweep.range()) {
        if (m_sweep.isAllowed(row))
            best = std::min(best, row.cost);
    }
    return best;
}

Result<> JointCost::surveyAbandoned(std::span<SweepRow* const> rows, double leniency, const Monitor& monitor)
{
    for (std::size_t scene = 0; scene < m_sources.size(); ++scene) {
        Sweep& part = m_sweep.scenes[scene];
        std::vector<SweepRow*> abandoned;
        for (const SweepRow* row : rows) {
            SweepRow* own = deservesSurvey(*row, leniency) ? part.find(row->setting) : nullptr;
            if (own && own->isAbandoned)
                abandoned.push_back(&(*own = {row->setting}));
        }
        if (abandoned.empty())
            continue;
        if (const auto surveyed = surveyAgain(scene, abandoned, leniency, monitor); !surveyed)
            return fail(inScene(part, surveyed.error()));
        for (SweepRow* row : rows)
            refresh(*row);
    }
    return monitor.check();
}

/// The scene's best goes first. It sets the bar for the others, and tells how a survey's costs compare with
/// those of the last round.
Result<> JointCost::surveyAgain(std::size_t scene, std::span<SweepRow* const> rows, double leniency,
                                const Monitor& monitor)
{
    const Sweep& part = m_sweep.scenes[scene];
    SweepRow baseline{part.ownBest.setting};
    std::vector<SweepRow*> all{&baseline};
    all.insert(all.end(), rows.begin(), rows.end());
    return m_sources[scene]->survey(all, {.required = 1, .leniency = leniency}, monitor).map([&] {
        const double scale = baseline.works() ? part.ownBest.cost / baseline.cost : 1;
        for (SweepRow* row : workingRows(rows))
            setLaterCost(*row, scale * row->cost, part);
    });
}

/// In turns with the scene's best, so that the machine's speed at the time does not matter.
Result<> JointCost::timeAgain(std::size_t scene, std::span<const Setting> settings, int passes,
                              const Monitor& monitor)
{
    Sweep& part = m_sweep.scenes[scene];
    CostSource& source = *m_sources[scene];
    std::vector<Setting> timed{part.ownBest.setting};
    std::ranges::remove_copy(settings, std::back_inserter(timed), part.ownBest.setting);
    return source.measureRepeatedly(timed, Load::Actual, passes, monitor).map([&](const auto& costs) {
        const double scale = std::isnormal(costs.front()) ? part.ownBest.cost / costs.front() : 1;
        for (std::size_t index = 0; index < timed.size(); ++index) {
            SweepRow& row = *part.find(timed[index]);
            row.isFinalist = std::isfinite(costs[index]);
            if (row.isFinalist)
                setLaterCost(row, scale * costs[index], part);
            else
                row.problem = source.problemOf(row.setting);
        }
    });
}

/// A scene that cannot be doubled has no say, and if none can, the list is empty.
Result<std::vector<double>> JointCost::busierRatios(std::span<const Setting> settings, int passes,
                                                    const Monitor& monitor)
{
    std::vector<double> worst;
    for (std::size_t scene = 0; scene < m_sources.size(); ++scene) {
        std::vector<Setting> measured(settings.begin(), settings.end());
        if (const Setting& best = m_sweep.scenes[scene].ownBest.setting;
            std::ranges::count(measured, best) == 0)
            measured.push_back(best);
        const auto costs = m_sources[scene]->measureRepeatedly(measured, Load::Doubled, passes, monitor);
        const double least = costs && !costs->empty() ? std::ranges::min(*costs) : HUGE_VAL;
        if (std::isinf(least))
            continue;
        worst.resize(settings.size());
        for (std::size_t index = 0; index < worst.size(); ++index)
            worst[index] = std::max(worst[index], (*costs)[index] / least);
    }
    return monitor.check().map([&] { return std::move(worst); });
}

} // namespace gridtune
