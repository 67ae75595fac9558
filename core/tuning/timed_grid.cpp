#include "core/targets/library/grid_driver.hpp"
#include "core/tuning/cost_source.hpp"

#include <map>

namespace gridtune {
namespace {

/// Some frames, ready to be played through a grid again and again.
class GridReplay {
public:
    static Result<GridReplay> of(const SceneSampler& sampler, FrameSample sample, Load load,
                                 const Monitor& monitor)
    {
        GridReplay replay(sampler, std::move(sample));
        for (const std::span<const int> burst : replay.bursts()) {
            for (int index = std::min(burst.front(), sampler.neighborOf(burst.front()));
                 index <= std::max(burst.back(), sampler.neighborOf(burst.front())); ++index) {
                const auto frame = frameUnder(load, sampler.playback(), index, monitor.stop);
                if (!frame)
                    return fail(frame.error());
                replay.m_frames.try_emplace(index, FrameInput(*frame));
            }
        }
        return replay;
    }

    const FrameSample& sample() const { return m_sample; }

    /// The milliseconds of a frame under a setting that makes about so many `tests` in each.
    ///
    /// Each burst has a fresh grid, which steps back a frame and forth again before it is timed. So it has
    /// its memory, and knows what stands still, as a game's would.
    Result<double> lap(const Setting& setting, double tests, const Monitor& monitor) const
    {
        constexpr double patience =
            250; // In milliseconds. A lap that has taken so long is far from the best.
        constexpr double leastTime = 1e-6; // A coarse clock may give 0, which cannot be divided by.
        std::vector<double> times;
        double spent = 0;
        for (const std::span<const int> burst : bursts()) {
            auto driver = GridDriver::create(m_frames.begin()->second.type);
            std::vector<int> steps{burst.front(), m_sampler->neighborOf(burst.front())};
            const std::size_t untimed = steps.size();
            steps.insert(steps.end(), burst.begin(), burst.end());
            for (std::size_t step = 0; step < steps.size(); ++step) {
                const bool searches = step >= untimed || tests <= slowSearchTests;
                auto played = monitor.check().and_then(
                    [&] { return driver->update(m_frames.at(steps[step]), setting); });
                if (played && searches)
                    played = findUnlessStopped(driver, true, tests, monitor.stop);
                if (!played)
                    return fail(played.error());
                if (step < untimed)
                    continue;
                spent += times.emplace_back(std::max(driver->milliseconds(), leastTime));
                if (spent > patience)
                    return m_sample.summaryOf(times);
            }
        }
        return m_sample.summaryOf(times);
    }

private:
    GridReplay(const SceneSampler& sampler, FrameSample sample)
        : m_sampler(&sampler), m_sample(std::move(sample))
    {
    }

    std::vector<std::span<const int>> bursts() const
    {
        return runsOf(m_sample.frames, m_sample.frames.size());
    }

    const SceneSampler* m_sampler;
    FrameSample m_sample;
    std::map<int, GridFrame> m_frames;
};

/// Times settings on one replay. Those that give the same trees there share a lap.
class GridTimer {
public:
    GridTimer(const WorkCounter& counter, GridReplay replay, Load load)
        : m_counter(counter), m_replay(std::move(replay)), m_load(load)
    {
    }

    void know(const Setting& setting, CountedSetting counted)
    {
        m_known.emplace_back(setting, std::move(counted));
    }

    Result<std::vector<double>> pass(std::span<const Setting> settings, const Monitor& monitor)
    {
        if (const auto counted = countUnknown(settings, monitor); !counted)
            return fail(counted.error());
        std::vector<double> costs;
        for (const Setting& setting : settings) {
            const auto done = settings.first(costs.size());
            const auto twin =
                std::ranges::find_if(done, [&](const Setting& other) { return areAlike(setting, other); });
            if (twin != done.end()) {
                costs.push_back(costs[twin - done.begin()]);
                continue;
            }
            monitor.report({SweepPhase::Timing,
                            static_cast<double>(costs.size()) / static_cast<double>(settings.size())});
            const CountedSetting& counted = *find(setting);
            const double tests = (counted.work.tests + counted.work.queryTests) /
                                 static_cast<double>(m_replay.sample().frames.size());
            costs.push_back(counted.works() ? m_replay.lap(setting, tests, monitor).value_or(HUGE_VAL)
                                            : HUGE_VAL);
        }
        return monitor.check().map([&] { return std::move(costs); });
    }

private:
    const CountedSetting* find(const Setting& setting) const
    {
        const auto found = std::ranges::find(m_known, setting, &std::pair<Setting, CountedSetting>::first);
        return found == m_known.end() ? nullptr : &found->second;
    }

    bool areAlike(const Setting& a, const Setting& b) const
    {
        return updatesInPlace(a) == updatesInPlace(b) && find(a)->work == find(b)->work;
    }

    Result<> countUnknown(std::span<const Setting> settings, const Monitor& monitor)
    {
        std::vector<Setting> unknown;
        std::ranges::remove_copy_if(settings, std::back_inserter(unknown),
                                    [&](const Setting& one) { return find(one); });
        // One core is enough for so few frames, and holds less of a large scene.
        const Monitor alone{.stop = monitor.stop, .cores = 1};
        return m_counter.count(unknown, m_replay.sample(), m_load, alone).map([&](const auto& counted) {
            for (std::size_t index = 0; index < unknown.size(); ++index)
                know(unknown[index], counted[index]);
        });
    }

    const WorkCounter& m_counter;
    GridReplay m_replay;
    Load m_load;
    std::vector<std::pair<Setting, CountedSetting>> m_known;
};

class TimedGrid final : public CostSource {
public:
    TimedGrid(const WorkCounter& counter, Effort effort) : m_counter(counter), m_effort(effort) {}

    Unit unit() const override { return Unit::Milliseconds; }
    int framesUsed() const override { return static_cast<int>(sampler().full(objectsCounted).frames.size()); }

    std::vector<TimingRound> rounds() const override
    {
        if (m_effort == Effort::Brief)
            return {{.places = 4, .passes = 1}};
        return {{.places = 16, .passes = 1}, {.places = 8, .passes = 5}};
    }

    Result<> survey(std::span<SweepRow* const> rows, SurveyLimits limits, const Monitor& monitor) override
    {
        // The counts say little of the time, so only what is far beyond hope goes untimed.
        constexpr double roughRatio = 8;
        const FrameSample sample = sampleOf(objectsInBriefLap, 1, 1);
        const auto screened = m_counter.screen(
            settingsOf(rows), sample,
            {.required = limits.required, .ratio = roughRatio, .leniency = limits.leniency}, monitor);
        if (!screened)
            return fail(screened.error());
        auto replay = GridReplay::of(sampler(), sample, Load::Actual, monitor);
        if (!replay)
            return fail(replay.error());
        GridTimer timer(m_counter, std::move(*replay), Load::Actual);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            (*screened)[index].describe(*rows[index]);
            timer.know(rows[index]->setting, (*screened)[index]);
        }
        const std::vector<SweepRow*> working = workingRows(rows);
        return timer.pass(settingsOf(working), monitor).and_then([&](const std::vector<double>& costs) {
            takeCosts(working, costs, {workingRows(rows.first(limits.required)).size(), limits.leniency});
            return m_effort == Effort::Full
                       ? m_counter.describe(rows, sampler().full(objectsCounted), monitor)
                       : Result<>();
        });
    }

    Result<std::vector<double>> measure(std::span<const Setting> settings, Load load,
                                        const Monitor& monitor) override
    {
        if (!m_timer || m_timerLoad != load) {
            const bool isFull = load == Load::Actual && m_effort == Effort::Full;
            m_timer.reset();
            auto replay = GridReplay::of(
                sampler(), isFull ? sampleOf(objectsInLap, 2, 4) : sampleOf(objectsInBriefLap, 1, 2), load,
                monitor);
            if (!replay)
                return fail(replay.error());
            m_timer.emplace(m_counter, std::move(*replay), load);
            m_timerLoad = load;
        }
        return m_timer->pass(settings, monitor);
    }

private:
    /// The cost does not rest on the totals, so those are of fewer frames than a model's.
    static constexpr double objectsCounted = 240'000;
    // The frames of a lap hold about this many objects in all.
    static constexpr double objectsInLap = 80'000;
    static constexpr double objectsInBriefLap = 12'000;

    const SceneSampler& sampler() const { return m_counter.sampler(); }

    FrameSample sampleOf(double objects, int leastBursts, int mostLength) const
    {
        constexpr int mostBursts = 12;
        const auto frames =
            static_cast<int>(std::min<double>(objects / sampler().size(), mostBursts * mostLength));
        const int bursts = std::max(frames / mostLength, leastBursts);
        return sampler().few(bursts, std::max(frames / bursts, 1));
    }

    static void takeCosts(std::span<SweepRow* const> rows, std::span<const double> costs, SurveyLimits limits)
    {
        const double most = costs.empty() ? 0 : hopelessRatio * limits.leniency * std::ranges::min(costs);
        for (std::size_t index = 0; index < rows.size(); ++index) {
            CountedSetting failed{.problem = "the grid passed one of its limits"};
            if (std::isfinite(costs[index]))
                failed.abandon();
            if (std::isinf(costs[index]) || (index >= limits.required && costs[index] > most)) {
                failed.describe(*rows[index]);
            } else {
                rows[index]->cost = costs[index];
                rows[index]->measured = true;
            }
        }
    }

    WorkCounter m_counter;
    Effort m_effort;
    std::optional<GridTimer> m_timer; ///< Only one load is kept, for the sake of memory.
    Load m_timerLoad = Load::Actual;
};

} // namespace

std::unique_ptr<CostSource> makeTimedGrid(const WorkCounter& counter, Effort effort)
{
    return std::make_unique<TimedGrid>(counter, effort);
}

} // namespace gridtune
