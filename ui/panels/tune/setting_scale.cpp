#include "ui/panels/tune/setting_scale.hpp"

#include <algorithm>
#include <cmath>

namespace gridtune::ui {
namespace {

std::vector<double> stopsFor(const Parameter& parameter, const Bounds& world)
{
    std::vector<double> stops;
    if (parameter.scale == Parameter::Scale::Steps) {
        for (int step = 0; parameter.least + step <= parameter.most; ++step)
            stops.push_back(parameter.least + step);
    } else if (parameter.scale == Parameter::Scale::Doublings) {
        stops = {1,   2,   3,   4,    5,
                 6,   7,   8,   10,   12,
                 16,  20,  24,  32,   48,
                 64,  96,  128, 192,  256,
                 384, 512, 768, 1024, parameter.most};
    } else if (parameter.scale == Parameter::Scale::Any) {
        std::ranges::transform(parameter.sweep, std::back_inserter(stops), &ParameterValue::number);
        std::ranges::sort(stops);
        return stops;
    } else {
        const int largest = std::ilogb(longestSideOf(world));
        for (int power = largest - 9; power <= largest; ++power)
            stops.insert(stops.end(), {std::ldexp(1.0, power), std::ldexp(1.5, power)});
    }
    for (double& stop : stops)
        stop = std::clamp(stop, parameter.least, parameter.most);
    return stops;
}

} // namespace

SettingScale::SettingScale(const Parameter& parameter, const Bounds& world)
    : m_stops(stopsFor(parameter, world))
{
    m_stops.erase(std::ranges::unique(m_stops).begin(), m_stops.end());
}

int SettingScale::stopOf(double number) const
{
    return std::max(0, static_cast<int>(std::ranges::upper_bound(m_stops, number) - m_stops.begin()) - 1);
}

double SettingScale::stepped(double number, bool up) const
{
    if (up)
        return number < m_stops.back() ? *std::ranges::upper_bound(m_stops, number) : number;
    return number > m_stops.front() ? *std::prev(std::ranges::lower_bound(m_stops, number)) : number;
}

bool neverSplits(const Parameter& parameter, const ParameterValue& value)
{
    return parameter.scale == Parameter::Scale::Doublings && value == parameter.most;
}

bool neverSplits(Parameters parameters, const Setting& setting)
{
    return std::ranges::any_of(
        parameters, [&](const Parameter& each) { return neverSplits(each, valueOf(each, setting)); });
}

} // namespace gridtune::ui
