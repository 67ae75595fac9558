#pragma once

#include "core/scene/contact.hpp"
#include "core/scene/scene.hpp"
#include "core/targets/rules.hpp"
#include "core/targets/work.hpp"

#include <stop_token>

namespace gridtune {

/// What a target makes of one frame.
struct Broadphase {
    Bounds root;
    std::vector<Region> cells;
    /// Each at most once, in any order. They may include pairs whose boxes turn out to be apart.
    std::vector<BodyPair> candidates;
    std::uint64_t tests = 0;
    std::size_t tooLarge = 0; ///< Objects too large to count toward a split.
    double milliseconds = 0;  ///< Updating the tree and finding the candidates.
    Work work;                ///< Of a model.
    Warnings warnings;
};

/// How a frame is to be run.
struct RunOptions {
    std::stop_token stop{}; ///< Once it is set, the run may fail.
    /// If not, a target may find the same candidates in a quicker way, and its time means nothing.
    bool isTimed = true;
    /// If not, a target may stop at the tree, and give no candidates.
    bool needsPairs = true;
};

/// One frame, to be counted under many settings.
struct Survey {
    const Frame& frame;
    std::span<const Bounds> boxes;
    std::span<const Setting> settings;
    std::span<const BodyPair> collisions{}; ///< The true ones, if losses are to be counted.
    std::stop_token stop{};                 ///< Once it is set, the answers mean nothing.
};

struct Tally {
    Work work;
    std::uint64_t missed = 0;
};

/// An implementation that a setting is meant for. It may keep its tree between frames, but its
/// cells and candidates must not depend on the frames before.
class Target {
public:
    virtual ~Target() = default;

    /// `boxes[i]` is around `frame.bodies[i]`. Fails if the frame is over a limit.
    virtual Result<Broadphase> run(const Frame& frame, std::span<const Bounds> boxes, Setting setting,
                                   const RunOptions& options = {}) = 0;
    /// For each setting, the counts that `run` would give, without finding any pair. A tree that
    /// lasts is taken to come from the frame of the survey before.
    virtual std::vector<Result<Tally>> survey(const Survey& survey) = 0;
};

struct TargetKind {
    std::string_view name;
    std::string_view title;
    Setting defaults;
    std::unique_ptr<Target> (*create)();
    /// `boxes[i]` is around `frame.bodies[i]`.
    std::unique_ptr<Rules> (*rules)(const Frame& frame, std::span<const Bounds> boxes, const Guest& guest);
    Weights weights;
    /// A model is rebuilt in every frame, and its cost is estimated. The real thing is timed.
    bool isModel = true;
    /// If it can lose collisions: a target to turn to that cannot.
    std::string_view remedy{};
    Touching touching = Touching::Collides;
    int leastDepth = 0; ///< It reads a lower max depth as "use the default".
    int mostDimensions = 3;
    std::string_view exportFormat = "json"; ///< The one that its users are likely to want.
    /// If it is a JavaScript library: how an exported config makes its tree.
    std::string_view javascriptCall{};

    bool canLose() const { return !remedy.empty(); }
    /// What it makes of the setting that it is given. A `Target` takes this one.
    Setting asRead(Setting setting) const
    {
        return {setting.maxDepth < leastDepth ? defaults.maxDepth : setting.maxDepth, setting.cellLimit};
    }
};

std::span<const TargetKind> targetKinds();
/// The error lists the targets that there are.
Result<const TargetKind*> findTarget(std::string_view name);
/// The target must exist, as it does in a checked scene.
const TargetKind& kindOf(const TargetChoice& choice);
/// Refuses a target that cannot run the scene's dimension.
Result<> checkTarget(const Scene& scene);
/// The choice with its target's defaults filled in.
Setting settingOf(const TargetChoice& choice);

} // namespace gridtune
