#include "ui/teaching/narration.hpp"

#include "ui/teaching/phrases.hpp"
#include "ui/theme/text.hpp"

namespace gridtune::ui {

std::vector<Narration::Line> Narration::pseudocode() const
{
    using enum Decision;
    if (m_trace.operation == Operation::Query)
        return {{tr("query(cell):"), {Begin, Visit}},
                {tr("  for each object in cell:"), {}},
                {tr("    skip if layers ignore it"), {SkipLayer}},
                {tr("    skip if tested already"), {SkipSeen}},
                {tr("    skip if boxes are apart"), {BoxesApart}},
                {tr("    skip if shapes are apart"), {ShapesApart}},
                {tr("    report a hit"), {Hit}},
                {tr("  query(each child in reach)"), {Descend}}};

    const auto counting = [&](const QString& change) {
        return Line{m_findings.answer.countsAll ? "  " + change : tr("  if small enough: %1").arg(change),
                    {Count, TooLarge}};
    };
    if (m_trace.operation == Operation::Remove)
        return {{tr("remove(cell):"), {Begin}},
                counting(tr("count -= 1")),
                {tr("  if it is here: take it out"), {TakeOut}},
                {tr("  else: remove(its children)"), {Descend, Lose}},
                {tr("  if split and count <= limit:"), {StaySplit}},
                {tr("    merge the children"), {Merge}}};

    std::vector<Line> lines{{tr("insert(cell):"), {Begin}},
                            counting(tr("count += 1")),
                            {tr("  if cell is a leaf:"), {}},
                            {tr("    store the object"), {Store}},
                            {tr("    if count > limit && depth < max:"), {StayLeaf}},
                            {tr("      split, and hand all down"), {Split}},
                            {tr("  else: insert(its children)"), {Descend}}};
    if (m_findings.answer.keepsMisfits)
        lines.insert(lines.end() - 1, {tr("  else if no child fits: store it"), {Keep}});
    else
        lines.back().decisions.push_back(Lose);
    return lines;
}

QString Narration::title() const
{
    // In the order of Operation.
    const std::array forms{tr("Inserting %1"), tr("Removing %1"), tr("Querying with %1")};
    return forms[static_cast<std::size_t>(m_trace.operation)].arg(Phrases(m_findings).bodyName(m_trace.body));
}

QString Narration::beginning() const
{
    const std::array forms{tr("This is the tree without %1. The insert starts at the root."),
                           tr("This is the tree with %1 in it. The removal starts at the root."),
                           tr("What does %1 touch? The query starts at the root.")};
    return forms[static_cast<std::size_t>(m_trace.operation)].arg(Phrases(m_findings).bodyName(m_trace.body));
}

QString Narration::ending() const
{
    const auto count = [&](std::initializer_list<Decision> wanted) {
        return countText(std::ranges::count_if(m_trace.steps, [&](const TraceStep& step) {
            return std::ranges::count(wanted, step.decision) > 0;
        }));
    };
    using enum Decision;
    if (m_trace.operation == Operation::Query)
        return tr("Done. Cells visited: %1. Tests: %2. Hits: %3.")
            .arg(count({Visit}), count({BoxesApart, ShapesApart, Hit}), count({Hit}));
    return (m_trace.operation == Operation::Insert ? tr("Done. Cells visited: %1. Splits: %2.")
                                                   : tr("Done. Cells visited: %1. Merges: %2."))
        .arg(count({Count, TooLarge}), count({Split, Merge}));
}

QString Narration::descent(const TraceStep& step) const
{
    const CellTree& tree = *m_trace.real;
    QStringList children;
    for (const CellIndex child : tree.children(tree.pathTo(step.cell).back(), step.children))
        children.append(Phrases(m_findings).indexOf(tree[child]));
    if (children.isEmpty())
        return tr("The cell has split, but the query goes into none of its children.");
    return tr("The cell has split, so go on to %1 of its %2 children: %3.")
        .arg(children.size())
        .arg(tree.childCount())
        .arg(children.join(QStringLiteral(", ")));
}

QString Narration::sentenceAt(std::size_t step) const
{
    const Phrases say(m_findings);
    const TraceStep& now = m_trace.steps[step];
    const QString cell = say.cellName(now.cell);
    const QString own = say.bodyName(m_trace.body);
    const QString other = now.other ? say.bodyName(*now.other) : QString();
    switch (now.decision) {
    case Decision::Begin:
        return beginning();
    case Decision::Count:
        return (m_trace.operation == Operation::Insert ? tr("In %1, the count goes up to %2.")
                                                       : tr("In %1, the count goes down to %2."))
            .arg(cell, countText(now.cell.count));
    case Decision::TooLarge:
        return tr("In %1, %2 is too large to count: it touches more than 2 cells along an axis.")
            .arg(cell, own);
    case Decision::Store:
        return tr("This is a leaf, so %1 is stored here. It now holds %2.")
            .arg(own, Phrases::objects(now.cell.objects));
    case Decision::Keep:
        return tr("No child can hold the whole of %1, so it is stored here.").arg(own);
    case Decision::Lose:
        return tr("No child takes %1, which lies flat on a midline. This tree loses it.").arg(own);
    case Decision::Descend:
        return descent(now);
    case Decision::TakeOut:
        return tr("This cell stores %1, so it is taken out. That leaves %2.")
            .arg(own, Phrases::objects(now.cell.objects));
    case Decision::Split:
        return tr("%1: it splits, and hands its objects down.").arg(say.reason(now.cell));
    case Decision::StayLeaf:
        return tr("%1: it stays a leaf.").arg(say.reason(now.cell));
    case Decision::Merge:
        return tr("Back in %1. %2: its children merge.").arg(cell, say.reason(now.cell));
    case Decision::StaySplit:
        return tr("Back in %1. %2: it stays split.").arg(cell, say.reason(now.cell));
    case Decision::Visit:
        if (!now.cell.leaf && now.cell.objects == 0)
            return tr("Visit %1. It has split, and stores nothing itself.").arg(cell);
        return tr("Visit %1, which stores %2.").arg(cell, Phrases::objects(now.cell.objects));
    case Decision::SkipSeen:
        return tr("Object %1 was in an earlier cell too, and has been tested.").arg(other);
    case Decision::SkipLayer:
        return tr("Object %1 is in the layer %2, which %3 does not collide with.")
            .arg(other, say.layerName(*now.other), own);
    case Decision::BoxesApart:
        return tr("The box of %1 is out of reach, so its shape need not be looked at.").arg(other);
    case Decision::ShapesApart:
        return tr("The box of %1 is in reach, but its shape is not touched.").arg(other);
    case Decision::Hit:
        return tr("The box of %1 is in reach, and its shape is touched: a hit.").arg(other);
    case Decision::End:
        break;
    }
    return ending();
}

} // namespace gridtune::ui
