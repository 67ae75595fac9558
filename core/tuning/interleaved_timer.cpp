#include "core/tuning/interleaved_timer.hpp"

namespace gridtune {
namespace {

/// How many times as slow a pass was as the first one.
double slownessOf(std::span<const double> pass, std::span<const double> first)
{
    std::vector<double> ratios;
    for (std::size_t index = 0; index < pass.size(); ++index) {
        if (const double ratio = pass[index] / first[index]; std::isnormal(ratio) && ratio > 0)
            ratios.push_back(ratio);
    }
    return ratios.empty() ? 1 : medianOf(std::move(ratios));
}

/// The costs of all passes, one after the other. A source that shares timings within a pass gets one pass at
/// a time. Any other gets all at once, so that it need start the user's code only once.
Result<std::vector<double>> measurePasses(CostSource& source, std::span<const Setting> order, Load load,
                                          int passes, const Monitor& monitor)
{
    const int calls = source.sharesTimings() ? passes : 1;
    const std::size_t length = order.size() / calls;
    std::vector<double> all;
    for (int call = 0; call < calls; ++call) {
        const auto report = [&](Progress progress) {
            monitor.report({progress.phase, (call + progress.share) / calls});
        };
        auto costs =
            source.measure(order.subspan(call * length, length), load, {report, monitor.stop, monitor.cores});
        if (!costs || costs->empty())
            return costs;
        all.insert(all.end(), costs->begin(), costs->end());
    }
    return all;
}

} // namespace

Result<std::vector<double>> measureInTurns(CostSource& source, std::span<const Setting> settings, Load load,
                                           int passes, const Monitor& monitor)
{
    const auto count = std::ssize(settings);
    const auto firstIn = [&](int pass) { return count * pass / passes; };
    std::vector<Setting> order;
    for (int pass = 0; pass < passes; ++pass)
        std::ranges::rotate_copy(settings, settings.begin() + firstIn(pass), std::back_inserter(order));
    auto measured = measurePasses(source, order, load, passes, monitor);
    if (!measured || measured->empty())
        return measured;

    std::vector<std::span<double>> costsOfPass;
    std::vector<double> slowness;
    for (int pass = 0; pass < passes; ++pass) {
        const auto costs = costsOfPass.emplace_back(measured->begin() + pass * count, count);
        std::ranges::rotate(costs, costs.end() - firstIn(pass));
        slowness.push_back(slownessOf(costsOfPass.back(), costsOfPass.front()));
    }
    const double usual = medianOf(slowness);
    std::vector<double> costs;
    costs.reserve(settings.size());
    for (std::size_t index = 0; index < settings.size(); ++index) {
        std::vector<double> scaled(passes);
        for (int pass = 0; pass < passes; ++pass)
            scaled[pass] = costsOfPass[pass][index] * (usual / slowness[pass]);
        // One failure is enough to rule a setting out.
        costs.push_back(std::ranges::count(scaled, HUGE_VAL) > 0 ? HUGE_VAL : medianOf(std::move(scaled)));
    }
    return costs;
}

Result<std::vector<double>> CostSource::measureRepeatedly(std::span<const Setting> settings, Load load,
                                                          int passes, const Monitor& monitor)
{
    return measureInTurns(*this, settings, load, passes, monitor);
}

Result<double> costBeside(const SweepRow& baseline, const Setting& setting, CostSource& source, int passes,
                          const Monitor& monitor)
{
    const std::array settings{baseline.setting, setting};
    return source.measureRepeatedly(settings, Load::Actual, passes, monitor)
        .and_then([&](const std::vector<double>& costs) -> Result<double> {
            if (std::isinf(costs[0]))
                return fail("the setting to compare with cannot be run: " +
                            source.problemOf(baseline.setting));
            return baseline.cost * (costs[1] / costs[0]);
        });
}

int finalPassesOf(const CostSource& source)
{
    const std::vector<TimingRound> rounds = source.rounds();
    return rounds.empty() ? 1 : rounds.back().passes;
}

} // namespace gridtune
