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

} // namespace

Result<std::vector<double>> measureInTurns(CostSource& source, std::span<const Setting> settings, Load load,
                                           int passes, const Monitor& monitor)
{
    std::vector<std::vector<double>> costsOfPass;
    std::vector<double> slowness;
    for (int pass = 0; pass < passes; ++pass) {
        const auto first = std::ssize(settings) * pass / passes;
        std::vector<Setting> order;
        std::ranges::rotate_copy(settings, settings.begin() + first, std::back_inserter(order));
        const auto report = [&](Progress progress) {
            monitor.report({progress.phase, (pass + progress.share) / passes});
        };
        auto costs = source.measure(order, load, {report, monitor.stop, monitor.cores});
        if (!costs || costs->empty())
            return costs;
        std::ranges::rotate(*costs, costs->end() - first);
        costsOfPass.push_back(std::move(*costs));
        slowness.push_back(slownessOf(costsOfPass.back(), costsOfPass.front()));
    }
    const double usual = medianOf(slowness);
    std::vector<double> costs;
    costs.reserve(settings.size());
    for (std::size_t index = 0; index < settings.size(); ++index) {
        std::vector<double> scaled(passes);
        for (int pass = 0; pass < passes; ++pass)
            scaled[pass] = costsOfPass[pass][index] * (usual / slowness[pass]);
        costs.push_back(medianOf(std::move(scaled)));
    }
    return costs;
}

int finalPassesOf(const CostSource& source)
{
    const std::vector<TimingRound> rounds = source.rounds();
    return rounds.empty() ? 1 : rounds.back().passes;
}

} // namespace gridtune
