#pragma once

#include "core/scene/scene.hpp"
#include "core/targets/cells.hpp"

namespace gridtune {

/// What a target makes of one frame.
struct Broadphase {
    Bounds root;
    std::vector<TreeCell> cells;
    /// Each at most once, in any order. They may include pairs whose boxes turn out to be apart.
    std::vector<BodyPair> candidates;
    std::uint64_t tests = 0;
    std::size_t oversized = 0; ///< Objects too large to count toward a split.
    double milliseconds = 0;   ///< Updating the tree and finding the candidates.
    Warnings warnings;
};

/// An implementation that a setting is meant for. It may keep its tree between frames, but only
/// the time that it reports may depend on the frames before.
class Target {
public:
    virtual ~Target() = default;

    /// `boxes[i]` is around `frame.bodies[i]`. Fails if the frame is over a limit.
    virtual Result<Broadphase> run(const Frame& frame, std::span<const Bounds> boxes, Setting setting) = 0;
};

struct TargetKind {
    std::string_view name;
    std::string_view title;
    Setting defaults;
    std::unique_ptr<Target> (*create)();
};

std::span<const TargetKind> targetKinds();
/// The error lists the targets that there are.
Result<const TargetKind*> findTarget(std::string_view name);
/// The choice with its target's defaults filled in. The target must exist.
Setting settingOf(const GridChoice& choice);

} // namespace gridtune
