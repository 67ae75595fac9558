#include "core/tuning/sweep.hpp"

#include <numeric>

namespace gridtune {

double summaryOf(std::vector<double> costs, Objective objective)
{
    if (costs.empty())
        return 0;
    if (objective == Objective::Mean)
        return std::accumulate(costs.begin(), costs.end(), 0.0) / static_cast<double>(costs.size());
    const auto at = costs.begin() + (std::ssize(costs) * 95 - 1) / 100;
    std::ranges::nth_element(costs, at);
    return *at;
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
