#include "core/tuning/known_settings.hpp"

#include <algorithm>
#include <tuple>

namespace gridtune {

KnownSetting& KnownSettings::operator[](const Setting& setting)
{
    const auto found = std::ranges::find(m_all, setting, &KnownSetting::setting);
    return found == m_all.end() ? m_all.emplace_back(KnownSetting{setting}) : *found;
}

const KnownSetting* KnownSettings::fastest() const
{
    const KnownSetting* best = nullptr;
    const auto rank = [](const KnownSetting& one) { return std::pair(!one.isAllowed, one.milliseconds); };
    for (const KnownSetting& one : m_all) {
        if (!one.failure && std::isfinite(one.milliseconds) && (!best || rank(one) < rank(*best)))
            best = &one;
    }
    return best;
}

double KnownSettings::bestSurveyCost() const
{
    const auto rank = [](const KnownSetting& one) {
        return std::tuple(one.failure.has_value(), !one.isAllowed, one.surveyMilliseconds);
    };
    return std::ranges::min_element(m_all, {}, rank)->surveyMilliseconds;
}

const Error* KnownSettings::failureOf(const Setting& setting) const
{
    const auto found = std::ranges::find(m_all, setting, &KnownSetting::setting);
    return found != m_all.end() && found->failure ? &*found->failure : nullptr;
}

} // namespace gridtune
