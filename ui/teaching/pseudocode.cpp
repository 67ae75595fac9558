#include "ui/teaching/pseudocode.hpp"

#include <QCoreApplication>

namespace gridtune::ui {
namespace {

class Pseudocode {
    Q_DECLARE_TR_FUNCTIONS(Pseudocode)
    using enum Decision;

public:
    explicit Pseudocode(const Answer& answer)
        : m_traits(answer.traits),
          m_trace(answer.trace->value()),
          m_query(std::get_if<QueryReport>(&answer.report))
    {
    }

    std::vector<CodeLine> lines() const
    {
        if (m_trace.operation == TracedOperation::Query)
            return search();
        if (!m_traits.isTree())
            return flatUpkeep();
        return m_trace.operation == TracedOperation::Insert ? treeInsert() : treeRemoval();
    }

private:
    bool has(Decision decision) const
    {
        return std::ranges::count(m_trace.steps, decision, &TraceStep::decision) > 0;
    }

    std::vector<CodeLine> flatUpkeep() const
    {
        const bool isInsert = m_trace.operation == TracedOperation::Insert;
        const CodeLine head{isInsert ? tr("insert(object):") : tr("remove(object):"), {Begin}};
        if (m_traits.isList())
            return {
                head,
                {isInsert ? tr("  add it to the list") : tr("  take it out of the list"), {Store, TakeOut}}};
        return {
            head,
            {tr("  first = floor(min / cell size)")},
            {tr("  last = floor(max / cell size)")},
            {tr("  for each cell from first to last:")},
            {isInsert ? tr("    add it to the cell") : tr("    take it out of the cell"), {Store, TakeOut}}};
    }

    CodeLine counting(const QString& change) const
    {
        return {m_traits.countsAll ? "  " + change : tr("  if small enough: %1").arg(change),
                {Count, TooLarge}};
    }

    std::vector<CodeLine> treeInsert() const
    {
        std::vector<CodeLine> code{{tr("insert(cell):"), {Begin}},
                                   counting(tr("count += 1")),
                                   {tr("  if cell is a leaf:")},
                                   {tr("    store the object"), {Store}},
                                   {tr("    if count > limit && depth < max:"), {StayLeaf}},
                                   {tr("      split, and hand all down"), {Split}}};
        if (m_traits.keepsMisfits)
            code.push_back({tr("  else if no child fits: store it"), {Keep}});
        code.push_back({tr("  else: insert(its children)"), {Descend, Drop}});
        return code;
    }

    std::vector<CodeLine> treeRemoval() const
    {
        return {{tr("remove(cell):"), {Begin}},
                counting(tr("count -= 1")),
                {tr("  if it is here: take it out"), {TakeOut}},
                {tr("  else: remove(its children)"), {Descend, Drop}},
                {m_traits.setting.minDepth > 0 ? tr("  if count <= limit && depth >= min:")
                                               : tr("  if split and count <= limit:"),
                 {StaySplit}},
                {tr("    merge the children"), {Merge}}};
    }

    std::vector<CodeLine> search() const
    {
        std::vector<CodeLine> code;
        if (has(Widen))
            code.push_back({tr("double the box until it is enough"), {Widen}});
        if (m_traits.queryGrowth != Point())
            code.push_back({tr("grow by the largest half-size"), {Begin}});
        if (m_traits.isTree())
            code.push_back({tr("query(cell):"), code.empty() || code.back().decisions.front() != Begin
                                                    ? std::vector{Begin, Visit}
                                                    : std::vector{Visit}});
        else if (m_traits.isHash())
            code.push_back({tr("for each cell that the box touches:"), {Begin, Visit}});
        else
            code.push_back({tr("query():"), {Begin, Visit}});
        code.push_back(
            {m_traits.isList() ? tr("  for each object in the list:") : tr("  for each object in cell:")});
        addTests(code);
        if (m_traits.isTree())
            code.push_back({tr("  query(each child in reach)"), {Descend}});
        return code;
    }

    void addTests(std::vector<CodeLine>& code) const
    {
        if (m_query && m_query->query.owner)
            code.push_back({tr("    skip if it is the owner"), {SkipOwner}});
        code.push_back({tr("    skip if layers ignore it"), {SkipLayer}});
        if (has(SkipBelow))
            code.push_back({tr("    skip if it tests this pair"), {SkipBelow}});
        if (!m_traits.isList())
            code.push_back({tr("    skip if tested already"), {SkipSeen}});
        const QueryKind kind = m_query ? queryKindOf(m_query->query) : QueryKind::Box;
        if (kind == QueryKind::Nearest) {
            code.push_back({tr("    skip if out of range"), {BoxesApart, ShapesApart}});
            code.push_back({tr("    skip if k are nearer"), {Farther}});
            code.push_back({tr("    keep it among the k nearest"), {Hit}});
            return;
        }
        code.push_back({tr("    skip if boxes are apart"), {BoxesApart}});
        code.push_back({tr("    skip if shapes are apart"), {ShapesApart}});
        if (kind == QueryKind::First) {
            code.push_back({tr("    skip if another is nearer"), {Farther}});
            code.push_back({tr("    keep it as the first hit"), {Hit}});
        } else {
            code.push_back({m_query ? tr("    add it to the results") : tr("    report a collision"), {Hit}});
        }
    }

    const StructureTraits& m_traits;
    const Trace& m_trace;
    const QueryReport* m_query;
};

} // namespace

std::vector<CodeLine> pseudocodeOf(const Answer& answer)
{
    return Pseudocode(answer).lines();
}

} // namespace gridtune::ui
