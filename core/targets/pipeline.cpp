#include "core/targets/pipeline.hpp"

#include "core/base/counting_sort.hpp"
#include "core/base/prefetch.hpp"
#include "core/scene/volume_stage.hpp"

#include <fmt/format.h>
#include <gridtune/fixed.hpp>

namespace gridtune {
namespace {

void countBodies(const Frame& frame, FrameCounts& counts)
{
    std::array<std::uint64_t, maxLayers> bodies{};
    std::array<std::uint64_t, maxLayers> passive{};
    for (const Body& body : frame.bodies) {
        ++bodies[body.layer];
        passive[body.layer] += static_cast<unsigned>(!body.queries());
        counts.swept += static_cast<unsigned>(body.isSwept());
    }
    for (const auto& [a, b] : frame.layers.collisions()) {
        const auto among = [a = a, b = b](const auto& sizes) {
            return a == b ? sizes[a] * (sizes[a] - 1) / 2 : sizes[a] * sizes[b];
        };
        counts.allPairs += among(bodies) - among(passive);
    }
}

FrameCounts countsOf(const Frame& frame, const Broadphase& broadphase)
{
    FrameCounts counts{.objects = frame.bodies.size(),
                       .cells = broadphase.regions.size(),
                       .tooLarge = broadphase.tooLarge,
                       .tests = static_cast<std::uint64_t>(broadphase.work.tests),
                       .queries = frame.queries.size(),
                       .queryTests = static_cast<std::uint64_t>(broadphase.work.queryTests),
                       .queryHits = broadphase.queryResults.hitCount()};
    countBodies(frame, counts);
    for (const Region& region : broadphase.regions) {
        counts.leaves += static_cast<std::size_t>(region.leaf);
        counts.depth = std::max<int>(counts.depth, region.depth);
        counts.entries += region.objects;
    }
    return counts;
}

void warnOfMisreading(const TargetKind& kind, const Setting& given, const Setting& read, Warnings& warnings)
{
    for (const Parameter& parameter : kind.parameters) {
        if (valueOf(parameter, given) != valueOf(parameter, read))
            warnings.push_back(fmt::format("{} reads a {} of 0 as its default, {}", kind.name, parameter.noun,
                                           parameter.initial.text()));
    }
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

} // namespace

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
        prefetch(bodies[pairs[std::min(i + ahead, pairs.size() - 1)].b]);
        const BodyPair pair = pairs[i];
        const Body& a = bodies[pair.a];
        const Body& b = bodies[pair.b];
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

Result<FrameResult> Pipeline::run(const Playback& playback, int index)
{
    return run(playback, index, playback.scene().grid);
}

Result<FrameResult> Pipeline::run(const Playback& playback, int index, const TargetChoice& choice,
                                  const RunOptions& options)
{
    std::optional<Placements> before;
    if (index > 0 && options.isTimed && !kindOf(choice).isTimed() && updatesInPlace(settingOf(choice))) {
        const auto frame = playback.frame(index - 1, options.stop);
        if (!frame)
            return fail(frame.error());
        before.emplace(*frame);
    }
    return playback.frame(index, options.stop).and_then([&](Frame&& frame) {
        return runAfter(before ? &*before : nullptr, std::move(frame), choice, playback.scene().volume,
                        options);
    });
}

Result<FrameResult> Pipeline::run(Frame frame, const TargetChoice& choice, Volume volume,
                                  const RunOptions& options)
{
    return runAfter(nullptr, std::move(frame), choice, volume, options);
}

Result<FrameResult> Pipeline::runAfter(const Placements* before, Frame frame, const TargetChoice& choice,
                                       Volume volume, const RunOptions& options)
{
    if (const TargetKind* kind = &kindOf(choice); kind != m_kind) {
        m_kind = kind;
        m_target = kind->create();
    }
    const Setting given = settingOf(choice);
    const Setting setting = m_kind->asRead(given);
    auto broadphase = m_target->run(FrameInput(frame, before), setting, options);
    if (!broadphase)
        return fail(broadphase.error().cause, placeOf(frame));

    const FrameCounts counts = countsOf(frame, *broadphase);
    FrameResult result{.frame = std::move(frame),
                       .root = broadphase->root,
                       .regions = std::move(broadphase->regions),
                       .boxPairs = std::move(broadphase->candidates),
                       .queryResults = std::move(broadphase->queryResults),
                       .counts = counts,
                       .cost = m_kind->isTimed() ? broadphase->milliseconds
                                                 : m_kind->weights->milliseconds(broadphase->work),
                       .touching = m_kind->touching,
                       .warnings = std::move(broadphase->warnings)};
    warnOfMisreading(*m_kind, given, setting, result.warnings);
    if (isTooFineForItsNumbers(result.frame))
        result.warnings.emplace_back("fixed numbers have steps of 1/65,536, which is coarse for a world this "
                                     "small; use smaller units");

    narrowDown(result, volume, options.stop);
    if (options.stop.stop_requested())
        return cancelled();
    std::vector<Region> inner = innerRegions(result.regions);
    result.changes = changesBetween(m_innerRegions, inner);
    m_innerRegions = std::move(inner);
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
