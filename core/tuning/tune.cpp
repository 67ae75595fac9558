#include "core/tuning/tune.hpp"

#include "core/tuning/counting.hpp"
#include "core/tuning/sampling.hpp"
#include "core/tuning/timing.hpp"
#include "core/tuning/wording.hpp"

namespace gridtune {
namespace {

Result<> addRows(const Playback& playback, Sweep& sweep, std::span<const Setting> settings,
                 const Monitor& monitor)
{
    auto counted = countSettings(playback, {sweep.sample, settings, sweep.options.objective}, monitor);
    if (!counted)
        return fail(counted.error());
    if (!counted->anyStored)
        return fail("there are no objects to store in a tree, so there is nothing to tune");
    sweep.scanEstimate = counted->scanEstimate;
    std::ranges::move(counted->rows, std::back_inserter(sweep.rows));
    return {};
}

Result<> checkSomeRowWorks(const Sweep& sweep)
{
    if (std::ranges::any_of(sweep.rows, &Row::works))
        return {};
    const Row& row = sweep.rows.front();
    return fail("no setting can be run; at " + settingText(row.setting) + ": " + row.problem);
}

/// The user's own setting goes first. If that fails, the command is at fault, and not the setting.
Result<> runBenchmark(Sweep& sweep, Setting current, const Benchmark& benchmark, const Monitor& monitor)
{
    std::vector<Row*> rows;
    for (Row& row : sweep.rows) {
        if (row.works())
            rows.insert(row.setting == current ? rows.begin() : rows.end(), &row);
    }
    for (std::size_t done = 0; done < rows.size() && monitor.check(); ++done) {
        monitor.report({SweepPhase::Running, static_cast<double>(done) / static_cast<double>(rows.size())});
        Row& row = *rows[done];
        const auto cost = benchmark(row.setting);
        if (!cost && done == 0 && !cost.error().timedOut)
            return fail("at " + settingText(row.setting) + ": " + cost.error().cause, "--run");
        row.cost = cost.value_or(0);
        row.measured = cost.has_value();
        row.problem = cost ? "" : cost.error().cause;
    }
    return monitor.check().and_then([&] { return checkSomeRowWorks(sweep); });
}

/// Counts the losses of the chosen rows over every frame.
Result<> checkAllFrames(const Playback& playback, Sweep& sweep,
                        const std::function<bool(const Row&)>& isChosen, const Monitor& monitor)
{
    std::vector<Row*> rows;
    std::vector<Setting> settings;
    for (Row& row : sweep.rows) {
        if (row.works() && !row.fullLoss && isChosen(row)) {
            rows.push_back(&row);
            settings.push_back(row.setting);
        }
    }
    if (rows.empty())
        return {};
    const FrameSample all{allFrames(sweep.frameCount)};
    return countSettings(playback, {.sample = all, .settings = settings, .phase = SweepPhase::Checking},
                         monitor)
        .map([&](const Counted& counted) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                rows[i]->fullLoss = counted.rows[i].loss;
                rows[i]->problem = counted.rows[i].problem;
            }
        });
}

/// A sample can miss the frames in which a setting loses collisions, so no advice rests on one. The
/// near-ties are checked first, which is nearly always enough.
Result<Advice> adviseOnAllFrames(const Playback& playback, Sweep& sweep, Setting current,
                                 const Monitor& monitor)
{
    auto advice = advise(sweep, current);
    if (!sweep.target->canLose() || std::ssize(sweep.sample.frames) == sweep.frameCount)
        return advice;
    const auto isChecked = [](const Row& row) { return row.fullLoss || !row.works(); };
    for (bool first = true; advice; first = false) {
        if (isChecked(advice->recommended) && isChecked(advice->current))
            break;
        const auto isChosen = [&](const Row& row) {
            return row.setting == current || std::ranges::count(advice->plateau, row.setting) > 0 ||
                   (!first && isAllowed(sweep, row));
        };
        advice = checkAllFrames(playback, sweep, isChosen, monitor)
                     .and_then([&] { return checkSomeRowWorks(sweep); })
                     .and_then([&] { return advise(sweep, current); });
    }
    return advice;
}

/// Estimates are given as multiples of the best that may be advised.
Result<Tuning> conclude(const Playback& playback, Sweep sweep, const Monitor& monitor)
{
    const Setting current = settingOf(playback.scene().grid);
    const auto scaleEstimates = [&](double unit) {
        for (Row& row : sweep.rows)
            row.cost = sweep.unit == Unit::Relative ? row.estimate / unit : row.cost;
    };
    scaleEstimates(1);
    return adviseOnAllFrames(playback, sweep, current, monitor)
        .and_then([&](const Advice& advice) {
            scaleEstimates(advice.bestCost);
            return advise(sweep, current);
        })
        .map([&](Advice advice) { return Tuning{std::move(sweep), std::move(advice)}; });
}

} // namespace

Result<Tuning> tune(const SceneSnapshot& scene, const TuneOptions& options, const Monitor& monitor,
                    const Benchmark& benchmark)
{
    const Playback playback(scene);
    const Setting current = settingOf(scene->grid);
    Sweep sweep{.target = &kindOf(scene->grid),
                .options = options,
                .world = scene->world,
                .layers = scene->layers,
                .frameCount = playback.frameCount()};
    if (benchmark)
        sweep.unit = Unit::Reported;
    else if (!sweep.target->isModel)
        sweep.unit = Unit::Milliseconds;
    std::vector<Setting> settings = options.settings();
    for (const Setting setting : {current, options.extra.value_or(current)}) {
        if (std::ranges::count(settings, setting) == 0)
            settings.push_back(setting);
    }

    return sampleOf(playback, monitor)
        .map([&](FrameSample sample) { sweep.sample = std::move(sample); })
        .and_then([&] { return addRows(playback, sweep, settings, monitor); })
        .and_then([&] { return checkSomeRowWorks(sweep); })
        .and_then([&] {
            if (sweep.unit == Unit::Milliseconds)
                return timeFrontRunners(playback, sweep, current, monitor);
            return benchmark ? runBenchmark(sweep, current, benchmark, monitor) : Result<>();
        })
        .and_then([&] { return conclude(playback, std::move(sweep), monitor); });
}

Result<Tuning> retune(const SceneSnapshot& scene, Sweep sweep, const Monitor& monitor)
{
    const Playback playback(scene);
    const Setting current = settingOf(scene->grid);
    Result<> added = sweep.find(current) ? Result<>() : addRows(playback, sweep, {&current, 1}, monitor);
    if (const Row* row = sweep.find(current); added && row->works() && !sweep.isSettled(*row))
        added = timeLatecomer(playback, sweep, current, monitor);
    return added.and_then([&] { return conclude(playback, std::move(sweep), monitor); });
}

} // namespace gridtune
