#pragma once

#include "ui/manual/pages.hpp"

#include <QRegularExpression>

namespace gridtune::ui {

using SearchTerms = QList<QRegularExpression>;

/// One for each word. It matches the start of a word in any letter case, or all of one if it is very short.
SearchTerms searchTermsOf(const QString& typed);

/// The words of every page, by section.
class ManualIndex {
public:
    ManualIndex();

    /// The sections that hold all the terms, under the titles of their pages.
    /// Those that have them in a heading come first, and then those that use them most.
    QList<Chapter> find(const SearchTerms& terms) const;

private:
    struct Section {
        QString pageTitle;
        ManualLink heading;
        QString text;

        /// 0 if a term is missing.
        qsizetype scoreFor(const SearchTerms& terms) const;
    };

    void addPage(const ManualLink& page);

    QList<Section> m_sections;
};

} // namespace gridtune::ui
