#include "ui/teaching/query_explanation.hpp"

#include "ui/teaching/phrases.hpp"
#include "ui/theme/text.hpp"

#include <QLocale>

namespace gridtune::ui {
namespace {

class QueryExplainer {
    Q_DECLARE_TR_FUNCTIONS(QueryExplainer)

public:
    QueryExplainer(const Findings& findings, const QueryReport& report)
        : m_findings(findings), m_report(report), m_kind(queryKindOf(report.query)), m_say(findings)
    {
    }

    Explanation explain() const
    {
        const Search& search = m_report.search;
        Explanation words{title(), {{{}, (aim() + ' ' + scope()).trimmed()}}};
        if (!m_findings.answer.traits.isList())
            words.paragraphs.push_back(visitsParagraph(m_findings, search, route()));
        words.paragraphs.push_back(
            candidatesParagraph(m_findings, search, m_say.bodyLinks(search.candidates)));
        words.paragraphs.push_back({tr("Results: %1").arg(countText(m_report.results.size())), results()});
        if (!m_report.misses.empty())
            words.paragraphs.push_back({tr("Missed: %1").arg(countText(m_report.misses.size())), misses(),
                                        Explanation::Mark::Failed});
        return words;
    }

private:
    const Frame& frame() const { return m_findings.shown->result.frame; }
    bool hasDistances() const { return m_kind >= QueryKind::Ray; }

    QString title() const
    {
        // In the order of QueryKind.
        const std::array kinds{tr("overlap"), tr("overlap"), tr("ray"), tr("first hit"), tr("nearest")};
        const QString& kind = kinds[static_cast<std::size_t>(m_kind)];
        const std::optional<std::uint32_t> source = m_report.query.source;
        const Name* id = source ? &m_findings.shown->scene->queries[*source].id : nullptr;
        if (!id || id->isNumber)
            return tr("Query %1: %2").arg(m_report.index).arg(kind);
        constexpr int longestId = 30;
        return tr("Query %1 (%2): %3")
            .arg(QString::number(m_report.index), toText(id->text).left(longestId).toHtmlEscaped(), kind);
    }

    QString aim() const
    {
        if (const auto* nearest = std::get_if<NearestQuery>(&m_report.query.form)) {
            const QString objects =
                nearest->count == 1 ? tr("the object") : tr("the %1").arg(Phrases::objects(nearest->count));
            return std::isfinite(nearest->range)
                       ? tr("It finds %1 nearest to %2, within %3.")
                             .arg(objects, m_say.point(nearest->at), roughText(nearest->range))
                       : tr("It finds %1 nearest to %2.").arg(objects, m_say.point(nearest->at));
        }
        if (const auto* line = std::get_if<RayQuery>(&m_report.query.form))
            return (line->stopsAtFirst ? tr("It finds the first object on the way from %1 to %2.")
                                       : tr("It finds every object on the way from %1 to %2."))
                .arg(m_say.point(line->ray.from), m_say.point(line->ray.to));
        const Geometry& shape = std::get<OverlapQuery>(m_report.query.form).shape;
        if (const auto* ball = std::get_if<Ball>(&shape))
            return tr("It finds every object within %1 of %2.")
                .arg(roughText(ball->radius), m_say.point(ball->center));
        return (std::holds_alternative<Bounds>(shape)
                    ? tr("It finds every object that touches the box from %1 to %2.")
                    : tr("It finds every object that touches its shape, between %1 and %2."))
            .arg(m_say.point(boundsOf(shape).min), m_say.point(boundsOf(shape).max));
    }

    QString scope() const
    {
        QStringList sentences;
        if (m_report.query.layer != anyLayer && frame().layers.count() > 1)
            sentences << tr("Its layer is “%1”.").arg(m_say.layerName(m_report.query.layer));
        if (m_report.query.owner)
            sentences << tr("It never finds its owner, %1.").arg(m_say.bodyLinks({*m_report.query.owner}));
        return sentences.join(' ');
    }

    QString route() const
    {
        if (m_report.visitsOnlyCenter)
            return tr("This tree visits only the leaf that holds the centre of the query.");
        if (m_kind == QueryKind::Box)
            return {};
        if (m_kind == QueryKind::Nearest)
            return nearestRoute();
        if (!m_report.followsShape)
            return tr("It goes by the box around it.");
        if (m_kind == QueryKind::Circle)
            return tr("It enters only the cells that the circle itself touches.");
        return m_report.stopsEarly && !m_report.results.empty()
                   ? tr("It enters only the cells that it crosses, and stops at the first hit.")
                   : tr("It enters only the cells that it crosses.");
    }

    QString nearestRoute() const
    {
        if (m_report.stopsEarly)
            return tr("It goes outward from the point, and stops once no cell can hold a nearer object.");
        QStringList widths;
        for (const Bounds& box : m_report.earlierBoxes)
            widths << roughText(longestSideOf(box));
        QString last = tr("It goes by a box %1 wide.").arg(roughText(longestSideOf(m_report.area.box)));
        if (widths.isEmpty())
            return last;
        return last + ' ' +
               (widths.size() == 1 ? tr("An earlier attempt, %1 wide, was too small.")
                                   : tr("Earlier attempts, %1 wide, were too small."))
                   .arg(QLocale(QLocale::English).createSeparatedList(widths));
    }

    QString linkWithDistance(const QueryHit& hit) const
    {
        const QString link = m_say.bodyLinks({hit.body});
        return hasDistances() ? tr("%1 at&nbsp;%2").arg(link, roughText(hit.distance)) : link;
    }

    QString results() const
    {
        const std::vector<QueryHit>& hits = m_report.results;
        if (hits.empty())
            return m_report.search.candidates.empty() ? tr("There is nothing to test.")
                                                      : tr("No candidate is in reach.");
        const QString list = Phrases::listOf(hits.size(), Phrases::mostBodies, [&](std::size_t index) {
            return linkWithDistance(hits[index]);
        });
        return (hasDistances() && hits.size() > 1 ? tr("Nearest first: %1.")
                                                  : Phrases::objectsForm(hits.size()))
            .arg(list);
    }

    QString causeOf(const MissedResult& miss) const
    {
        if (miss.holding.empty())
            return tr("is stored nowhere. %1").arg(m_say.dropReason(miss.hit.body));
        const QString cells = m_say.cellLinks(miss.holding);
        if (miss.deadEnd)
            return tr("is stored in %1. This tree takes the query into no child of %2.")
                .arg(cells, m_say.cellLinks({*miss.deadEnd}));
        return (miss.overhangs ? tr("reaches beyond its one cell, %1, which the query does not visit.")
                               : tr("is stored in %1, which the query does not visit."))
            .arg(cells);
    }

    QString misses() const
    {
        constexpr std::size_t mostExplained = 3;
        QStringList lines;
        for (const MissedResult& miss :
             std::span(m_report.misses).first(std::min(m_report.misses.size(), mostExplained)))
            lines << tr("Object %1 %2").arg(linkWithDistance(miss.hit), causeOf(miss));
        if (m_report.misses.size() > mostExplained) {
            const auto rest = std::span(m_report.misses).subspan(mostExplained);
            lines << tr("Also %1.")
                         .arg(Phrases::listOf(rest.size(), Phrases::mostBodies, [&](std::size_t index) {
                             return linkWithDistance(rest[index].hit);
                         }));
        }
        return lines.join(QStringLiteral("<br>"));
    }

    const Findings& m_findings;
    const QueryReport& m_report;
    QueryKind m_kind;
    Phrases m_say;
};

} // namespace

Explanation explanationOf(const Findings& findings, const QueryReport& report)
{
    return QueryExplainer(findings, report).explain();
}

Explanation::Paragraph visitsParagraph(const Findings& findings, const Search& search, const QString& detail)
{
    if (findings.answer.traits.isHash()) {
        const QString occupied =
            QueryExplainer::tr("Occupied among them: %1.").arg(countText(search.visited.size()));
        return {QueryExplainer::tr("Visits %1").arg(Phrases::manyCells(search.cellCount())),
                (occupied + ' ' + detail).trimmed()};
    }
    const CellTree& tree = *findings.answer.cells;
    const auto leaves =
        std::ranges::count_if(search.visited, [&](CellIndex cell) { return tree[cell].leaf; });
    const QStringList sentences{QueryExplainer::tr("Leaves among them: %1.").arg(countText(leaves)), detail,
                                Phrases(findings).growth()};
    return {QueryExplainer::tr("Visits %1 of %2")
                .arg(countText(search.visited.size()), Phrases::cells(tree.cells().size())),
            sentences.join(' ').simplified()};
}

Explanation::Paragraph candidatesParagraph(const Findings& findings, const Search& search,
                                           const QString& links)
{
    QString text = Phrases::objectsForm(search.candidates.size()).arg(links);
    if (search.possible == 0)
        text = QueryExplainer::tr("The layers and the roles of the other objects rule them all out.");
    else if (search.candidates.empty())
        text = QueryExplainer::tr("The cells rule all of them out.");
    else if (findings.answer.traits.isList())
        text = QueryExplainer::tr("A scan has no cells to rule any out.") + ' ' + text;
    return {QueryExplainer::tr("Candidates: %1 of %2")
                .arg(countText(search.candidates.size()), Phrases::objects(search.possible)),
            text};
}

} // namespace gridtune::ui
