#pragma once

#include "contacts.hpp"
#include "mover_finder.hpp"
#include "pair_finder.hpp"

namespace gridtune::detail {

/// `findPairs`, and what it remembers from one call to the next. It must be told of every edit.
template <int Dim, class Scalar>
class PairSearch {
public:
    using Index = SpatialIndex<Dim, Scalar>;

    /// For the objects that are inserted, move or change their layer.
    ChangedIds& changed() { return m_still.changed(); }

    void noteRemoved(Id id, const Index& index)
    {
        m_still.changed().add(id);
        m_contacts.noteRemoved(id, index.boxes().size());
    }

    void noteCleared()
    {
        m_still.wakeAll();
        m_contacts.noteAllRemoved();
    }

    void noteNewSettings() { m_still.wakeAll(); }

    /// `index` must be settled, and `changes` empty or null. False if it stopped at `maxPairs`.
    template <class Kernel>
    bool run(Kernel kernel, Index& index, const Settings<Dim, Scalar>& settings, std::vector<Pair>& pairs,
             PairChanges* changes)
    {
        if (changes == nullptr)
            m_contacts.holdPairs(m_still);
        Output output(pairs, settings.maxPairs);
        const std::span<const Pair> recalled = m_still.recall(index.boxes().size());
        output.append(recalled);
        findAwakePairs(kernel, index, settings.layers, output);
        if (!output.finish()) {
            m_still.wakeAll();
            return false;
        }
        if (changes != nullptr)
            m_contacts.report(m_still, pairs, *changes);
        const std::size_t objects = index.tree().objectCount();
        if (changes != nullptr || m_still.isWorthKeeping(pairs.size(), objects))
            m_still.keep(std::span(pairs).subspan(recalled.size()), objects);
        else
            m_still.discard(objects);
        return true;
    }

private:
    template <class Kernel>
    void findAwakePairs(Kernel kernel, Index& index, const LayerMatrix& layers, Output<Pair>& output)
    {
        if (!m_still.isAllAwake() && areFewEnoughToQuery(index.tree(), m_still.changed().list())) {
            kernel.run([&] { findPairsOfMovers(kernel, index, layers, m_still.changed(), output); });
            return;
        }
        PairFinder<Dim, Scalar, Kernel>({index.treeToOrder(), index.boxes().data(), layers, m_still},
                                        m_leafScratch, output)
            .run();
    }

    StillPairs m_still;
    Contacts m_contacts;
    Gathered<Dim> m_leafScratch;
};

} // namespace gridtune::detail
