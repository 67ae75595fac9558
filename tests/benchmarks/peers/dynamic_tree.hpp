#pragma once

#include "tests/benchmarks/peers/pair_cache.hpp"

#include <optional>

namespace gridtune::benchmark {

/// For objects that would escape any fat box at once: moves or inserts them all, and searches the whole tree.
/// The `Tree` is that of `PairCache`, and also has `findPairs(boxes, writer)`. All objects must be movers.
template <int Dim, class Tree>
class WholeTreeSearch final : public Contender<Dim> {
public:
    WholeTreeSearch(const Cast& /*cast*/, const BoxFrame<Dim>& first, const Tuning& tuning)
        : m_rebuilds(tuning[0] != 0)
    {
        rebuild(first);
    }

    void step(const BoxFrame<Dim>& frame, Output& output) override
    {
        if (m_rebuilds)
            rebuild(frame);
        else
            update(frame);
        output.pairs.clear();
        PairWriter writer(output.pairs);
        m_tree->findPairs(frame.boxes, writer);
    }

private:
    void rebuild(const BoxFrame<Dim>& frame)
    {
        m_tree.emplace();
        for (Id id = 0; id < frame.boxes.size(); ++id)
            m_tree->insert(id, frame.boxes[id]);
    }

    void update(const BoxFrame<Dim>& frame)
    {
        for (Id id = 0; id < frame.boxes.size(); ++id)
            m_tree->move(id, frame.boxes[id]);
    }

    bool m_rebuilds;
    std::optional<Tree> m_tree;
};

/// A dynamic tree, used in the way that suits the coherence.
template <int Dim, class Tree>
Entrant<Dim> dynamicTree(std::string_view name, Coherence coherence)
{
    if (coherence == Coherence::High)
        return {name, History::LookAhead, {lookAheadKnob()}, start<PairCache<Dim, Tree>>};
    Knob rebuilds{"rebuilds", {1}};
    if (coherence == Coherence::Low)
        rebuilds.values.push_back(0);
    return {name, History::None, {rebuilds}, start<WholeTreeSearch<Dim, Tree>>};
}

} // namespace gridtune::benchmark
