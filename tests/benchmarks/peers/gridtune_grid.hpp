#pragma once

#include "tests/benchmarks/peers/entrants.hpp"

#include <cmath>
#include <stdexcept>

namespace gridtune::benchmark {

/// The tuning is the limit and the depth.
template <int Dim, class Scalar, bool ReportsChanges = false>
class GridtuneGrid final : public Contender<Dim, Scalar> {
public:
    GridtuneGrid(const Cast& cast, const BoxFrame<Dim, Scalar>& first, const Tuning& tuning)
        : m_cast(cast), m_grid(settingsFor(cast, tuning))
    {
        check(m_grid.status());
        insertAll(first);
        check(m_grid.update());
    }

    void step(const BoxFrame<Dim, Scalar>& frame, Output& output) override
    {
        if (m_cast.coherence == Coherence::None) {
            m_grid.clear();
            insertAll(frame);
        } else {
            moveAll(frame);
        }
        if constexpr (ReportsChanges)
            check(m_grid.findPairs(output.pairs, output.changes));
        else if (m_cast.hasBullets())
            check(m_grid.queryAll(std::span(frame.boxes).subspan(m_cast.stored), output.hits));
        else
            check(m_grid.findPairs(output.pairs));
    }

private:
    static constexpr Layer tileLayer = 1;

    static void check(Status status)
    {
        if (status != Status::Ok)
            throw std::runtime_error(describe(status));
    }

    static Settings<Dim, Scalar> settingsFor(const Cast& cast, const Tuning& tuning)
    {
        Settings<Dim, Scalar> settings{.maxDepth = static_cast<int>(tuning[1]),
                                       .cellLimit = static_cast<int>(tuning[0])};
        for (int axis = 0; axis < Dim; ++axis)
            settings.world.max[axis] = static_cast<Scalar>(std::lround(cast.side));
        settings.layers.set(tileLayer, tileLayer, cast.stillsCollide);
        return settings;
    }

    void insertAll(const BoxFrame<Dim, Scalar>& frame)
    {
        const Id firstTile = m_cast.stillsCollide ? m_cast.stored : m_cast.movers;
        for (Id id = 0; id < m_cast.stored; ++id)
            check(m_grid.insert(id, frame.boxes[id], id < firstTile ? 0 : tileLayer));
    }

    void moveAll(const BoxFrame<Dim, Scalar>& frame)
    {
        for (const Id id : frame.replaced)
            check(m_grid.remove(id));
        check(m_grid.moveAll(std::span(frame.boxes).first(m_cast.movers)));
        for (const Id id : frame.replaced)
            check(m_grid.insert(id, frame.boxes[id]));
    }

    Cast m_cast;
    Grid<Dim, Scalar> m_grid;
};

/// With the default limit, and nothing to tune.
template <bool ReportsChanges = false>
Entrant<2> gridAtDepth(int maxDepth = Settings<2, float>().maxDepth)
{
    return {.name = gridtuneName,
            .history = History::Tree,
            .knobs = {{"limit", {static_cast<float>(Settings<2, float>().cellLimit)}},
                      {"depth", {static_cast<float>(maxDepth)}}},
            .start = start<GridtuneGrid<2, float, ReportsChanges>>,
            .reportsChanges = ReportsChanges};
}

} // namespace gridtune::benchmark
