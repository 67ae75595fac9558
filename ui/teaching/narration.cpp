#include "ui/teaching/narration.hpp"

#include "ui/theme/text.hpp"

namespace gridtune::ui {

Narration::Narration(const Findings& findings)
    : m_trace(*findings.trace()),
      m_traits(findings.answer.traits),
      m_frame(findings.shown->result.frame),
      m_query(std::get_if<QueryReport>(&findings.answer.report)),
      m_say(findings)
{
}

QString Narration::subject() const
{
    if (!m_query)
        return m_say.bodyName(*m_trace.body);
    return tr("query %1").arg(m_query->index);
}

QString Narration::title() const
{
    // In the order of TracedOperation.
    const std::array forms{tr("Inserting %1"), tr("Removing %1"),
                           m_query ? tr("Running %1") : tr("Querying with %1")};
    return forms[static_cast<std::size_t>(m_trace.operation)].arg(subject());
}

QString Narration::beginning() const
{
    // These are in the order of Structure.
    const std::array structures{tr("tree"), tr("hash"), tr("list")};
    const std::array starts{tr("It starts at the root."), tr("Its box gives the cells directly."), QString()};
    const std::array forms{tr("This is the %2 without %1, before the insert."),
                           tr("This is the %2 with %1 in it, before the removal."),
                           tr("What does %1 find in the %2?")};
    const auto structure = static_cast<std::size_t>(m_traits.structure);
    const QString growth = m_trace.operation == TracedOperation::Query ? m_say.growth() : QString();
    const QStringList sentences{
        forms[static_cast<std::size_t>(m_trace.operation)].arg(subject(), structures[structure]),
        growth.isEmpty() ? starts[structure] : growth};
    return sentences.join(' ').trimmed();
}

QString Narration::ending() const
{
    const auto count = [&](std::initializer_list<Decision> wanted) {
        return countText(std::ranges::count_if(m_trace.steps, [&](const TraceStep& step) {
            return std::ranges::count(wanted, step.decision) > 0;
        }));
    };
    using enum Decision;
    if (m_trace.operation == TracedOperation::Query) {
        const QString cells = m_traits.isList() ? QString() : tr("Cells visited: %1.").arg(count({Visit}));
        const QString found = m_query ? tr("Results: %1.").arg(countText(m_query->results.size()))
                                      : tr("Collisions: %1.").arg(count({Hit}));
        const QString missed = m_query && !m_query->misses.empty()
                                   ? tr("Missed: %1.").arg(countText(m_query->misses.size()))
                                   : QString();
        return tr("Done. %1 Candidates: %2. %3 %4")
            .arg(cells, count({BoxesApart, ShapesApart, Farther, Hit}), found, missed)
            .simplified();
    }
    if (!m_traits.isTree())
        return m_traits.isList() ? tr("Done.") : tr("Done. Cells changed: %1.").arg(count({Store, TakeOut}));
    return (m_trace.operation == TracedOperation::Insert ? tr("Done. Cells visited: %1. Splits: %2.")
                                                         : tr("Done. Cells visited: %1. Merges: %2."))
        .arg(count({Count, TooLarge}), count({Split, Merge}));
}

QString Narration::descent(const TraceStep& step) const
{
    const CellTree& tree = *m_trace.real;
    QStringList children;
    for (const CellIndex child : tree.children(tree.pathTo(step.cell).back(), step.children))
        children.append(m_say.indexOf(tree[child]));
    if (children.isEmpty())
        return tr("The cell has split, but the query goes into none of its children.");
    return tr("The cell has split, so go on to %1 of its %2 children: %3.")
        .arg(children.size())
        .arg(tree.childCount())
        .arg(children.join(QStringLiteral(", ")));
}

QString Narration::storing(const TraceStep& step) const
{
    const QString objects = Phrases::objects(step.cell.objects);
    if (m_traits.isTree())
        return tr("This is a leaf, so %1 is stored here. It now holds %2.").arg(subject(), objects);
    if (m_traits.isList())
        return tr("Object %1 goes into the list, which now holds %2.").arg(subject(), objects);
    return step.cell.objects == 1
               ? tr("Cell %1 was empty, so the hash makes it, and stores %2 there.")
                     .arg(m_say.indexOf(step.cell), subject())
               : tr("Cell %1 stores %2, and now holds %3.").arg(m_say.indexOf(step.cell), subject(), objects);
}

QString Narration::takingOut(const TraceStep& step) const
{
    const QString objects = Phrases::objects(step.cell.objects);
    if (m_traits.isList())
        return tr("Object %1 is taken out of the list. That leaves %2.").arg(subject(), objects);
    if (m_traits.isHash() && step.cell.objects == 0)
        return tr("Cell %1 stores only %2, so the hash drops the cell.")
            .arg(m_say.indexOf(step.cell), subject());
    return tr("This cell stores %1, so it is taken out. That leaves %2.").arg(subject(), objects);
}

QString Narration::widening(std::size_t attempt) const
{
    return tr("A box %1 wide does not settle which objects are nearest, so the game doubles it and queries "
              "again.")
        .arg(roughText(longestSideOf(m_query->earlierBoxes[attempt])));
}

QString Narration::visiting(const TraceStep& step) const
{
    const QString cell = m_say.cellName(step.cell);
    const QString objects = Phrases::objects(step.cell.objects);
    if (m_traits.isList())
        return tr("Go through the whole list, which holds %1.").arg(objects);
    if (m_traits.isHash() && step.cell.objects == 0)
        return tr("Visit %1. The hash has nothing there.").arg(cell);
    if (!step.cell.leaf && step.cell.objects == 0)
        return tr("Visit %1. It has split, and stores nothing itself.").arg(cell);
    return tr("Visit %1, which stores %2.").arg(cell, objects);
}

QString Narration::hit(const TraceStep& step) const
{
    const QString other = m_say.bodyName(*step.other);
    const QueryKind kind = m_query ? queryKindOf(m_query->query) : QueryKind::Box;
    if (kind < QueryKind::Ray)
        return (m_query ? tr("The box of %1 is in reach, and its shape is touched: a result.")
                        : tr("The box of %1 is in reach, and its shape is touched: a collision."))
            .arg(other);
    const QString distance = roughText(step.distance);
    if (step.displaced)
        return tr("Object %1, at a distance of %2, takes the place of %3.")
            .arg(other, distance, m_say.bodyName(*step.displaced));
    return (kind == QueryKind::Ray ? tr("The ray meets %1 at a distance of %2: a result.")
                                   : tr("Object %1 is at a distance of %2, and is kept for now."))
        .arg(other, distance);
}

QString Narration::sentenceAt(std::size_t step) const
{
    const TraceStep& now = m_trace.steps[step];
    const QString cell = m_say.cellName(now.cell);
    const QString other = now.other ? m_say.bodyName(*now.other) : QString();
    switch (now.decision) {
    case Decision::Begin:
        return beginning();
    case Decision::Count:
        return (m_trace.operation == TracedOperation::Insert ? tr("In %1, the count goes up to %2.")
                                                             : tr("In %1, the count goes down to %2."))
            .arg(cell, countText(now.cell.count));
    case Decision::TooLarge:
        return tr("In %1, %2 is too large to count: it touches more than 2 cells along an axis.")
            .arg(cell, subject());
    case Decision::Store:
        return storing(now);
    case Decision::Keep:
        return tr("No child can hold the whole of %1, so it is stored here.").arg(subject());
    case Decision::Drop:
        return tr("This tree drops %1. %2").arg(subject(), m_say.dropReason(*m_trace.body));
    case Decision::Descend:
        return descent(now);
    case Decision::TakeOut:
        return takingOut(now);
    case Decision::Split:
        return tr("%1: it splits, and hands its objects down.").arg(m_say.reason(now.cell));
    case Decision::StayLeaf:
        return tr("%1: it stays a leaf.").arg(m_say.reason(now.cell));
    case Decision::Merge:
        return tr("Back in %1. %2: its children merge.").arg(cell, m_say.reason(now.cell));
    case Decision::StaySplit:
        return tr("Back in %1. %2: it stays split.").arg(cell, m_say.reason(now.cell));
    case Decision::Widen:
        return widening(step - 1);
    case Decision::Visit:
        return visiting(now);
    case Decision::SkipSeen:
        return tr("Object %1 was in an earlier cell too, and has been tested.").arg(other);
    case Decision::SkipLayer:
        return tr("Object %1 is in the layer %2, which %3 does not collide with.")
            .arg(other, m_say.layerName(m_frame.bodies[*now.other].layer), subject());
    case Decision::SkipOwner:
        return tr("Object %1 owns the query, which never finds it.").arg(other);
    case Decision::SkipBelow:
        return tr("Object %1 is stored below %2, and tests this pair in its own query.")
            .arg(other, subject());
    case Decision::BoxesApart:
        return tr("The box of %1 is out of reach, so its shape need not be looked at.").arg(other);
    case Decision::ShapesApart:
        return tr("The box of %1 is in reach, but its shape is not.").arg(other);
    case Decision::Farther:
        return tr("Object %1, at a distance of %2, is no nearer than what is kept already.")
            .arg(other, roughText(now.distance));
    case Decision::Hit:
        return hit(now);
    case Decision::End:
        break;
    }
    return ending();
}

} // namespace gridtune::ui
