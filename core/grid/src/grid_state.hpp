#pragma once

// What a grid holds, and the work of a frame on it. Unless a function says otherwise, the caller has
// checked the arguments.

#include "core/grid/src/kernels/kernel_choice.hpp"
#include "core/grid/src/pairs/batch_move.hpp"
#include "core/grid/src/pairs/pair_search.hpp"
#include "core/grid/src/queries/hit_finder.hpp"
#include "core/grid/src/queries/scope.hpp"

#include <gridtune/grid.hpp>

namespace gridtune {

template <int Dim, class Scalar>
struct Grid<Dim, Scalar>::State {
    Settings settings;
    Status status = Status::Ok;
    detail::SpatialIndex<Dim, Scalar> index;
    detail::PairSearch<Dim, Scalar> pairSearch;
    detail::KernelChoice withKernel;
    std::vector<Id> moveScratch;
    detail::QueryScratch<Dim> queryScratch;

    template <class Kernel>
    void move(Kernel kernel, Id id, const Box& box)
    {
        if (detail::differingBits(index.boxes()[id], box) == 0)
            return;
        pairSearch.changed().add(id);
        index.move(kernel, id, std::span<const Box, 1>(&box, 1));
    }

    /// False, with nothing changed, if the box of an id in use is bad.
    template <class Kernel>
    bool moveAll(Kernel /*kernel*/, std::span<const Box> boxes)
    {
        return detail::BatchMove<Dim, Scalar, Kernel>(index, pairSearch.changed(), boxes).run(moveScratch);
    }

    /// `changes` may be null.
    Status findPairs(std::vector<Pair>& pairs, PairChanges* changes, Order order)
    {
        index.settle();
        const bool complete =
            withKernel([&](auto kernel) { return pairSearch.run(kernel, index, settings, pairs, changes); });
        if (order == Order::Sorted)
            std::ranges::sort(pairs);
        return complete ? Status::Ok : Status::TooManyPairs;
    }

    /// False if it stopped at `maxPairs`.
    template <class Kernel>
    bool findHits(Kernel /*kernel*/, std::span<const Box> queries, std::uint32_t layers,
                  std::vector<Hit>& hits)
    {
        detail::Output output(hits, settings.maxPairs);
        detail::HitFinder<Dim, Scalar, Kernel>(
            {index.tree(), index.lattice(), index.boxes().data(), layers, queryScratch}, output)
            .run(queries);
        return output.finish();
    }

    detail::SearchScope<Dim, Scalar> scopeOf(LayerFilter filter) const
    {
        return detail::scopeOf(index, filter.maskIn(settings.layers));
    }
};

} // namespace gridtune
