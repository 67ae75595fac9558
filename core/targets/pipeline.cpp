#include "core/targets/pipeline.hpp"

#include "core/base/counting_sort.hpp"
#include "core/base/large_pages.hpp"
#include "core/base/prefetch.hpp"
#include "core/scene/volume_stage.hpp"

#include <fmt/format.h>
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
                       .tooLarge = broadphase.tooLarge,
                       .allPairs = allPairsIn(frame),
                       .tests = broadphase.tests};
    for (const Region& cell : broadphase.cells) {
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

/// Two stable sorts, the lesser key first.
void sortPairs(std::vector<BodyPair>& pairs, std::size_t bodyCount)
{
    countingSort(pairs, bodyCount, [](BodyPair pair) { return pair.b; });
    countingSort(pairs, bodyCount, [](BodyPair pair) { return pair.a; });
}

/// Takes the target's candidates, which are in `boxPairs`, through the boxes, the volume and the shapes.
void narrowDown(FrameResult& result, Volume volume, const std::stop_token& stop)
{
    const std::span<const Body> bodies = result.frame.bodies;
    std::vector<BodyPair>& pairs = result.boxPairs;
    sortPairs(pairs, bodies.size());
    VolumeStage volumes(result.frame, volume);
    FrameCounts& counts = result.counts;
    result.hits.reserve(pairs.size());
    for (std::size_t i = 0; i < pairs.size() && !stop.stop_requested(); ++i) {
        // The first bodies come in order, but the second from anywhere in memory.
        constexpr std::size_t ahead = 12;
        prefetch(bodies[pairs[std::min(i + ahead, pairs.size() - 1)].b].geometry);
        const BodyPair pair = pairs[i];
        const Geometry& a = bodies[pair.a].geometry;
        const Geometry& b = bodies[pair.b].geometry;
        if (!overlaps(boundsOf(a), boundsOf(b)))
            continue;
        pairs[counts.boxPairs++] = pair;
        if (!volumes.passes(pair))
            continue;
        ++counts.volumePairs;
        if (touchesWithinBounds(a, b, result.frame.numbers))
            result.hits.push_back(pair);
    }
    pairs.resize(counts.boxPairs);
    counts.hits = result.hits.size();
}

} // namespace

std::vector<Bounds> boxesOf(const Frame& frame)
{
    std::vector<Bounds> boxes;
    reserveForFrame(boxes, frame.bodies.size());
    for (const Body& body : frame.bodies)
        boxes.push_back(boundsOf(body.geometry));
    return boxes;
}

Result<FrameResult> Pipeline::run(const Playback& playback, int index)
{
    return run(playback, index, playback.scene().grid);
}

Result<FrameResult> Pipeline::run(const Playback& playback, int index, const TargetChoice& choice,
                                  const RunOptions& options)
{
    if (const TargetKind* kind = &kindOf(choice); kind != m_kind) {
        m_kind = kind;
        m_target = kind->create();
    }
    auto frame = playback.frame(index, options.stop);
    if (!frame)
        return fail(frame.error());

    const Setting given = settingOf(choice);
    const Setting setting = m_kind->asRead(given);
    auto broadphase = m_target->run(*frame, boxesOf(*frame), setting, options);
    if (!broadphase)
        return fail(broadphase.error().cause, placeOf(*frame));

    const FrameCounts counts = countsOf(*frame, *broadphase);
    FrameResult result{.frame = std::move(*frame),
                       .root = broadphase->root,
                       .cells = std::move(broadphase->cells),
                       .boxPairs = std::move(broadphase->candidates),
                       .counts = counts,
                       .cost = m_kind->isModel ? m_kind->weights.estimate(broadphase->work)
                                               : broadphase->milliseconds,
                       .touching = m_kind->touching,
                       .warnings = std::move(broadphase->warnings)};
    if (setting != given)
        result.warnings.push_back(fmt::format("{} reads a max depth of {} as its default, {}", m_kind->name,
                                              given.maxDepth, setting.maxDepth));
    if (isTooFineForItsNumbers(result.frame))
        result.warnings.emplace_back("fixed numbers have steps of 1/65,536, which is coarse for a world this "
                                     "small; use smaller units");

    narrowDown(result, playback.scene().volume, options.stop);
    if (options.stop.stop_requested())
        return cancelled();
    result.changes = changesBetween(m_cellsBefore, result.cells);
    m_cellsBefore = result.cells;
    return result;
}

Result<> forEachFrame(const SceneSnapshot& scene, const std::function<bool(const FrameResult&)>& visit,
                      const RunOptions& options)
{
    const Playback playback(scene);
    Pipeline pipeline;
    for (int index = 0; index < playback.frameCount(); ++index) {
        const auto result = pipeline.run(playback, index, scene->grid, options);
        if (!result)
            return fail(result.error());
        if (!visit(*result))
            break;
    }
    return {};
}

} // namespace gridtune
