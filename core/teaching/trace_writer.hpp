#pragma once

#include "core/base/limits.hpp"
#include "core/teaching/trace.hpp"

#include <map>

namespace gridtune {

/// Takes down the steps of a trace, and the changes that they make to the cells.
class TraceWriter {
public:
    TraceWriter(const StructureInspector& inspector, TracedOperation operation, std::optional<BodyIndex> body)
        : m_trace{operation, body, inspector.sharedCells(), inspector.traits().isHash()}
    {
    }

    /// Once it is, the trace will fail, and its writers should stop.
    bool isTooLong() const { return m_trace.steps.size() > limits::traceSteps; }
    std::size_t editCount() const { return m_trace.edits.size(); }

    Region now(CellIndex cell) const;
    void set(CellIndex cell, const Region& value);
    void add(CellIndex cell, std::uint32_t Region::* member, int amount);
    void note(TraceStep step);
    void note(Decision decision, CellIndex cell, unsigned children = 0)
    {
        note({decision, now(cell), children});
    }
    /// Adds `End`.
    Result<Trace> finish();

private:
    Trace m_trace;
    std::map<CellIndex, Region> m_edited;
};

// Each writes all the steps but `End`.
void writeInsert(TraceWriter& writer, const StructureInspector& inspector, BodyIndex body);
void writeRemoval(TraceWriter& writer, const StructureInspector& inspector, BodyIndex body);
void writeSearch(TraceWriter& writer, const StructureInspector& inspector, BodyIndex body);
void writeSearch(TraceWriter& writer, const StructureInspector& inspector, const QueryReport& report);

} // namespace gridtune
