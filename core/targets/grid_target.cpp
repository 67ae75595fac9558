#include "core/targets/grid_target.hpp"

#include "core/scene/limits.hpp"
#include "core/targets/frame_limits.hpp"
#include "core/targets/grid_driver.hpp"
#include "core/targets/grid_survey.hpp"

namespace gridtune {
namespace {

Bounds widened(const Box2& box)
{
    return {{box.min.x, box.min.y}, {box.max.x, box.max.y}};
}

Bounds rootOf(const Box2& world)
{
    const Bounds wide = widened(world);
    const double side = std::max(sizeOf(wide).x, sizeOf(wide).y);
    return {wide.min, wide.min + Point{side, side}};
}

/// Whether rounding makes the box more than a tenth wider. A point is taken as a 400th of the world.
bool isBlurred(const Bounds& exact, const Bounds& world)
{
    const auto widthOf = [](const Bounds& bounds) { return sizeOf(bounds).x + sizeOf(bounds).y; };
    const double width = widthOf(exact);
    const double growth = widthOf(widened(toFloat(exact))) - width;
    return growth > (width > 0 ? width : widthOf(world) / 400) / 10;
}

class GridTarget final : public Target {
public:
    Result<Broadphase> run(const Frame& frame, std::span<const Bounds> boxes, Setting setting) override
    {
        const GridFrame input(frame, boxes);
        if (const auto updated = m_driver.update(input, setting); !updated)
            return fail(updated.error());
        Broadphase result = describeTree(input);
        if (result.tests > limits::tests)
            return tooManyTests();
        if (const auto found = m_driver.find(input); !found)
            return fail(found.error());

        result.candidates = candidates(frame, input);
        result.milliseconds = m_driver.milliseconds();
        if (std::ranges::any_of(boxes, [&](const Bounds& box) { return isBlurred(box, frame.world); }))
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
    Broadphase describeTree(const GridFrame& input) const
    {
        const Grid2& grid = m_driver.grid();
        const Counts counts = grid.counts();
        Broadphase result{.root = rootOf(input.world), .tests = counts.tests, .oversized = counts.oversized};
        for (Layer layer = 0; layer < input.queries.size(); ++layer) {
            if (!input.queries[layer].empty())
                result.tests += grid.countTests(input.queries[layer], layer);
        }
        result.cells.reserve(counts.cells);
        grid.forEachCell([&](const Grid2::Cell& cell) {
            result.cells.push_back(
                {{static_cast<std::uint16_t>(cell.index.x), static_cast<std::uint16_t>(cell.index.y)},
                 static_cast<std::uint8_t>(cell.depth),
                 cell.leaf,
                 static_cast<std::uint32_t>(cell.objects),
                 static_cast<std::uint32_t>(cell.count)});
        });
        return result;
    }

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
        found.reserve(m_driver.pairs().size());
        for (const Pair& pair : m_driver.pairs())
            found.push_back(BodyPair::of(bodyOfSlot[pair.a], bodyOfSlot[pair.b]));
        for (Layer layer = 0; layer < bodyOfQuery.size(); ++layer) {
            for (const Hit& hit : m_driver.hits(layer))
                found.push_back(BodyPair::of(bodyOfQuery[layer][hit.query], bodyOfSlot[hit.id]));
        }
        return found;
    }

    GridDriver m_driver;
    std::vector<GridFrame::Stored> m_surveyed;
};

} // namespace

std::unique_ptr<Target> makeGridTarget()
{
    return std::make_unique<GridTarget>();
}

} // namespace gridtune
