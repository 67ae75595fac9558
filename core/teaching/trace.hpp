#pragma once

#include "core/teaching/reports.hpp"

namespace gridtune {

enum class TracedOperation { Insert, Remove, Query };
inline constexpr Names<TracedOperation, 3> operationNames{{"insert", "remove", "query"}};

enum class Decision {
    Begin,
    Count,    ///< The cell's count goes up or down by one.
    TooLarge, ///< It does not.
    Store,    ///< In a leaf.
    Keep,     ///< In a split cell, since no child takes the object.
    Drop,     ///< No child takes the object, and the cell does not keep it.
    Descend,  ///< Into the step's `children`.
    TakeOut,  ///< Of the cell that stores it.
    // What comes of comparing the count with the setting.
    Split,
    StayLeaf,
    Merge,
    StaySplit,
    /// One of a nearest query's earlier boxes was too small. These steps follow `Begin`, in their order.
    Widen,
    // A query enters a cell, and makes one of the rest of each `other` in it.
    Visit,
    SkipSeen,
    SkipLayer,
    SkipOwner,
    SkipBelow, ///< It is stored below the querying object, and tests the pair itself.
    BoxesApart,
    ShapesApart,
    Farther, ///< Than all the results that a first-hit or a nearest query has room for.
    Hit,
    End,
};

struct TraceStep {
    Decision decision = Decision::Begin;
    Region cell{}; ///< As the step leaves it. `Begin`, `Widen` and `End` are in no cell.
    unsigned children = 0;
    std::optional<BodyIndex> other{};
    double distance = 0;                  ///< To `other`, if a query reaches it.
    std::optional<BodyIndex> displaced{}; ///< The result that a nearer one takes the place of.
    std::size_t edits = 0;                ///< How many of the trace's have been made by its end.

    bool isInCell() const
    {
        return decision != Decision::Begin && decision != Decision::Widen && decision != Decision::End;
    }
};

/// An insert, a removal or a query, one decision at a time. It starts with `Begin` and ends with `End`.
///
/// An insert goes from the cells that the frame would have without the object to the real ones, and a removal
/// goes back.
struct Trace {
    struct Edit {
        CellIndex cell;
        Region value;
    };

    TracedOperation operation = TracedOperation::Query;
    std::optional<BodyIndex> body{}; ///< None if it is of a query that is no object.
    std::shared_ptr<const CellTree> real{};
    bool dropsEmptyCells = false; ///< As a hash does.
    std::vector<Edit> edits{};    ///< To the real cells.
    std::vector<TraceStep> steps{};

    /// The cells as that step leaves them.
    std::vector<Region> cellsAt(std::size_t step) const;
    /// The hits that are kept by the end of that step, nearest first.
    std::vector<QueryHit> resultsAt(std::size_t step) const;
};

/// Only a stored object can be inserted or removed, and a passive one has no query.
bool canUndergo(const Body& body, TracedOperation operation);

// These fail if they take too many steps.
Result<Trace> traceOf(const StructureInspector& inspector, TracedOperation operation, BodyIndex body);
Result<Trace> traceOf(const StructureInspector& inspector, const QueryReport& report);

} // namespace gridtune
