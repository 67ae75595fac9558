#include "core/tuning/adapter_cost.hpp"

#include "core/base/random.hpp"
#include "core/tuning/answer_check.hpp"

namespace gridtune {
namespace {

void abandon(SweepRow& row)
{
    CountedSetting counted;
    counted.abandon();
    counted.describe(row);
}

/// Neighbouring settings cost about the same, so in their own order a slow moment would hide a whole region.
void shuffle(std::span<SweepRow*> rows)
{
    Random random(rows.size());
    for (std::size_t left = rows.size(); left > 1; --left)
        std::swap(rows[left - 1], rows[random.below(static_cast<std::uint32_t>(left))]);
}

} // namespace

std::string firstLineOf(const Error& error)
{
    return error.cause.substr(0, error.cause.find('\n'));
}

std::vector<TimingRound> AdapterCost::rounds() const
{
    if (m_toBeat && !mayGain())
        return {};
    if (m_toBeat)
        return {{.places = isSlow() ? 3U : 6U, .passes = isSlow() ? 1 : 3}};
    if (m_isBrief)
        return {{.places = isSlow() ? 3U : 4U, .passes = isSlow() ? 1 : 3}};
    if (isSlow())
        return {{.places = 7, .passes = 1}, {.places = 4, .passes = 3}};
    return {{.places = 20, .passes = 1}, {.places = 8, .passes = 5}};
}

Result<> AdapterCost::survey(std::span<SweepRow* const> rows, SurveyLimits limits, const Monitor& monitor)
{
    if (auto learned = m_known.fastest() ? Result<>() : learnPace(*rows.front(), monitor); !learned)
        return learned;
    const std::size_t required = m_isBrief ? std::min<std::size_t>(limits.required, 1) : limits.required;
    std::vector<SweepRow*> order(rows.begin(), rows.end());
    shuffle(std::span(order).subspan(required));

    // A few settings set the limit for the rest. Answers are held in memory, so a job takes only so many.
    constexpr double mostAnswers = 5'000'000;
    const auto most =
        static_cast<std::size_t>(std::max(mostAnswers / std::ranges::max(m_sampler.loads()), 4.0));
    const std::size_t firstBatch = std::max<std::size_t>(order.size() / (m_isBrief && isSlow() ? 25 : 10), 1);
    const bool hasFirstBatch = order.size() - required > 20;
    for (std::size_t done = 0; done < order.size();) {
        const std::size_t wanted = done == 0 && hasFirstBatch ? required + firstBatch : order.size();
        const auto batch = std::span(order).subspan(done, std::min({wanted, most, order.size() - done}));
        std::vector<LapRequest> requests;
        for (const SweepRow* row : batch) {
            // Rows are surveyed again, with none required, until one of them is allowed. So some must finish.
            const bool mayAbandon =
                required > 0 ? done + requests.size() >= required : done > 0 && m_known.fastest()->isAllowed;
            requests.push_back(surveyRequest(row->setting, *m_known.fastest(), order.size(), mayAbandon));
            requests.back().frameLimit *= limits.leniency;
            requests.back().fillLimit *= limits.leniency;
        }
        const auto report = [&](Progress progress) {
            const double rowsDone =
                static_cast<double>(done) + progress.share * static_cast<double>(batch.size());
            monitor.report({progress.phase, rowsDone / static_cast<double>(order.size())});
        };
        if (auto surveyed = surveyBatch(batch, requests, {report, monitor.stop, monitor.cores}); !surveyed)
            return surveyed;
        done += batch.size();
        dropUnaffordable(order, done);
    }
    return {};
}

Result<std::vector<double>> AdapterCost::measure(std::span<const Setting> settings, Load load,
                                                 const Monitor& monitor)
{
    if (!m_known.fastest() || (load == Load::Doubled && m_isBrief))
        return std::vector<double>(load == Load::Actual ? settings.size() : 0, HUGE_VAL);
    const KnownSetting pace = *m_known.fastest();
    std::vector<LapRequest> requests;
    for (const Setting& setting : settings)
        requests.push_back(timingRequest(m_known[setting], pace, load));
    return SampleLaps::of(m_adapter, m_sampler, sampleFor(load), load, monitor.stop)
        .and_then([&](const SampleLaps& laps) { return laps.time(requests, pace.setting, monitor); })
        .map([&](const std::vector<LapTiming>& timings) {
            std::vector<double> costs;
            for (const LapTiming& timing : timings) {
                if (timing.failure && load == Load::Actual)
                    m_known[settings[costs.size()]].failure = errorOf(*timing.failure, m_adapter.name());
                costs.push_back(timing.milliseconds);
            }
            return costs;
        });
}

std::string AdapterCost::problemOf(const Setting& setting) const
{
    const Error* failure = m_known.failureOf(setting);
    return failure ? firstLineOf(*failure) : CostSource::problemOf(setting);
}

/// Code that misses collisions under some setting is at fault, and gets no benefit of the doubt: a setting
/// that seems to miss none is then checked in every frame, however long that takes.
Result<> AdapterCost::checkMisses(std::span<SweepRow* const> rows, const Monitor& monitor)
{
    const auto checked = checkOnce(rows, monitor);
    std::vector<SweepRow*> doubtful = workingRows(rows);
    std::erase_if(doubtful,
                  [&](const SweepRow* row) { return row->framesUnchecked == 0 || !needsEveryFrame(*row); });
    return checked && !doubtful.empty() ? checkOnce(doubtful, monitor) : checked;
}

bool AdapterCost::needsEveryFrame(const SweepRow& row) const
{
    return m_hasMissed && row.misses().missed == 0;
}

Result<> AdapterCost::checkOnce(std::span<SweepRow* const> rows, const Monitor& monitor)
{
    const int frames = m_sampler.playback().frameCount();
    std::vector<AnswerCheck> requests;
    for (const SweepRow* row : rows) {
        // The user's own setting is checked beside the one to be recommended, which matters more.
        const double patience =
            rows.size() == 2 && row->cost > std::min(rows[0]->cost, rows[1]->cost) ? 700 : 2000;
        requests.push_back({row->setting, needsEveryFrame(*row)
                                              ? everyFrame(frames).frames
                                              : framesToCheck(m_sampler, row->cost, patience)});
    }
    return checkAnswers(m_adapter, m_sampler.playback(), requests, monitor).map([&](const auto& checks) {
        for (std::size_t index = 0; index < rows.size(); ++index) {
            SweepRow& row = *rows[index];
            if (const Result<CheckedAnswers>& check = checks[index]) {
                // The frames that were checked may not include the survey's.
                row.missesInAllFrames =
                    std::ranges::max(check->misses, row.sampledMisses, {}, &Misses::missed);
                row.warnings = check->warnings;
                row.framesUnchecked = frames - static_cast<int>(requests[index].frames.size());
                know(row);
            } else {
                m_known[row.setting].failure = check.error();
                row.problem = firstLineOf(check.error());
            }
        }
    });
}

void AdapterCost::know(const SweepRow& row)
{
    KnownSetting& entry = m_known[row.setting];
    entry.milliseconds = row.cost;
    entry.isAllowed = row.misses().percent() <= m_maxMissed;
    m_hasMissed = m_hasMissed || row.misses().missed > 0;
}

bool AdapterCost::mayGain() const
{
    return m_known.fastest() && m_known.fastest()->milliseconds < m_toBeat.value_or(HUGE_VAL);
}

FrameSample AdapterCost::sampleFor(Load load) const
{
    return affordableSample(m_sampler, *m_known.fastest(), load == Load::Actual && !m_toBeat,
                            m_isBrief ? 12 : 48);
}

/// The lap is its own warm-up, so its time is too long, and the row is surveyed again.
Result<> AdapterCost::learnPace(SweepRow row, const Monitor& monitor)
{
    const LapRequest request{.setting = row.setting, .leastMilliseconds = 60, .wantsAnswers = true};
    return surveyBatch(std::array{&row}, {&request, 1}, monitor);
}

/// A brief search of slow code tries only a part of the settings that are left, which are in shuffled order.
void AdapterCost::dropUnaffordable(std::vector<SweepRow*>& rows, std::size_t done) const
{
    const double best = m_known.fastest()->milliseconds;
    const double budget = best < 1.5 * m_toBeat.value_or(0) ? 200 : 60; // For a frame of each, at that speed.
    const auto affordable = static_cast<std::size_t>(std::max(budget / best, 6.0));
    for (; m_toBeat && rows.size() > done + affordable; rows.pop_back())
        abandon(*rows.back());
}

Result<> AdapterCost::surveyBatch(std::span<SweepRow* const> rows, std::span<const LapRequest> requests,
                                  const Monitor& monitor)
{
    const auto warmUp = m_known.fastest() ? std::optional(m_known.fastest()->setting) : std::nullopt;
    const auto laps = SampleLaps::of(m_adapter, m_sampler, m_sampler.few(1), Load::Actual, monitor.stop);
    const auto timings =
        laps.and_then([&](const auto& ready) { return ready.time(requests, warmUp, monitor); });
    if (!timings)
        return fail(timings.error());

    MissCounter counter;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        SweepRow& row = *rows[index];
        const LapTiming& timing = (*timings)[index];
        if (timing.failure) {
            m_known[row.setting].failure = errorOf(*timing.failure, m_adapter.name());
            row.problem = problemOf(row.setting);
        } else if (timing.isOverLimit) {
            abandon(row);
        } else if (const auto result = laps->resultOf(timing.answers, monitor.stop)) {
            row.cost = timing.milliseconds;
            row.measured = true;
            row.sampledMisses = counter.missesIn(*result, monitor.stop);
            know(row);
            m_known[row.setting].surveyMilliseconds = timing.milliseconds;
            m_known[row.setting].fillMilliseconds = timing.fillMilliseconds;
        } else {
            return fail(result.error());
        }
    }
    if (!m_known.fastest())
        return fail(*m_known.failureOf(warmUp.value_or(rows.front()->setting)));
    return monitor.check();
}

Result<AdapterCosts> AdapterCosts::of(const Adapter& adapter, const Workload& workload, double maxMissed,
                                      Effort effort, const std::stop_token& stop)
{
    AdapterCosts costs;
    for (const SceneSampler& sampler : workload.samplers()) {
        auto own = costs.scenes.empty() || !adapter.source().dropIn
                       ? adapter
                       : Adapter::load(adapter.source(), sampler.playback().scene(), adapter.current(), stop);
        if (!own)
            return fail(own.error());
        costs.scenes.push_back(std::make_shared<AdapterCost>(std::move(*own), sampler, maxMissed, effort));
    }
    return costs;
}

} // namespace gridtune
