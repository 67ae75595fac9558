#pragma once

#include "ui/teaching/explanation.hpp"

namespace gridtune::ui {

/// A paragraph for each stage, and one for Boost.Geometry's verdict.
Explanation explanationOf(const Findings& findings, const PairReport& report);

} // namespace gridtune::ui
