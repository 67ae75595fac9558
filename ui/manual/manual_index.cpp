#include "ui/manual/manual_index.hpp"

#include <QTextBlock>
#include <QTextDocument>

#include <algorithm>
#include <functional>
#include <map>

namespace gridtune::ui {

SearchTerms searchTermsOf(const QString& typed)
{
    SearchTerms terms;
    for (const QString& word : typed.simplified().split(' ', Qt::SkipEmptyParts))
        terms.emplaceBack("(?<![a-z])" + QRegularExpression::escape(word) +
                              (word.size() < 3 ? "(?![a-z])" : ""),
                          QRegularExpression::CaseInsensitiveOption);
    return terms;
}

ManualIndex::ManualIndex()
{
    for (const Chapter& chapter : manualChapters()) {
        for (const ManualLink& page : chapter.pages)
            addPage(page);
    }
}

void ManualIndex::addPage(const ManualLink& page)
{
    QTextDocument document;
    readPage(document, page.place);
    m_sections.append({page.title, page, {}});
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 1)
            m_sections.append({page.title, {block.text(), page.place + '#' + anchorOf(block)}, {}});
        m_sections.back().text += block.text() + '\n';
    }
}

qsizetype ManualIndex::Section::scoreFor(const SearchTerms& terms) const
{
    // A word counts for more in a short heading, and most in a page's title.
    const qsizetype headingWeight =
        (heading.place.contains('#') ? 10'000 : 20'000) / (heading.title.size() + 1);
    qsizetype score = 0;
    for (const QRegularExpression& term : terms) {
        const qsizetype uses = text.count(term) + headingWeight * heading.title.count(term);
        if (uses == 0)
            return 0;
        score += uses;
    }
    return score;
}

QList<Chapter> ManualIndex::find(const SearchTerms& terms) const
{
    std::multimap<qsizetype, const Section*, std::greater<>> ranked;
    for (const Section& section : m_sections) {
        if (const qsizetype score = section.scoreFor(terms); score > 0)
            ranked.emplace(score, &section);
    }
    QList<Chapter> found;
    for (const auto& [score, section] : ranked) {
        const auto page = std::ranges::find(found, section->pageTitle, &Chapter::title);
        if (page == found.end())
            found.append({section->pageTitle, {section->heading}});
        else
            page->pages.append(section->heading);
    }
    return found;
}

} // namespace gridtune::ui
