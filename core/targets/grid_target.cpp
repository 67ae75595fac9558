#include "core/targets/grid_target.hpp"

#include "core/base/limits.hpp"
#include "core/targets/frame_limits.hpp"
#include "core/targets/grid_driver.hpp"
#include "core/targets/grid_survey.hpp"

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

/// The grid's pairs and hits, by the indices of their bodies.
std::vector<BodyPair> candidatesOf(const GridDriver& driver, const Frame& frame, const GridFrame& input)
{
    std::vector<BodyIndex> bodyOfSlot(input.slotCount);
    std::vector<std::vector<BodyIndex>> bodyOfQuery(frame.layers.count());
    for (std::uint32_t index = 0; index < frame.bodies.size(); ++index) {
        if (const Body& body = frame.bodies[index]; frame.layers.isQuery(body.layer))
            bodyOfQuery[body.layer].push_back(index);
        else
            bodyOfSlot[body.slot] = index;
    }
    std::vector<BodyPair> found;
    found.reserve(driver.pairs().size());
    for (const Pair& pair : driver.pairs())
        found.push_back(BodyPair::of(bodyOfSlot[pair.a], bodyOfSlot[pair.b]));
    for (Layer layer = 0; layer < bodyOfQuery.size(); ++layer) {
        for (const Hit& hit : driver.hits(layer))
            found.push_back(BodyPair::of(bodyOfQuery[layer][hit.query], bodyOfSlot[hit.id]));
    }
    return found;
}

/// Brings `driver` to the frame, and makes it first if there is none.
Result<Broadphase> plant(std::unique_ptr<GridDriver>& driver, const GridFrame& input, Setting setting)
{
    if (!driver)
        driver = GridDriver::create(input.type);
    return driver->update(input, setting).map([&] { return driver->describeTree(); });
}

class GridTarget final : public Target {
public:
    Result<Broadphase> run(const Frame& frame, std::span<const Bounds> boxes, Setting setting,
                           const RunOptions& options) override
    {
        const GridFrame input(frame, boxes);
        if (std::exchange(m_type, input.type) != input.type) {
            m_driver.reset();
            m_shortcut.reset();
        }
        auto result = plant(m_driver, input, setting);
        if (!result || !options.needsPairs)
            return result;
        if (result->tests > limits::tests)
            return tooManyTests();

        const std::optional<std::uint64_t> fewerTests =
            options.isTimed ? std::nullopt : plantShortcut(input, result->tests);
        std::unique_ptr<GridDriver>& searcher = fewerTests ? m_shortcut : m_driver;
        const auto tests = static_cast<double>(fewerTests.value_or(result->tests));
        if (const auto found = findUnlessStopped(searcher, tests, options.stop); !found)
            return fail(found.error());

        result->candidates = candidatesOf(*searcher, frame, input);
        result->milliseconds = searcher->milliseconds();
        if (frame.numbers == Numbers::Float &&
            (frame.dimensions() == 3 ? isBlurred<3> : isBlurred<2>)(boxes, frame.world))
            result->warnings.emplace_back(
                "float is too coarse for some objects this far from the origin: the grid "
                "widens their boxes, which adds tests but loses no collision");
        return result;
    }

    std::vector<Result<Tally>> survey(const Survey& survey) override
    {
        GridFrame now(survey.frame, survey.boxes);
        auto tallies = surveyGrid(now, m_surveyed && m_surveyed->type == now.type ? &*m_surveyed : nullptr,
                                  survey.settings, survey.stop);
        m_surveyed = std::move(now);
        return tallies;
    }

private:
    /// The pairs do not depend on the setting, so those of a very coarse tree can be found in a fine one.
    /// Gives the tests that this leaves, if it is worth it.
    std::optional<std::uint64_t> plantShortcut(const GridFrame& input, std::uint64_t tests)
    {
        constexpr Setting fine{largestDepth, 128};
        // A second tree costs about as much as this many tests for each object.
        constexpr std::uint64_t testsPerObject = 500;
        if (static_cast<double>(tests) <= slowSearchTests || tests <= testsPerObject * input.stored.size()) {
            m_shortcut.reset();
            return std::nullopt;
        }
        const auto tree = plant(m_shortcut, input, fine);
        return tree && tree->tests < tests ? std::optional(tree->tests) : std::nullopt;
    }

    AnyGridType m_type;
    std::unique_ptr<GridDriver> m_driver;
    std::unique_ptr<GridDriver> m_shortcut;
    std::optional<GridFrame> m_surveyed;
};

} // namespace

std::unique_ptr<Target> makeGridTarget()
{
    return std::make_unique<GridTarget>();
}

} // namespace gridtune
