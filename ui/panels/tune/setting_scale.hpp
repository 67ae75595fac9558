#pragma once

#include "core/scene/space.hpp"
#include "core/targets/parameter.hpp"

namespace gridtune::ui {

/// The values at which the slider and the keys of a numeric parameter stop.
class SettingScale {
public:
    /// A length's stops reach from the size of `world` down to a thousandth of it. Those of an
    /// adapter's own parameter are the values that it sweeps, which must be numbers.
    SettingScale(const Parameter& parameter, const Bounds& world);

    /// Rising, and never empty.
    const std::vector<double>& stops() const { return m_stops; }
    /// The index of the last stop that is not above `number`, or else 0.
    int stopOf(double number) const;
    /// The next stop up or down, or `number` itself if there is none.
    double stepped(double number, bool up) const;

private:
    std::vector<double> m_stops;
};

/// Whether the value is a limit so high that a cell never splits.
bool neverSplits(const Parameter& parameter, const ParameterValue& value);
/// Whether any of the setting's values is.
bool neverSplits(Parameters parameters, const Setting& setting);

} // namespace gridtune::ui
