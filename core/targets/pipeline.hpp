#pragma once

#include "core/scene/playback.hpp"
#include "core/targets/target.hpp"

#include <functional>

namespace gridtune {

struct FrameCounts {
    std::size_t objects = 0;
    std::size_t cells = 0;
    std::size_t leaves = 0;
    int depth = 0;
    std::size_t entries = 0;
    std::size_t tooLarge = 0;
    std::uint64_t allPairs = 0; ///< Of colliding layers: the tests that no tree at all would need.
    std::uint64_t tests = 0;
    std::size_t boxPairs = 0;
    std::size_t volumePairs = 0; ///< The box pairs that also pass the scene's volume.
    std::size_t hits = 0;
};

/// A frame and all that its target made of it.
struct FrameResult {
    Frame frame;
    Bounds root;
    std::vector<Region> cells;
    TreeChanges changes;            ///< Since the pipeline's run before.
    std::vector<BodyPair> boxPairs; ///< Sorted.
    std::vector<BodyPair> hits;     ///< The box pairs that pass the exact test.
    FrameCounts counts;
    /// Of the broadphase alone: milliseconds, or for a model an estimate that has no unit.
    double cost = 0;
    Touching touching = Touching::Collides;
    Warnings warnings;
};

/// The box around each body.
std::vector<Bounds> boxesOf(const Frame& frame);

/// Takes frames through the scene's target and the exact tests. The editor and the command line share it.
class Pipeline {
public:
    Result<FrameResult> run(const Playback& playback, int index);
    /// With any choice. A run that was stopped leaves the pipeline fit for the next.
    Result<FrameResult> run(const Playback& playback, int index, const TargetChoice& choice,
                            const RunOptions& options = {});

private:
    const TargetKind* m_kind = nullptr;
    std::unique_ptr<Target> m_target;
    std::vector<Region> m_cellsBefore;
};

/// Runs the frames in order, until one fails or `visit` returns false.
Result<> forEachFrame(const SceneSnapshot& scene, const std::function<bool(const FrameResult&)>& visit,
                      const RunOptions& options = {});

} // namespace gridtune
