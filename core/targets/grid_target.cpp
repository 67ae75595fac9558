#include "core/targets/grid_target.hpp"

#include "core/scene/limits.hpp"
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

class GridTarget final : public Target {
public:
    Result<Broadphase> run(const Frame& frame, std::span<const Bounds> boxes, Setting setting) override
    {
        const GridFrame input(frame, boxes);
        if (std::exchange(m_type, input.type) != input.type)
            m_driver = GridDriver::create(m_type);
        if (const auto updated = m_driver->update(input, setting); !updated)
            return fail(updated.error());
        Broadphase result = m_driver->describeTree();
        if (result.tests > limits::tests)
            return tooManyTests();
        if (const auto found = m_driver->find(); !found)
            return fail(found.error());

        result.candidates = candidates(frame, input);
        result.milliseconds = m_driver->milliseconds();
        if (frame.numbers == Numbers::Float &&
            (frame.dimensions() == 3 ? isBlurred<3> : isBlurred<2>)(boxes, frame.world))
            result.warnings.emplace_back(
                "float is too coarse for some objects this far from the origin: the grid "
                "widens their boxes, which adds tests but loses no collision");
        return result;
    }

    std::vector<Result<Tally>> survey(const Survey& survey) override
    {
        GridFrame now(survey.frame, survey.boxes);
        auto tallies = surveyGrid(now, m_surveyed, survey.settings, survey.stop);
        m_surveyed = std::move(now.stored);
        return tallies;
    }

private:
    /// The grid's pairs and hits, by the indices of their bodies.
    std::vector<BodyPair> candidates(const Frame& frame, const GridFrame& input) const
    {
        std::vector<std::uint32_t> bodyOfSlot(input.slotCount);
        std::vector<std::vector<std::uint32_t>> bodyOfQuery(input.queries.size());
        for (std::uint32_t index = 0; index < frame.bodies.size(); ++index) {
            if (const Body& body = frame.bodies[index]; frame.layers.isQuery(body.layer))
                bodyOfQuery[body.layer].push_back(index);
            else
                bodyOfSlot[body.slot] = index;
        }
        std::vector<BodyPair> found;
        found.reserve(m_driver->pairs().size());
        for (const Pair& pair : m_driver->pairs())
            found.push_back(BodyPair::of(bodyOfSlot[pair.a], bodyOfSlot[pair.b]));
        for (Layer layer = 0; layer < bodyOfQuery.size(); ++layer) {
            for (const Hit& hit : m_driver->hits(layer))
                found.push_back(BodyPair::of(bodyOfQuery[layer][hit.query], bodyOfSlot[hit.id]));
        }
        return found;
    }

    AnyGridType m_type;
    std::unique_ptr<GridDriver> m_driver = GridDriver::create(m_type);
    std::vector<GridFrame::Stored> m_surveyed;
};

} // namespace

std::unique_ptr<Target> makeGridTarget()
{
    return std::make_unique<GridTarget>();
}

} // namespace gridtune
