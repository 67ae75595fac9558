#pragma once

#include "core/base/error.hpp"
#include "core/scene/setting.hpp"

#include <cmath>
#include <optional>

namespace gridtune {

/// What has been seen of one setting of the user's code.
struct KnownSetting {
    Setting setting;
    double milliseconds = HUGE_VAL;
    double surveyMilliseconds = HUGE_VAL; ///< In the one frame that every survey of the scene plays.
    double fillMilliseconds = 0;
    bool isAllowed = false; ///< It misses no more than the user allows.
    std::optional<Error> failure{};
};

class KnownSettings {
public:
    /// Adds the setting if it is new.
    KnownSetting& operator[](const Setting& setting);

    /// Of those that are allowed, if there are any. Null if none is known to work.
    const KnownSetting* fastest() const;
    /// The least of the allowed settings. One must be known.
    double bestSurveyCost() const;
    /// With the runtime's own error. Null unless the code has failed under that setting.
    const Error* failureOf(const Setting& setting) const;

private:
    std::vector<KnownSetting> m_all;
};

} // namespace gridtune
