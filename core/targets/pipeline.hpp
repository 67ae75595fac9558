#pragma once

#include "core/scene/playback.hpp"
#include "core/targets/target.hpp"
#include "core/targets/target_kind.hpp"

#include <functional>

namespace gridtune {

struct FrameCounts {
    std::size_t objects = 0;
    std::size_t swept = 0; ///< The objects that have a path in this frame.
    std::size_t cells = 0;
    std::size_t leaves = 0;
    int depth = 0;
    std::size_t entries = 0;
    std::size_t tooLarge = 0;
    std::uint64_t allPairs = 0; ///< That could collide: the tests that no structure at all would need.
    std::uint64_t tests = 0;
    std::size_t boxPairs = 0;
    std::size_t volumePairs = 0; ///< The box pairs that also pass the scene's volume.
    std::size_t hits = 0;
    // Of `Frame::queries` alone.
    std::size_t queries = 0;
    std::uint64_t queryTests = 0;
    std::size_t queryHits = 0;
};

/// A frame and all that its target made of it.
struct FrameResult {
    Frame frame;
    Bounds root;
    std::vector<Region> regions;
    TreeChanges changes;            ///< Since the pipeline's run before.
    std::vector<BodyPair> boxPairs; ///< Sorted.
    std::vector<BodyPair> hits;     ///< The box pairs that pass the exact test.
    QueryResults queryResults;
    FrameCounts counts;
    /// Of the broadphase alone, in milliseconds. Unless the target is timed, this is an estimate for the
    /// machine that its weights were fitted on.
    double cost = 0;
    Touching touching = Touching::Collides;
    Warnings warnings;
};

/// Takes the candidates, which are in `boxPairs`, each once, through the boxes, the volume and the shapes.
void narrowDown(FrameResult& result, Volume volume, const std::stop_token& stop);

/// Takes frames through the scene's target and the exact tests. The editor and the command line share it.
class Pipeline {
public:
    Result<FrameResult> run(const Playback& playback, int index);
    /// With any choice. A run that was stopped leaves the pipeline fit for the next.
    Result<FrameResult> run(const Playback& playback, int index, const TargetChoice& choice,
                            const RunOptions& options = {});
    /// A frame that stands alone, such as a copy with one more query. Its cost is that of a first frame.
    Result<FrameResult> run(Frame frame, const TargetChoice& choice, Volume volume = Volume::Aabb,
                            const RunOptions& options = {});

private:
    Result<FrameResult> runAfter(const Placements* before, Frame frame, const TargetChoice& choice,
                                 Volume volume, const RunOptions& options);

    const TargetKind* m_kind = nullptr;
    std::unique_ptr<Target> m_target;
    std::vector<Region> m_innerRegions; ///< Of the run before.
};

/// Runs the frames in order, until one fails or `visit` returns false.
Result<> forEachFrame(const SceneSnapshot& scene, const std::function<bool(const FrameResult&)>& visit,
                      const RunOptions& options = {});

} // namespace gridtune
