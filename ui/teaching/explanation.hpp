#pragma once

#include "ui/simulation/inquiry.hpp"

namespace gridtune::ui {

/// An answer in words. All its text is rich text, and its links are those of `Phrases`.
struct Explanation {
    enum class Mark { None, Passed, Failed, NotReached };

    struct Paragraph {
        QString heading;
        QString text;
        Mark mark = Mark::None;
    };

    QString title;
    std::vector<Paragraph> paragraphs{};
};

Explanation explanationOf(const Findings& findings);

} // namespace gridtune::ui
