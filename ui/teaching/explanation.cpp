#include "ui/teaching/explanation.hpp"

#include "ui/teaching/pair_explanation.hpp"
#include "ui/teaching/phrases.hpp"
#include "ui/teaching/query_explanation.hpp"
#include "ui/theme/text.hpp"

namespace gridtune::ui {
namespace {

using Mark = Explanation::Mark;

class Explainer {
    Q_DECLARE_TR_FUNCTIONS(Explainer)

public:
    explicit Explainer(const Findings& findings)
        : m_findings(findings),
          m_traits(findings.answer.traits),
          m_frame(findings.shown->result.frame),
          m_cells(*findings.answer.cells),
          m_say(findings)
    {
    }

    Explanation operator()(std::monostate /*nothing*/) const
    {
        return {tr("Not in this frame"), {{{}, tr("What you asked about is gone, or has not come yet.")}}};
    }

    Explanation operator()(const CellReport& report) const
    {
        if (m_traits.isList())
            return {
                tr("No cells"),
                {{{}, tr("A scan keeps every object in one list, and tests every pair.")}, holdings(report)}};
        const Bounds box = boundsOf(report.cell, m_findings.shown->result.root);
        const QString place = tr("From %1 to %2.").arg(m_say.point(box.min), m_say.point(box.max));
        if (m_traits.isTree())
            return treeCell(report, place);
        return {tr("Cell %1").arg(m_say.indexOf(report.cell)),
                {holdings(report),
                 {tr("Place"), place + ' ' +
                                   tr("Every cell is %1 wide, and none splits, however full it is.")
                                       .arg(Phrases::number(m_traits.cellSize))}}};
    }

    Explanation operator()(const BodyReport& report) const
    {
        const Body& body = m_frame.bodies[report.body];
        Explanation words{tr("Object %1").arg(m_say.bodyName(report.body)), {storageOf(report)}};
        if (body.isSwept())
            words.paragraphs.push_back(
                {tr("Swept"),
                 tr("It collides along its path of %1 since the frame before, so its AABB is the "
                    "box around that path.")
                     .arg(roughText(lengthOf(body.travel)))});
        if (report.tooLargeFrom)
            words.paragraphs.push_back(
                {tr("Too large to count"), tr("From depth %1 on it touches more than 2 cells along an axis, "
                                              "so it splits no cell there.")
                                               .arg(*report.tooLargeFrom)});
        if (!body.queries())
            words.paragraphs.push_back(
                {tr("Passive"),
                 tr("It never queries with its own shape, so it is tested only by what finds it.")});
        else if (!m_traits.isList() && (!body.isStored() || m_traits.queryGrowth != Point()))
            words.paragraphs.push_back(visitsParagraph(m_findings, report.search));
        addSearch(words, report.body, report.search);
        if (!report.ownQueries.empty())
            words.paragraphs.push_back({tr("Its queries: %1").arg(countText(report.ownQueries.size())),
                                        tr("It owns %1.").arg(Phrases::queryLinks(report.ownQueries))});
        return words;
    }

    Explanation operator()(const PairReport& report) const { return explanationOf(m_findings, report); }

    Explanation operator()(const QueryReport& report) const { return explanationOf(m_findings, report); }

private:
    Explanation::Paragraph holdings(const CellReport& report) const
    {
        if (report.counted.empty())
            return {tr("Empty"), m_traits.isHash()
                                     ? tr("No object's box touches it, so the hash keeps nothing for it.")
                                     : tr("No object is stored.")};
        return {tr("Stores %1").arg(Phrases::objects(report.counted.size())),
                Phrases::objectsForm(report.counted.size()).arg(m_say.bodyLinks(report.counted))};
    }

    Explanation treeCell(const CellReport& report, QString place) const
    {
        const Region& cell = report.cell;
        // In the order of Outcome.
        const std::array headings{tr("It split"), tr("It did not split"), tr("It may not split"),
                                  tr("It must split")};
        Explanation words{cell.depth == 0 ? tr("The root") : tr("Cell %1").arg(m_say.cellName(cell)),
                          {{headings[static_cast<std::size_t>(*report.outcome)], m_say.reason(cell) + '.'}}};
        addList(words, tr("Counted"), tr("%1."), report.counted);
        addList(words, tr("Too large to count"),
                tr("At this depth, each of these touches more than 2 cells along an axis: %1."),
                report.tooLarge);
        addList(words, tr("Kept here"), tr("No child can hold the whole of these: %1."), report.kept);
        std::array<std::vector<BodyIndex>, 2> dropped; // In the order of DropCause.
        for (const BodyIndex body : report.dropped)
            dropped[static_cast<std::size_t>(dropCauseOf(m_frame.bodies[body]))].push_back(body);
        addList(words, tr("Dropped on a midline"), tr("These lie flat on it, so no child takes them: %1."),
                dropped[0]);
        addList(words, tr("Dropped outside the world"), tr("These circles reach no child: %1."), dropped[1]);

        if (const std::vector<CellIndex> path = m_cells.pathTo(cell); path.size() > 1)
            place += ' ' + tr("Its parent is %1.").arg(m_say.cellLinks({path[path.size() - 2]}));
        words.paragraphs.push_back({tr("Place"), place});
        return words;
    }

    void addList(Explanation& words, const QString& heading, const QString& form,
                 const std::vector<BodyIndex>& bodies) const
    {
        if (!bodies.empty())
            words.paragraphs.push_back(
                {tr("%1: %2").arg(heading, countText(bodies.size())), form.arg(m_say.bodyLinks(bodies))});
    }

    Explanation::Paragraph storageOf(const BodyReport& report) const
    {
        if (const Body& body = m_frame.bodies[report.body]; !body.isStored())
            return {
                tr("Not stored"),
                tr("Its layer, %1, is a query layer, so it only queries.").arg(m_say.layerName(body.layer))};
        if (report.holding.empty())
            return {tr("Dropped"), m_say.dropReason(report.body), Mark::Failed};
        if (m_traits.isList())
            return {tr("Stored in the list"), tr("That holds every object, wherever it is.")};
        QString text = m_say.cellLinks(report.holding) + '.';
        if (m_traits.isHash())
            text = tr("Its box touches %1").arg(text);
        if (!m_cells[report.holding.front()].leaf)
            text += ' ' + tr("That cell has split, but no child can hold the whole object.");
        return {tr("Stored in %1").arg(Phrases::cells(report.holding.size())), text};
    }

    void addSearch(Explanation& words, BodyIndex body, const Search& search) const
    {
        words.paragraphs.push_back(
            candidatesParagraph(m_findings, search, m_say.pairLinks(body, search.candidates)));
        if (!search.candidates.empty()) {
            QString text = tr("AABB overlaps: %1.").arg(countText(search.boxHits));
            if (!search.hits.empty())
                text += ' ' + tr("Shapes that it touches: %1.").arg(m_say.pairLinks(body, search.hits));
            words.paragraphs.push_back({tr("Collisions: %1").arg(countText(search.hits.size())), text});
        }
        if (!search.missed.empty())
            words.paragraphs.push_back({tr("Missed: %1").arg(countText(search.missed.size())),
                                        tr("It touches these, and is never tested against them: %1.")
                                            .arg(m_say.pairLinks(body, search.missed)),
                                        Mark::Failed});
    }

    const Findings& m_findings;
    const StructureTraits& m_traits;
    const Frame& m_frame;
    const CellTree& m_cells;
    Phrases m_say;
};

} // namespace

Explanation explanationOf(const Findings& findings)
{
    return std::visit(Explainer(findings), findings.answer.report);
}

} // namespace gridtune::ui
