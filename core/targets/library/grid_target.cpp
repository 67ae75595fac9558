#include "core/targets/library/grid_target.hpp"

#include "core/targets/answers.hpp"
#include "core/targets/frame_limits.hpp"
#include "core/targets/library/grid_counter.hpp"
#include "core/targets/library/grid_driver.hpp"
#include "core/targets/library/grid_rules.hpp"
#include "core/targets/trees/tree_setting.hpp"

#include <utility>

namespace gridtune {
namespace {

/// Whether rounding to float makes any box more than a tenth wider. A point is taken as a 400th of the world.
template <int Dim>
bool isBlurred(std::span<const Bounds> boxes, const Bounds& world)
{
    const auto widthOf = [](const Bounds& bounds) { return dot(sizeOf(bounds), diagonal(1, Dim)); };
    return std::ranges::any_of(boxes, [&](const Bounds& exact) {
        const double width = widthOf(exact);
        const double growth = widthOf(widened(GridType<Dim, float>::boxOf(exact))) - width;
        return growth > (width > 0 ? width : widthOf(world) / 400) / 10;
    });
}

/// The grid knows a stored body by its slot, and a query-only one by its place in its layer's batch.
struct BodyIndices {
    BodyIndices(const Frame& frame, Id slotCount) : bySlot(slotCount), byBatch(frame.layers.count())
    {
        for (BodyIndex index = 0; index < frame.bodies.size(); ++index) {
            if (const Body& body = frame.bodies[index]; body.isStored())
                bySlot[body.slot] = index;
            else
                byBatch[body.layer].push_back(index);
        }
    }

    std::vector<BodyIndex> bySlot;
    std::vector<std::vector<BodyIndex>> byBatch;
};

std::vector<BodyPair> candidatesOf(const GridDriver& driver, const Frame& frame, const BodyIndices& indices)
{
    std::vector<BodyPair> found;
    found.reserve(driver.pairs().size());
    for (const Pair& pair : driver.pairs())
        found.push_back(BodyPair::of(indices.bySlot[pair.a], indices.bySlot[pair.b]));
    // Only with so many layers can the spare ones for passive bodies have run out.
    if (frame.layers.count() > maxLayers / 2)
        std::erase_if(
            found, [&](BodyPair pair) { return !frame.canPair(frame.bodies[pair.a], frame.bodies[pair.b]); });
    for (Layer layer = 0; layer < indices.byBatch.size(); ++layer) {
        for (const Hit& hit : driver.hits(layer))
            found.push_back(BodyPair::of(indices.byBatch[layer][hit.query], indices.bySlot[hit.id]));
    }
    return found;
}

Result<QueryResults> answersOf(GridDriver& driver, const FrameInput& input, const BodyIndices& indices,
                               const std::stop_token& stop)
{
    const QueryPlan plan(input.frame, true);
    const auto gather = [&](const SearchArea& area, Layer layer, std::vector<BodyIndex>& bodies) {
        for (const Id slot : driver.gather(area, layer))
            bodies.push_back(indices.bySlot[slot]);
    };
    return QueryAnswerer(input, plan, gather).answerAll(stop);
}

class GridTarget final : public Target {
public:
    Result<Broadphase> run(const FrameInput& input, const Setting& setting,
                           const RunOptions& options) override
    {
        const GridFrame frame(input);
        if (std::exchange(m_type, frame.type) != frame.type || !m_driver)
            m_driver = GridDriver::create(frame.type);
        auto result = m_driver->update(frame, setting).and_then([&] { return m_driver->describeTree(); });
        if (!result || (!options.needsPairs && frame.queries.empty()))
            return result;

        const BodyIndices indices(input.frame, frame.slotCount);
        return answersOf(*m_driver, input, indices, options.stop)
            .and_then([&](QueryResults&& answers) {
                result->work.queryTests = static_cast<double>(m_driver->countQueryTests(answers));
                result->queryResults = std::move(answers);
                return options.needsPairs ? findPairs(input, frame, indices, options, *result) : Result<>();
            })
            .and_then([&] { return std::move(result); });
    }

    std::unique_ptr<FrameCounter> counter(const FrameInput& input, const Truth& truth,
                                          const std::stop_token& /*stop*/) const override
    {
        return makeGridCounter(input, truth);
    }

private:
    Result<> findPairs(const FrameInput& input, const GridFrame& frame, const BodyIndices& indices,
                       const RunOptions& options, Broadphase& result)
    {
        if (auto fits = checkTests(result.work); !fits)
            return fits;
        const double tests = result.work.tests + result.work.queryTests;
        return findUnlessStopped(m_driver, options.isTimed, tests, options.stop).map([&] {
            result.candidates = candidatesOf(*m_driver, input.frame, indices);
            result.milliseconds = m_driver->milliseconds();
            if (input.frame.numbers == Numbers::Float &&
                (input.frame.dimensions() == 3 ? isBlurred<3> : isBlurred<2>)(input.boxes, frame.world))
                result.warnings.emplace_back(
                    "float is too coarse for some objects this far from the origin: the "
                    "grid widens their boxes, which adds tests but misses no collision");
        });
    }

    AnyGridType m_type;
    std::unique_ptr<GridDriver> m_driver;
};

/// The grid is timed, and not estimated. These only tell a hopeless tree from one that is worth timing.
constexpr Weights roughGridWeights{{.cells = 40, .entries = 10, .tests = 0.05, .queryTests = 1}};

} // namespace

TargetKind gridKind()
{
    return {.name = defaultTargetName,
            .title = "gridtune library",
            .description = "The C++ library that comes with gridtune, and no other tree.",
            .runtime = Runtime::Library,
            .parameters = {maxDepthParameter(10), cellLimitParameter(128), upkeepParameter(updateWord)},
            .create = []() -> std::unique_ptr<Target> { return std::make_unique<GridTarget>(); },
            .rules = makeGridRules,
            .weights = &roughGridWeights,
            .exportFormat = "cpp"};
}

TargetChoice faithfulChoice()
{
    return {std::string(defaultTargetName), {{std::string(maxDepthName), largestDepth}}};
}

} // namespace gridtune
