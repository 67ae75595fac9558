#pragma once

// The answers to "why?", as figures. The editor puts them into words.

#include "core/reference/validation.hpp"
#include "core/teaching/query_report.hpp"

namespace gridtune {

/// `ForcedSplit` is for a cell within the limit that has not reached the min depth.
enum class Outcome { Split, WithinLimit, AtMaxDepth, ForcedSplit };
inline constexpr Names<Outcome, 4> outcomeNames{{"split", "within_limit", "at_max_depth", "forced_split"}};

/// Why a tree's cell with that count is split or is not.
Outcome outcomeOf(const Region& cell, const TreeSetting& setting);

enum class DropCause {
    OnMidline, ///< A box with no width or no height lies on neither side of it.
    Outside    ///< A circle is tested against each child's own rectangle, and touches none.
};

/// Why a tree that has dropped this body did so.
DropCause dropCauseOf(const Body& body);

struct CellReport {
    Region cell{};
    std::optional<Outcome> outcome{}; ///< In a tree.
    std::vector<BodyIndex> counted{};
    std::vector<BodyIndex> tooLarge{}; ///< They reach the cell, and do not count in it.
    std::vector<BodyIndex> kept{};     ///< In a split cell: those that no child takes, and that stay.
    std::vector<BodyIndex> dropped{};  ///< Likewise, but that are stored nowhere.
};

struct BodyReport {
    BodyIndex body = 0;
    std::vector<CellIndex> holding{};
    /// The least depth, among those of its cells and their ancestors, at which it is too large to count.
    std::optional<int> tooLargeFrom{};
    /// Its candidates include the objects that find it. A passive object has only those, and visits no cell.
    Search search{};
    std::vector<std::uint32_t> ownQueries{}; ///< Those of the frame's that it owns.
};

/// In the order that a pair goes through them. `Hit` is for one that passes all.
enum class PairStage { Layers, Cells, Boxes, Volumes, Shapes, Hit };
inline constexpr Names<PairStage, 6> pairStageNames{{"layers", "cells", "boxes", "volumes", "shapes", "hit"}};

/// Each stage is worked out, even after one has failed.
struct PairReport {
    std::array<BodyIndex, 2> bodies{};
    std::array<Bounds, 2> boxes{};
    bool canPair = false; ///< By their layers and their roles.
    std::vector<CellIndex> shared{};
    bool volumesOverlap = false;
    std::array<double, 2> volumeMeasures{};
    std::optional<double> volumeGap{}; ///< In 2D, by Boost.Geometry.
    bool shapesTouch = false;
    double gap = 0;    ///< By Boost.Geometry, at their nearest if one is swept. 0 or less if they touch.
    Verdict verdict{}; ///< On what the target really reported of this pair.

    bool overlapsAlong(int axis) const;
    bool passes(PairStage stage) const;
    /// The first that it fails.
    PairStage stage() const;
};

CellReport reportOnCell(const StructureInspector& inspector, const Region& wanted);
BodyReport reportOnBody(const StructureInspector& inspector, BodyIndex body);
PairReport reportOnPair(const StructureInspector& inspector, BodyIndex a, BodyIndex b, Volume volume);

Meeting meetingOf(const Frame& frame, BodyIndex a, BodyIndex b);

using Report = std::variant<std::monostate, CellReport, BodyReport, PairReport, QueryReport>;

/// Null unless the report is on one object or a query.
const Search* searchIn(const Report* report);

} // namespace gridtune
