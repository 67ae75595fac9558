#include "tests/benchmarks/peers/entrants.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace gridtune::benchmark {
namespace {

void check(Status status)
{
    if (status != Status::Ok)
        throw std::runtime_error(describe(status));
}

template <int Dim, class Scalar>
Settings<Dim, Scalar> settingsFor(const Cast& cast, const Tuning& tuning)
{
    Settings<Dim, Scalar> settings{.maxDepth = static_cast<int>(tuning[1]),
                                   .cellLimit = static_cast<int>(tuning[0])};
    for (int axis = 0; axis < Dim; ++axis)
        settings.world.max[axis] = static_cast<Scalar>(std::lround(cast.side));
    return settings;
}

template <int Dim, class Scalar>
class GridtuneGrid final : public Contender<Dim, Scalar> {
public:
    GridtuneGrid(const Cast& cast, const BoxFrame<Dim, Scalar>& first, const Tuning& tuning)
        : m_cast(cast), m_grid(settingsFor<Dim, Scalar>(cast, tuning))
    {
        check(m_grid.status());
        for (Id id = 0; id < cast.stored; ++id)
            check(m_grid.insert(id, first.boxes[id]));
        check(m_grid.update());
    }

    void step(const BoxFrame<Dim, Scalar>& frame, Output& output) override
    {
        const std::span boxes(frame.boxes);
        for (const Id id : frame.replaced)
            check(m_grid.remove(id));
        check(m_grid.moveAll(boxes.first(m_cast.movers)));
        for (const Id id : frame.replaced)
            check(m_grid.insert(id, boxes[id]));
        if (m_cast.hasBullets())
            check(m_grid.queryAll(boxes.subspan(m_cast.stored), output.hits));
        else
            check(m_grid.findPairs(output.pairs));
    }

private:
    Cast m_cast;
    Grid<Dim, Scalar> m_grid;
};

/// `offset` from the depth that has a cell for each object.
template <int Dim>
float depthFor(float offset, const Cast& cast)
{
    return std::max(std::ceil(std::log2(static_cast<float>(cast.stored)) / Dim) + offset, 1.0F);
}

} // namespace

template <int Dim, class Scalar>
Entrant<Dim, Scalar> gridtuneGrid()
{
    return {gridtuneName,
            History::Tree,
            {{"limit", {128, 16, 32, 64, 256, 512, 1024}}, {"depth", {2, 0, -1, -2, -3, -4}, depthFor<Dim>}},
            start<GridtuneGrid<Dim, Scalar>>,
            100'000};
}

template Entrant<2, float> gridtuneGrid();
template Entrant<3, float> gridtuneGrid();
template Entrant<2, Fixed> gridtuneGrid();

} // namespace gridtune::benchmark
