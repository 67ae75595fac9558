#include "core/tuning/counting.hpp"

#include "core/targets/library/grid_target.hpp"
#include "core/targets/pipeline.hpp"

#include <mutex>
#include <numeric>

namespace gridtune {
namespace {

/// Even an empty frame costs something, and a ratio needs that.
constexpr double leastEstimate = 1e-6;

/// The estimate past which a setting is of no interest.
class AbandonBar {
public:
    AbandonBar(Screening screening, double frames)
        : m_screening(screening), m_negligible(negligibleTotal / frames)
    {
    }

    void lowerTo(const CountedSetting& counted)
    {
        m_best = std::min(m_best, counted.estimate);
        if (isAllowed(counted))
            m_bestAllowed = std::min(m_bestAllowed, counted.estimate);
    }

    /// For a setting whose misses are not known yet.
    double highest() const { return std::max(forLossy(), slack * m_screening.leniency * m_bestAllowed); }
    /// A setting that misses collisions is held to the best of all, unless it is coarse and so quick to
    /// count.
    bool isPassedBy(const CountedSetting& counted, bool isCoarse) const
    {
        return counted.estimate > (isCoarse || isAllowed(counted) ? highest() : forLossy());
    }

private:
    /// Work of so many milliseconds over a whole sweep is counted in no time, so nothing is gained by giving
    /// up.
    static constexpr double negligibleTotal = 20;
    static constexpr double slack = 1.5;

    bool isAllowed(const CountedSetting& counted) const
    {
        return counted.misses.percent() <= m_screening.maxMissed;
    }
    double forLossy() const
    {
        return std::max(m_negligible, m_screening.ratio * m_screening.leniency * m_best);
    }

    Screening m_screening;
    double m_negligible;
    double m_best = HUGE_VAL;
    double m_bestAllowed = HUGE_VAL;
};

/// The first settings have no bar to stop them, so those must not be hopeless. The last of a range is the
/// coarsest, which is always quick to count.
std::vector<std::size_t> screeningOrder(std::size_t count, std::size_t required)
{
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    if (required < count)
        std::ranges::rotate(std::span(order).subspan(required), std::span(order).end() - 1);
    return order;
}

} // namespace

/// A frame, what is true of it under any setting, and the target's counter for it.
class WorkCounter::KnownFrame {
public:
    KnownFrame(FrameResult&& truth, const Placements* before, const WorkCounter& owner,
               const std::stop_token& stop)
        : m_owner(owner),
          m_frame(std::move(truth.frame)),
          m_truth{std::move(truth.hits), std::move(truth.queryResults)},
          m_input(m_frame, before),
          m_counter(owner.m_kind.create()->counter(m_input, m_truth, stop))
    {
    }

    Result<Tally> count(const Setting& setting, double milliseconds = HUGE_VAL)
    {
        return m_counter->count(m_owner.m_kind.asRead(setting), {&m_owner.m_weights, milliseconds});
    }

    /// Returns the frame's estimate.
    double addTo(CountedSetting& counted, const Result<Tally>& tally) const
    {
        if (!tally) {
            counted.problem = tally.error().cause;
            return leastEstimate;
        }
        if (tally->isOverBudget)
            counted.abandon();
        counted.work += tally->work;
        counted.misses.missed += tally->missed;
        if (m_owner.m_kind.canMiss)
            counted.misses.collisions += m_truth.collisions.size() + m_truth.queryResults.hitCount();
        return leastEstimate + m_owner.m_weights.milliseconds(tally->work);
    }

private:
    const WorkCounter& m_owner;
    Frame m_frame;
    Truth m_truth;
    FrameInput m_input;
    std::unique_ptr<FrameCounter> m_counter;
};

void CountedSetting::abandon()
{
    problem = "abandoned, since it costs far more than the best";
    isAbandoned = true;
}

void CountedSetting::describe(SweepRow& row) const
{
    const auto whole = [](double count) { return static_cast<std::uint64_t>(count); };
    row.problem = problem;
    row.isAbandoned = isAbandoned;
    row.totals.reset();
    if (works())
        row.totals = {whole(work.cells), whole(work.entries), whole(work.tests), whole(work.queryTests)};
    row.sampledMisses = works() ? misses : Misses{};
}

Result<std::unique_ptr<WorkCounter::KnownFrame>>
WorkCounter::load(int index, Load load, std::span<const Setting> settings, const std::stop_token& stop) const
{
    std::optional<Placements> before;
    if (!m_kind.isTimed() && std::ranges::any_of(settings, updatesInPlace)) {
        const auto frame = frameUnder(load, m_sampler.playback(), m_sampler.neighborOf(index), stop);
        if (!frame)
            return fail(frame.error());
        before.emplace(*frame);
    }
    const auto withTruth = [&](Frame&& frame) -> Result<FrameResult> {
        if (!m_kind.canMiss && frame.queries.empty())
            return FrameResult{std::move(frame)};
        return Pipeline().run(std::move(frame), faithfulChoice(), Volume::Aabb,
                              {.stop = stop, .isTimed = false, .needsPairs = m_kind.canMiss});
    };
    return frameUnder(load, m_sampler.playback(), index, stop)
        .and_then(withTruth)
        .map([&](FrameResult&& truth) {
            return std::make_unique<KnownFrame>(std::move(truth), before ? &*before : nullptr, *this, stop);
        });
}

Result<std::vector<CountedSetting>> WorkCounter::count(std::span<const Setting> settings,
                                                       const FrameSample& sample, Load load,
                                                       const Monitor& monitor) const
{
    std::vector<CountedSetting> counted(settings.size());
    if (settings.empty())
        return counted;
    std::vector estimates(settings.size(), std::vector(sample.frames.size(), leastEstimate));
    std::mutex mutex; // Guards those two.
    const auto stillWorks = [&](std::size_t index) {
        const std::scoped_lock lock(mutex);
        return counted[index].works();
    };
    const auto runs = runsOf(sample.frames);
    const auto countRun = [&](std::size_t run) -> Result<> {
        for (const int& frame : runs[run]) {
            const auto known = this->load(frame, load, settings, monitor.stop);
            if (!known)
                return fail(known.error());
            for (std::size_t index = 0; index < settings.size() && monitor.check(); ++index) {
                if (!stillWorks(index))
                    continue;
                const auto tally = (*known)->count(settings[index]);
                const std::scoped_lock lock(mutex);
                estimates[index][&frame - sample.frames.data()] = (*known)->addTo(counted[index], tally);
            }
            if (!monitor.check())
                break;
        }
        return {};
    };
    return runOnAllCores(runs.size(), SweepPhase::Counting, monitor, countRun).map([&] {
        for (std::size_t index = 0; index < settings.size(); ++index)
            counted[index].estimate = sample.summaryOf(estimates[index]);
        return std::move(counted);
    });
}

Result<std::vector<CountedSetting>> WorkCounter::screen(std::span<const Setting> settings,
                                                        const FrameSample& sample, Screening screening,
                                                        const Monitor& monitor) const
{
    std::vector<std::unique_ptr<KnownFrame>> frames;
    for (const int index : sample.frames) {
        auto known = load(index, Load::Actual, settings, monitor.stop);
        if (!known)
            return fail(known.error());
        frames.push_back(std::move(*known));
    }
    const double shares = std::accumulate(sample.shares.begin(), sample.shares.end(), 0.0);
    AbandonBar bar(screening, static_cast<double>(m_sampler.full().frames.size()));
    std::vector<CountedSetting> counted(settings.size());
    double done = 0;
    for (const std::size_t index : screeningOrder(settings.size(), screening.required)) {
        if (!monitor.check())
            break;
        CountedSetting& one = counted[index];
        const double most = index < screening.required ? HUGE_VAL : bar.highest();
        for (std::size_t place = 0; place < frames.size() && one.works(); ++place) {
            const double weight = sample.shares[place] / shares;
            const auto tally = frames[place]->count(settings[index], (most - one.estimate) / weight);
            one.estimate += weight * frames[place]->addTo(one, tally);
        }
        if (one.works() && m_kind.asRead(settings[index]) == settings[index])
            bar.lowerTo(one);
        monitor.report({SweepPhase::Screening, ++done / static_cast<double>(settings.size())});
    }
    for (std::size_t index = screening.required; index < settings.size(); ++index) {
        const bool isCoarse = counted[index].work.cells <= m_sampler.size();
        if (counted[index].works() && bar.isPassedBy(counted[index], isCoarse))
            counted[index].abandon();
    }
    return monitor.check().map([&] { return std::move(counted); });
}

Result<> WorkCounter::describe(std::span<SweepRow* const> rows, const FrameSample& sample,
                               const Monitor& monitor) const
{
    const std::vector<SweepRow*> working = workingRows(rows);
    return count(settingsOf(working), sample, Load::Actual, monitor).map([&](const auto& counted) {
        for (std::size_t index = 0; index < working.size(); ++index) {
            counted[index].describe(*working[index]);
            if (!working[index]->measured)
                working[index]->cost = counted[index].estimate;
        }
    });
}

Result<> WorkCounter::checkMisses(std::span<SweepRow* const> rows, const Monitor& monitor) const
{
    const FrameSample all = everyFrame(m_sampler.playback().frameCount());
    return count(settingsOf(rows), all, Load::Actual, monitor.inPhase(SweepPhase::Checking))
        .map([&](const auto& counted) {
            for (std::size_t index = 0; index < rows.size(); ++index) {
                rows[index]->missesInAllFrames = counted[index].misses;
                rows[index]->problem = counted[index].problem;
            }
        });
}

std::vector<Setting> settingsOf(std::span<SweepRow* const> rows)
{
    std::vector<Setting> settings;
    std::ranges::transform(rows, std::back_inserter(settings), &SweepRow::setting);
    return settings;
}

std::vector<SweepRow*> workingRows(std::span<SweepRow* const> rows)
{
    std::vector<SweepRow*> working;
    std::ranges::copy_if(rows, std::back_inserter(working), &SweepRow::works);
    return working;
}

} // namespace gridtune
