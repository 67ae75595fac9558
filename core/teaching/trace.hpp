#pragma once

#include "core/teaching/reports.hpp"

namespace gridtune {

enum class Operation { Insert, Remove, Query };
inline constexpr Names<Operation, 3> operationNames{{"insert", "remove", "query"}};

enum class Decision {
    Begin,
    Count,    ///< The cell's count goes up or down by one.
    TooLarge, ///< It does not.
    Store,    ///< In a leaf.
    Keep,     ///< In a split cell, since no child takes the object.
    Lose,     ///< No child takes the object, and the cell does not keep it.
    Descend,  ///< Into the step's `children`.
    TakeOut,  ///< Of the cell that stores it.
    // What comes of comparing the count with the setting.
    Split,
    StayLeaf,
    Merge,
    StaySplit,
    // A query enters a cell, and makes one of the rest of each `other` in it.
    Visit,
    SkipSeen,
    SkipLayer,
    BoxesApart,
    ShapesApart,
    Hit,
    End,
};

struct TraceStep {
    Decision decision = Decision::Begin;
    Region cell{}; ///< As the step leaves it.
    unsigned children = 0;
    std::optional<BodyIndex> other{};
    std::size_t edits = 0; ///< How many of the trace's have been made by its end.
};

/// An insert, a removal or a query, one decision at a time. It starts with `Begin` and ends with `End`.
///
/// An insert goes from the tree that the frame would have without the object to the real one, and a removal
/// goes back.
struct Trace {
    struct Edit {
        CellIndex cell;
        Region value;
    };

    Operation operation = Operation::Query;
    BodyIndex body = 0; ///< The inspector's guest, for a probe.
    std::shared_ptr<const CellTree> real;
    std::vector<Edit> edits{}; ///< To the real tree.
    std::vector<TraceStep> steps{};

    /// The tree as that step leaves it.
    std::vector<Region> cellsAt(std::size_t step) const;
};

/// Only a stored object can be inserted or removed. Fails if it takes too many steps.
Result<Trace> traceOf(const TreeInspector& inspector, Operation operation, BodyIndex body);

} // namespace gridtune
