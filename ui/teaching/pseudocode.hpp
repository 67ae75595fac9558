#pragma once

#include "core/teaching/question.hpp"

#include <QString>

namespace gridtune::ui {

struct CodeLine {
    QString code;
    std::vector<Decision> decisions{}; ///< Those that are made on this line.
};

/// Of the answer's trace, which it must have, by the rules of its target.
std::vector<CodeLine> pseudocodeOf(const Answer& answer);

} // namespace gridtune::ui
