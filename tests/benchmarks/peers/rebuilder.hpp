#pragma once

#include "tests/benchmarks/peers/contender.hpp"
#include "tests/benchmarks/peers/pair_writer.hpp"

#include <optional>

namespace gridtune::benchmark {

/// The objects with ids from `first` up to `end`.
template <int Dim>
struct Group {
    std::span<const Box<Dim, float>> boxes; ///< Of all objects, by id.
    Id first = 0;
    Id end = 0;

    Id size() const { return end - first; }
};

/// Builds an index of the movers afresh in each frame. Still objects and their pairs are indexed once.
///
/// An `Index` is constructed from the cast and the tuning, and has `rebuild(group)`, `findPairs(writer)`
/// and `queryAll(group, writer)`. It is always rebuilt from the same ids.
template <int Dim, class Index>
class Rebuilder final : public Contender<Dim> {
public:
    Rebuilder(const Cast& cast, const BoxFrame<Dim>& first, const Tuning& tuning)
        : m_cast(cast), m_movers(cast, tuning)
    {
        if (!cast.hasStills())
            return;
        PairWriter writer(m_stillPairs);
        m_stills.emplace(cast, tuning);
        m_stills->rebuild({first.boxes, cast.movers, cast.stored});
        if (cast.stillsCollide)
            m_stills->findPairs(writer);
    }

    void step(const BoxFrame<Dim>& frame, Output& output) override
    {
        output.pairs = m_stillPairs;
        PairWriter writer(output.pairs);
        const Group<Dim> movers{frame.boxes, 0, m_cast.movers};
        m_movers.rebuild(movers);
        if (m_cast.hasBullets())
            m_movers.queryAll({frame.boxes, m_cast.stored, m_cast.objects}, writer);
        else
            m_movers.findPairs(writer);
        if (m_stills)
            m_stills->queryAll(movers, writer);
    }

private:
    Cast m_cast;
    Index m_movers;
    std::optional<Index> m_stills;
    std::vector<Pair> m_stillPairs;
};

} // namespace gridtune::benchmark
