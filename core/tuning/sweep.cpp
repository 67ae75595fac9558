#include "core/tuning/sweep.hpp"

#include <numeric>

namespace gridtune {

double summaryOf(std::span<const double> costs, std::span<const double> shares, Objective objective)
{
    const double frames = std::accumulate(shares.begin(), shares.end(), 0.0);
    if (objective == Objective::Mean)
        return std::inner_product(costs.begin(), costs.end(), shares.begin(), 0.0) / frames;
    std::vector<std::size_t> order(costs.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return costs[index]; });
    double within = 0;
    return costs[*std::ranges::find_if(
        order, [&](std::size_t index) { return 100 * (within += shares[index]) >= 95 * frames; })];
}

double medianOf(std::vector<double> values)
{
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

std::vector<Setting> TuneOptions::settings() const
{
    std::vector<Setting> settings;
    for (const int depth : depths) {
        for (const int limit : limits)
            settings.push_back({depth, limit});
    }
    return settings;
}

const Row* Sweep::find(Setting setting) const
{
    const auto found = std::ranges::find(rows, setting, &Row::setting);
    return found == rows.end() ? nullptr : &*found;
}

} // namespace gridtune
