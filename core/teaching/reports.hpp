#pragma once

// The answers to "why?", as figures. The editor puts them into words.

#include "core/reference/validation.hpp"
#include "core/teaching/tree_inspector.hpp"

namespace gridtune {

enum class Outcome { Split, WithinLimit, AtMaxDepth };
inline constexpr Names<Outcome, 3> outcomeNames{{"split", "within_limit", "at_max_depth"}};

/// Why a cell with that count is split or is not.
Outcome outcomeOf(const Region& cell, Setting setting);

struct CellReport {
    CellIndex cell = 0;
    Outcome outcome = Outcome::WithinLimit;
    std::vector<BodyIndex> counted{};
    std::vector<BodyIndex> tooLarge{}; ///< They reach the cell, and do not count in it.
    std::vector<BodyIndex> kept{};     ///< In a split cell: those that no child takes, and that stay.
    std::vector<BodyIndex> lost{};     ///< Likewise, but that are dropped.
};

/// What looking for partners comes to. Each list is sorted.
struct Search {
    std::vector<CellIndex> visited{};
    std::vector<BodyIndex> candidates{}; ///< What it is tested against.
    std::vector<BodyIndex> hits{};
    std::vector<BodyIndex> missed{}; ///< They touch it, and are not among the candidates.
    std::size_t boxHits = 0;         ///< The candidates whose boxes it meets.
    std::size_t possible = 0;        ///< The candidates that it would have with no tree.
};

struct BodyReport {
    BodyIndex body = 0;
    bool isStored = true;
    std::vector<CellIndex> holding{};
    /// The least depth, among those of its cells and their ancestors, at which it is too large to count.
    std::optional<int> tooLargeFrom{};
    Search search{};
};

/// In the order that a pair goes through them. `Hit` is for one that passes all.
enum class PairStage { Layers, Cells, Boxes, Volumes, Shapes, Hit };
inline constexpr Names<PairStage, 6> pairStageNames{{"layers", "cells", "boxes", "volumes", "shapes", "hit"}};

/// Each stage is worked out, even after one has failed.
struct PairReport {
    std::array<BodyIndex, 2> bodies{};
    std::array<Bounds, 2> boxes{};
    bool layersCollide = false;
    std::vector<CellIndex> shared{};
    bool volumesOverlap = false;
    std::array<double, 2> volumeMeasures{};
    std::optional<double> volumeGap{}; ///< In 2D, by Boost.Geometry.
    bool shapesTouch = false;
    double gap = 0;    ///< By Boost.Geometry. 0 or less if they touch.
    Verdict verdict{}; ///< On what the target really reported of this pair.

    bool overlapsAlong(int axis) const;
    bool passes(PairStage stage) const;
    /// The first that it fails.
    PairStage stage() const;
};

struct ProbeReport {
    Probe probe{};
    bool followsRay = false; ///< Otherwise the target asks with the probe's box.
    Search search{};
};

CellReport reportOnCell(const TreeInspector& inspector, CellIndex cell);
BodyReport reportOnBody(const TreeInspector& inspector, BodyIndex body);
PairReport reportOnPair(const TreeInspector& inspector, BodyIndex a, BodyIndex b, Volume volume);
ProbeReport reportOnProbe(const TreeInspector& inspector);

/// What comes of one candidate. The asker may be the guest.
enum class Meeting { BoxesApart, ShapesApart, Hit };
Meeting meetingOf(const TreeInspector& inspector, BodyIndex asker, BodyIndex other);

using Report = std::variant<std::monostate, CellReport, BodyReport, PairReport, ProbeReport>;

} // namespace gridtune
