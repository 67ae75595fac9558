#pragma once

#include "core/base/error.hpp"

namespace gridtune {

/// Within `limits::coordinate` of zero.
Result<> checkCoordinate(double value);
/// A coordinate that is not negative.
Result<> checkExtent(double value);
Result<> checkBetween(int value, int min, int max);

} // namespace gridtune
