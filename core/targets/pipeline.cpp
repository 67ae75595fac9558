#include "core/targets/pipeline.hpp"

#include "core/scene/volume_stage.hpp"

#include <gridtune/fixed.hpp>

namespace gridtune {
namespace {

std::uint64_t allPairsIn(const Frame& frame)
{
    std::array<std::uint64_t, maxLayers> bodies{};
    for (const Body& body : frame.bodies)
        ++bodies[body.layer];
    std::uint64_t pairs = 0;
    for (const auto& [a, b] : frame.layers.collisions())
        pairs += a == b ? bodies[a] * (bodies[a] - 1) / 2 : bodies[a] * bodies[b];
    return pairs;
}

FrameCounts countsOf(const Frame& frame, const Broadphase& broadphase)
{
    FrameCounts counts{.objects = frame.bodies.size(),
                       .cells = broadphase.cells.size(),
                       .oversized = broadphase.oversized,
                       .allPairs = allPairsIn(frame),
                       .tests = broadphase.tests};
    for (const TreeCell& cell : broadphase.cells) {
        counts.leaves += static_cast<std::size_t>(cell.leaf);
        counts.depth = std::max<int>(counts.depth, cell.depth);
        counts.entries += cell.objects;
    }
    return counts;
}

/// Whether a step of the frame's numbers is more than a 4,000th of the world, and so shows in its objects.
bool isTooFineForItsNumbers(const Frame& frame)
{
    const double step = static_cast<double>(Fixed::fromRaw(1));
    return frame.numbers == Numbers::Fixed && lengthOf(sizeOf(frame.world)) < 4000 * step;
}

} // namespace

std::vector<Bounds> boxesOf(const Frame& frame)
{
    std::vector<Bounds> boxes;
    boxes.reserve(frame.bodies.size());
    for (const Body& body : frame.bodies)
        boxes.push_back(boundsOf(body.geometry));
    return boxes;
}

Result<FrameResult> Pipeline::run(const Playback& playback, int index)
{
    return run(playback, index, playback.scene().grid);
}

Result<FrameResult> Pipeline::run(const Playback& playback, int index, const GridChoice& choice)
{
    if (const TargetKind* kind = &kindOf(choice); kind != m_kind) {
        m_kind = kind;
        m_target = kind->create();
    }
    auto frame = playback.frame(index);
    if (!frame)
        return fail(frame.error());

    const std::vector<Bounds> boxes = boxesOf(*frame);
    auto broadphase = m_target->run(*frame, boxes, settingOf(choice));
    if (!broadphase)
        return fail(broadphase.error().cause, placeOf(*frame));

    const FrameCounts counts = countsOf(*frame, *broadphase);
    TreeChanges changes = changesBetween(m_cellsBefore, broadphase->cells);
    m_cellsBefore = broadphase->cells;
    FrameResult result{.frame = std::move(*frame),
                       .root = broadphase->root,
                       .cells = std::move(broadphase->cells),
                       .changes = std::move(changes),
                       .boxPairs = std::move(broadphase->candidates),
                       .counts = counts,
                       .cost = m_kind->isModel ? m_kind->weights.estimate(broadphase->work)
                                               : broadphase->milliseconds,
                       .touching = m_kind->touching,
                       .warnings = std::move(broadphase->warnings)};
    if (isTooFineForItsNumbers(result.frame))
        result.warnings.emplace_back("fixed numbers have steps of 1/65,536, which is coarse for a world this "
                                     "small; use smaller units");

    std::erase_if(result.boxPairs, [&](BodyPair pair) { return !overlaps(boxes[pair.a], boxes[pair.b]); });
    std::ranges::sort(result.boxPairs);
    const std::vector<Body>& bodies = result.frame.bodies;
    result.hits = passingVolume(result.frame, playback.scene().volume, result.boxPairs);
    result.counts.volumePairs = result.hits.size();
    std::erase_if(result.hits, [&](BodyPair pair) {
        return !touches(bodies[pair.a].geometry, bodies[pair.b].geometry, result.frame.numbers);
    });
    result.counts.boxPairs = result.boxPairs.size();
    result.counts.hits = result.hits.size();
    return result;
}

Result<> forEachFrame(const SceneSnapshot& scene, const std::function<bool(const FrameResult&)>& visit)
{
    const Playback playback(scene);
    Pipeline pipeline;
    for (int index = 0; index < playback.frameCount(); ++index) {
        const auto result = pipeline.run(playback, index);
        if (!result)
            return fail(result.error());
        if (!visit(*result))
            break;
    }
    return {};
}

} // namespace gridtune
