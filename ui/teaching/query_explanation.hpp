#pragma once

#include "ui/teaching/explanation.hpp"

namespace gridtune::ui {

Explanation explanationOf(const Findings& findings, const QueryReport& report);

// The paragraphs that the search of an object shares with that of a query.
/// `detail` is more about how the cells were chosen. A target with no cells has no such paragraph.
Explanation::Paragraph visitsParagraph(const Findings& findings, const Search& search,
                                       const QString& detail = {});
/// `links` lead to the candidates.
Explanation::Paragraph candidatesParagraph(const Findings& findings, const Search& search,
                                           const QString& links);

} // namespace gridtune::ui
