#pragma once

#include "core/scene/setting.hpp"
#include "core/targets/frame_input.hpp"
#include "core/targets/regions.hpp"
#include "core/targets/work.hpp"

#include <functional>
#include <stop_token>

namespace gridtune {

/// What a target makes of one frame.
struct Broadphase {
    Bounds root;
    std::vector<Region> regions;
    /// Each at most once, in any order. They may include pairs whose boxes turn out to be apart.
    std::vector<BodyPair> candidates;
    QueryResults queryResults;
    Work work;
    std::size_t tooLarge = 0; ///< Objects too large to count toward a split.
    double milliseconds = 0;  ///< Of the upkeep and the searches, if the target is timed.
    Warnings warnings;
};

/// How a frame is to be run.
struct RunOptions {
    std::stop_token stop{}; ///< Once it is set, the run may fail.
    /// If not, a target may find the same results in a quicker way, and the frame's cost means nothing.
    bool isTimed = true;
    /// If not, a target may give no candidates.
    bool needsPairs = true;
};

/// The true results of a frame.
struct Truth {
    std::vector<BodyPair> collisions{}; ///< Only where misses are to be counted.
    QueryResults queryResults{};
};

struct Tally {
    Work work;
    std::uint64_t missed = 0;
    bool isOverBudget = false; ///< The count was given up, and `work` is only a part of it.
};

/// The cost past which a count may be given up.
struct CostBudget {
    const Weights* weights = nullptr;
    double milliseconds = HUGE_VAL;

    bool isSpent(const Work& work) const { return weights && weights->milliseconds(work) > milliseconds; }
};

using SettingTest = std::function<bool(const Setting&)>;

/// Counts one frame under many settings, without finding its pairs. Settings that give the same structure are
/// counted once.
class FrameCounter {
public:
    virtual ~FrameCounter() = default;

    /// The work that `Target::run` would report. Fails if the frame is over a limit.
    Result<Tally> count(const Setting& setting, CostBudget budget = {});

protected:
    struct Outcome {
        Result<Tally> tally;
        SettingTest isSharedBy{}; ///< Which other settings would end in the same way, if that is known.
    };

private:
    virtual Outcome countAfresh(const Setting& setting, CostBudget budget) = 0;

    std::vector<Outcome> m_outcomes;
};

/// An implementation of a broadphase. It may keep its structure between frames, but its regions and results
/// must not depend on the frames before. Settings are complete, and as the target reads them.
class Target {
public:
    virtual ~Target() = default;

    /// Fails if the frame is over a limit.
    virtual Result<Broadphase> run(const FrameInput& input, const Setting& setting,
                                   const RunOptions& options = {}) = 0;
    /// Its arguments must outlive the counter. Once `stop` is set, the counts mean nothing.
    virtual std::unique_ptr<FrameCounter> counter(const FrameInput& input, const Truth& truth,
                                                  const std::stop_token& stop) const = 0;
};

} // namespace gridtune
