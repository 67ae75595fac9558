#include "core/tuning/adapter_cost.hpp"

#include "core/base/random.hpp"
#include "core/tuning/answer_check.hpp"

namespace gridtune {
namespace {

// In milliseconds.
constexpr double slowFrame = 8; ///< One such frame is long enough to time, and for a JIT to warm up in.
constexpr double surveyLap = 3;
constexpr double finalLap = 24;

/// The frames of a lap hold at most about this many objects in all.
constexpr double objectsInAdapterLap = 100'000;

std::string firstLineOf(const Error& error)
{
    return error.cause.substr(0, error.cause.find('\n'));
}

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

std::vector<TimingRound> AdapterCost::rounds() const
{
    if (m_toBeat && !mayGain())
        return {};
    if (m_toBeat)
        return {{.places = isSlow() ? 3U : 6U, .passes = isSlow() ? 1 : 3}};
    if (isSlow())
        return {{.places = 7, .passes = 1}, {.places = 4, .passes = 3}};
    return {{.places = 20, .passes = 1}, {.places = 8, .passes = 5}};
}

Result<> AdapterCost::survey(std::span<SweepRow* const> rows, std::size_t required, const Monitor& monitor)
{
    if (auto learned = fastest() ? Result<>() : learnPace(*rows.front(), monitor); !learned)
        return learned;
    if (m_toBeat)
        required = std::min<std::size_t>(required, 1);
    std::vector<SweepRow*> order(rows.begin(), rows.end());
    shuffle(std::span(order).subspan(required));

    // A few settings set the limit for the rest. Answers are held in memory, so a job takes only so many.
    constexpr double mostAnswers = 5'000'000;
    const auto most =
        static_cast<std::size_t>(std::max(mostAnswers / std::ranges::max(m_sampler.loads()), 4.0));
    const std::size_t firstBatch = std::max<std::size_t>(order.size() / (m_toBeat && isSlow() ? 25 : 10), 1);
    const bool hasFirstBatch = order.size() - required > 16;
    for (std::size_t done = 0; done < order.size();) {
        const std::size_t wanted = done == 0 && hasFirstBatch ? required + firstBatch : order.size();
        const auto batch = std::span(order).subspan(done, std::min({wanted, most, order.size() - done}));
        std::vector<LapRequest> requests;
        for (const SweepRow* row : batch) {
            // Rows are surveyed again, with none required, until one of them is allowed. So some must finish.
            const bool mayAbandon =
                required > 0 ? done + requests.size() >= required : done > 0 && fastest()->isAllowed;
            requests.push_back(surveyRequest(order.size(), mayAbandon));
            requests.back().setting = row->setting;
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
    if (!fastest() || (load == Load::Doubled && m_toBeat))
        return std::vector<double>(load == Load::Actual ? settings.size() : 0, HUGE_VAL);
    const KnownSetting pace = *fastest();
    std::vector<LapRequest> requests;
    for (const Setting& setting : settings) {
        const double cost = known(setting).milliseconds;
        const bool isKnown = std::isfinite(cost);
        LapLength length =
            isKnown && cost > 4 * pace.milliseconds ? LapLength::TwoFrames : LapLength::WholeBurst;
        if (isSlow() || (isKnown && cost > 2 * slowFrame) || (load == Load::Doubled && isOneFrameEnough()))
            length = LapLength::OneFrame;
        requests.push_back({.setting = setting,
                            .length = length,
                            .leastMilliseconds = load == Load::Actual ? finalLap / 2 : finalLap / 4});
    }
    return SampleLaps::of(m_adapter, m_sampler, sampleFor(load), load, monitor.stop)
        .and_then([&](const SampleLaps& laps) { return laps.time(requests, pace.setting, monitor); })
        .map([&](const std::vector<LapTiming>& timings) {
            std::vector<double> costs;
            for (const LapTiming& timing : timings) {
                if (timing.failure && load == Load::Actual)
                    known(settings[costs.size()]).failure = errorOf(*timing.failure, m_adapter.name());
                costs.push_back(timing.milliseconds);
            }
            return costs;
        });
}

std::string AdapterCost::problemOf(const Setting& setting) const
{
    const Error* failure = failureOf(setting);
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
                known(row.setting).failure = check.error();
                row.problem = firstLineOf(check.error());
            }
        }
    });
}

void AdapterCost::know(const SweepRow& row)
{
    KnownSetting& entry = known(row.setting);
    entry.milliseconds = row.cost;
    entry.isAllowed = row.misses().percent() <= m_maxMissed;
    m_hasMissed = m_hasMissed || row.misses().missed > 0;
}

double AdapterCost::bestSurveyCost() const
{
    const auto rank = [](const KnownSetting& one) {
        return std::tuple(one.failure.has_value(), !one.isAllowed, one.surveyMilliseconds);
    };
    return std::ranges::min_element(m_known, {}, rank)->surveyMilliseconds;
}

bool AdapterCost::mayGain() const
{
    return fastest() && fastest()->milliseconds < m_toBeat.value_or(HUGE_VAL);
}

const Error* AdapterCost::failureOf(const Setting& setting) const
{
    const auto found = std::ranges::find(m_known, setting, &KnownSetting::setting);
    return found != m_known.end() && found->failure ? &*found->failure : nullptr;
}

AdapterCost::KnownSetting& AdapterCost::known(const Setting& setting)
{
    const auto found = std::ranges::find(m_known, setting, &KnownSetting::setting);
    return found == m_known.end() ? m_known.emplace_back(KnownSetting{setting}) : *found;
}

/// Of those that miss no more than is allowed, if there are any. Null if none is known to work.
const AdapterCost::KnownSetting* AdapterCost::fastest() const
{
    const KnownSetting* best = nullptr;
    const auto rank = [](const KnownSetting& one) { return std::pair(!one.isAllowed, one.milliseconds); };
    for (const KnownSetting& one : m_known) {
        if (!one.failure && std::isfinite(one.milliseconds) && (!best || rank(one) < rank(*best)))
            best = &one;
    }
    return best;
}

bool AdapterCost::isSlow() const
{
    return !fastest() || fastest()->milliseconds > slowFrame;
}

/// For a rough time.
bool AdapterCost::isOneFrameEnough() const
{
    return fastest()->milliseconds > surveyLap / 3;
}

FrameSample AdapterCost::sampleFor(Load load) const
{
    const bool isFull = load == Load::Actual && !m_toBeat;
    const auto [lightest, heaviest] = std::ranges::minmax(m_sampler.loads());
    const bool isEven = heaviest < 1.25 * lightest;
    const int fullBursts = isEven ? 2 : 3;
    const int leastBursts = isFull ? fullBursts : 1;
    if (isSlow())
        return m_sampler.few(m_sampler.size() < objectsInAdapterLap ? leastBursts : 1);
    // A lap plays each frame about twice.
    const double affordable = (isFull ? finalLap : finalLap / 3) / (2 * fastest()->milliseconds);
    const int frames = static_cast<int>(
        std::clamp(std::min(affordable, objectsInAdapterLap / m_sampler.size()), 2.0 * leastBursts, 48.0));
    // Each burst fills a structure, which in a mostly still world takes as long as hundreds of frames.
    const double fills =
        std::clamp<double>(finalLap / 2 / fastest()->fillMilliseconds, isEven ? 1 : leastBursts, 6);
    const int bursts = std::min(std::max(frames / 4, leastBursts), static_cast<int>(fills));
    return m_sampler.few(bursts, frames / bursts);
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
    const double best = fastest()->milliseconds;
    const double budget = best < 1.5 * m_toBeat.value_or(0) ? 200 : 60; // For a frame of each, at that speed.
    const auto affordable = static_cast<std::size_t>(std::max(budget / best, 6.0));
    for (; m_toBeat && rows.size() > done + affordable; rows.pop_back())
        abandon(*rows.back());
}

LapRequest AdapterCost::surveyRequest(std::size_t rowCount, bool mayAbandon) const
{
    LapRequest request{.length = isOneFrameEnough() ? LapLength::OneFrame : LapLength::WholeBurst,
                       .leastMilliseconds = surveyLap,
                       .wantsAnswers = true};
    if (!mayAbandon)
        return request;
    // A pause of the machine or the garbage collector must not look like a slow setting, and a small sweep
    // has time for all of its settings.
    const double patience = std::max(10.0, 600.0 / static_cast<double>(rowCount));
    const KnownSetting& best = *fastest();
    request.frameLimit = std::max((best.isAllowed ? 3 : 30) * best.milliseconds, patience);
    request.fillLimit = updatesInPlace(best.setting)
                            ? std::max({request.frameLimit, 20 * best.fillMilliseconds, 10 * patience})
                            : std::max(2 * request.frameLimit, 3 * best.fillMilliseconds);
    return request;
}

Result<> AdapterCost::surveyBatch(std::span<SweepRow* const> rows, std::span<const LapRequest> requests,
                                  const Monitor& monitor)
{
    const auto warmUp = fastest() ? std::optional(fastest()->setting) : std::nullopt;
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
            known(row.setting).failure = errorOf(*timing.failure, m_adapter.name());
            row.problem = problemOf(row.setting);
        } else if (timing.isOverLimit) {
            abandon(row);
        } else if (const auto result = laps->resultOf(timing.answers, monitor.stop)) {
            row.cost = timing.milliseconds;
            row.measured = true;
            row.sampledMisses = counter.missesIn(*result, monitor.stop);
            know(row);
            known(row.setting).surveyMilliseconds = timing.milliseconds;
            known(row.setting).fillMilliseconds = timing.fillMilliseconds;
        } else {
            return fail(result.error());
        }
    }
    if (!fastest())
        return fail(*failureOf(warmUp.value_or(rows.front()->setting)));
    return monitor.check();
}

} // namespace gridtune
