#include "core/teaching/trace.hpp"

#include "core/teaching/trace_writer.hpp"

namespace gridtune {

Region TraceWriter::now(CellIndex cell) const
{
    const auto edited = m_edited.find(cell);
    return edited == m_edited.end() ? (*m_trace.real)[cell] : edited->second;
}

void TraceWriter::set(CellIndex cell, const Region& value)
{
    m_edited[cell] = value;
    m_trace.edits.push_back({cell, value});
}

void TraceWriter::add(CellIndex cell, std::uint32_t Region::* member, int amount)
{
    Region value = now(cell);
    value.*member += amount;
    set(cell, value);
}

void TraceWriter::note(TraceStep step)
{
    step.edits = m_trace.edits.size();
    if (!isTooLong())
        m_trace.steps.push_back(step);
}

Result<Trace> TraceWriter::finish()
{
    note({Decision::End});
    if (isTooLong())
        return fail(overLimit(limits::traceSteps, "steps; choose something smaller, or a coarser setting"));
    return std::move(m_trace);
}

std::vector<Region> Trace::cellsAt(std::size_t step) const
{
    std::vector<Region> all = real->cells();
    for (const Edit& edit : std::span(edits).first(steps[step].edits))
        all[edit.cell] = edit.value;
    std::vector<Region> cells;
    for (CellIndex cell = 0; cell < all.size(); cell = all[cell].leaf ? real->endOf(cell) : cell + 1) {
        if (!dropsEmptyCells || all[cell].objects > 0)
            cells.push_back(all[cell]);
    }
    return cells;
}

std::vector<QueryHit> Trace::resultsAt(std::size_t step) const
{
    std::vector<QueryHit> hits;
    for (const TraceStep& made : std::span(steps).first(step + 1)) {
        if (made.displaced)
            *std::ranges::find(hits, *made.displaced, &QueryHit::body) = {*made.other, made.distance};
        else if (made.decision == Decision::Hit)
            hits.push_back({*made.other, made.distance});
    }
    std::ranges::sort(hits, isNearer);
    return hits;
}

bool canUndergo(const Body& body, TracedOperation operation)
{
    return operation == TracedOperation::Query ? body.queries() : body.isStored();
}

Result<Trace> traceOf(const StructureInspector& inspector, TracedOperation operation, BodyIndex body)
{
    if (!canUndergo(inspector.frame().bodies[body], operation))
        return fail(operation == TracedOperation::Query ? "a passive object never queries"
                                                        : "only a stored object can be inserted or removed");
    TraceWriter writer(inspector, operation, body);
    if (operation == TracedOperation::Insert)
        writeInsert(writer, inspector, body);
    else if (operation == TracedOperation::Remove)
        writeRemoval(writer, inspector, body);
    else
        writeSearch(writer, inspector, body);
    return writer.finish();
}

Result<Trace> traceOf(const StructureInspector& inspector, const QueryReport& report)
{
    TraceWriter writer(inspector, TracedOperation::Query, std::nullopt);
    writeSearch(writer, inspector, report);
    return writer.finish();
}

} // namespace gridtune
