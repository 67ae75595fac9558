#include "ui/teaching/explanation.hpp"

#include "ui/teaching/pair_explanation.hpp"
#include "ui/teaching/phrases.hpp"
#include "ui/theme/text.hpp"

namespace gridtune::ui {
namespace {

using Mark = Explanation::Mark;

class Explainer {
    Q_DECLARE_TR_FUNCTIONS(Explainer)

public:
    explicit Explainer(const Findings& findings)
        : m_findings(findings), m_tree(*findings.answer.tree), m_say(findings)
    {
    }

    Explanation operator()(std::monostate /*nothing*/) const
    {
        return {tr("Not in this frame"), {{{}, tr("What you asked about is gone, or has not come yet.")}}};
    }

    Explanation operator()(const CellReport& report) const
    {
        const Region& cell = m_tree[report.cell];
        // In the order of Outcome.
        const std::array headings{tr("It split"), tr("It did not split"), tr("It may not split")};
        Explanation words{cell.depth == 0 ? tr("The root") : tr("Cell %1").arg(m_say.cellName(cell)),
                          {{headings[static_cast<std::size_t>(report.outcome)], m_say.reason(cell) + '.'}}};
        addList(words, tr("Counted"), tr("%1."), report.counted);
        addList(words, tr("Too large to count"),
                tr("At this depth, each of these touches more than 2 cells along an axis: %1."),
                report.tooLarge);
        addList(words, tr("Kept here"), tr("No child can hold the whole of these: %1."), report.kept);
        addList(words, tr("Lost here"), tr("These lie flat on a midline, so no child takes them: %1."),
                report.lost);

        const Bounds box = boundsOf(cell, m_findings.shown->result.root);
        QString place = tr("From %1 to %2.").arg(m_say.point(box.min), m_say.point(box.max));
        if (const std::vector<CellIndex> path = m_tree.pathTo(cell); path.size() > 1)
            place += ' ' + tr("Its parent is %1.").arg(m_say.cellLinks({path[path.size() - 2]}));
        words.paragraphs.push_back({tr("Place"), place});
        return words;
    }

    Explanation operator()(const BodyReport& report) const
    {
        Explanation words{tr("Object %1").arg(m_say.bodyName(report.body)), {storageOf(report)}};
        if (report.tooLargeFrom)
            words.paragraphs.push_back(
                {tr("Too large to count"), tr("From depth %1 on it touches more than 2 cells along an axis, "
                                              "so it splits no cell there.")
                                               .arg(*report.tooLargeFrom)});
        addSearch(words, report.body, report.search);
        return words;
    }

    Explanation operator()(const PairReport& report) const { return explanationOf(m_findings, report); }

    Explanation operator()(const ProbeReport& report) const
    {
        const bool is3d = m_findings.shown->scene->dimensions() == 3;
        const std::array titles{tr("Box probe"), is3d ? tr("Sphere probe") : tr("Circle probe"),
                                tr("Ray probe")};
        const std::vector<CellIndex>& visited = report.search.visited;
        const auto leaves = std::ranges::count_if(visited, [&](CellIndex cell) { return m_tree[cell].leaf; });
        QString text = tr("Leaves among them: %1.").arg(countText(leaves));
        if (!std::holds_alternative<Bounds>(report.probe))
            text += ' ' + (report.followsRay ? tr("It enters only the cells that it crosses.")
                                             : tr("This tree is asked with the box around it."));
        Explanation words{
            titles[report.probe.index()],
            {{tr("Visits %1 of %2").arg(countText(visited.size()), Phrases::cells(m_tree.cells().size())),
              text}}};
        addSearch(words, static_cast<BodyIndex>(m_findings.shown->result.frame.bodies.size()), report.search);
        return words;
    }

private:
    void addList(Explanation& words, const QString& heading, const QString& form,
                 const std::vector<BodyIndex>& bodies) const
    {
        if (!bodies.empty())
            words.paragraphs.push_back(
                {tr("%1: %2").arg(heading, countText(bodies.size())), form.arg(m_say.bodyLinks(bodies))});
    }

    Explanation::Paragraph storageOf(const BodyReport& report) const
    {
        if (!report.isStored)
            return {tr("Not stored"),
                    tr("Its layer, %1, is a query layer. It only asks the tree, and visits %2.")
                        .arg(m_say.layerName(report.body), Phrases::cells(report.search.visited.size()))};
        if (report.holding.empty())
            return {tr("Lost"), tr("It lies flat on a midline, so no cell takes it."), Mark::Failed};
        QString text = m_say.cellLinks(report.holding) + '.';
        if (!m_tree[report.holding.front()].leaf)
            text += ' ' + tr("That cell has split, but no child can hold the whole object.");
        return {tr("Stored in %1").arg(Phrases::cells(report.holding.size())), text};
    }

    void addSearch(Explanation& words, BodyIndex asker, const Search& search) const
    {
        const auto list = [&](const std::vector<BodyIndex>& others) {
            const QString links = m_say.pairLinks(asker, others);
            // A bare number would read as a count.
            return (others.size() == 1 ? tr("Object %1.") : tr("Objects %1.")).arg(links);
        };
        const QString none = search.possible == 0 ? tr("Nothing here is in a layer that it collides with.")
                                                  : tr("The tree rules all of them out.");
        words.paragraphs.push_back(
            {tr("Tested against %1 of %2")
                 .arg(countText(search.candidates.size()), Phrases::objects(search.possible)),
             search.candidates.empty() ? none : list(search.candidates)});
        if (!search.candidates.empty()) {
            const QString boxes = tr("Boxes that it meets: %1.").arg(countText(search.boxHits));
            words.paragraphs.push_back(
                {tr("Hits: %1").arg(countText(search.hits.size())),
                 search.hits.empty()
                     ? boxes
                     : boxes + ' ' +
                           tr("Shapes that it touches: %1.").arg(m_say.pairLinks(asker, search.hits))});
        }
        if (!search.missed.empty())
            words.paragraphs.push_back(
                {tr("Missed: %1").arg(countText(search.missed.size())),
                 tr("It touches these, and never meets them: %1.").arg(m_say.pairLinks(asker, search.missed)),
                 Mark::Failed});
    }

    const Findings& m_findings;
    const CellTree& m_tree;
    Phrases m_say;
};

} // namespace

Explanation explanationOf(const Findings& findings)
{
    return std::visit(Explainer(findings), findings.answer.report);
}

} // namespace gridtune::ui
