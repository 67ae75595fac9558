#pragma once

// What a grid holds, and the work of a frame on it. Unless a function says otherwise, the caller has
// checked the arguments.

#include "core/grid/src/search/hit_finder.hpp"
#include "core/grid/src/search/kernel_choice.hpp"
#include "core/grid/src/search/pair_finder.hpp"
#include "core/grid/src/search/scope.hpp"

#include <gridtune/grid.hpp>

namespace gridtune {

template <int Dim, class Scalar>
struct Grid<Dim, Scalar>::State {
    Settings settings;
    Status status = Status::Ok;
    detail::SpatialIndex<Dim, Scalar> index;
    detail::StillPairs still;
    detail::KernelChoice withKernel;
    detail::Gathered<Dim> leafScratch;
    detail::QueryScratch<Dim> queryScratch;

    template <class Kernel>
    void move(Kernel kernel, Id id, const Box& box)
    {
        still.noteIfChanged(id, index.boxes()[id], box);
        index.move(kernel, id, std::span<const Box, 1>(&box, 1));
    }

    /// Changes nothing if the box of an id in use is bad.
    template <class Kernel>
    Status moveAll(Kernel kernel, std::span<const Box> moved)
    {
        // An unused id may have any box, so a fault only calls for a closer look.
        if (!kernel.areValid(moved)) {
            for (Id id = 0; id < moved.size(); ++id) {
                if (index.contains(id) && !detail::isValid(moved[id]))
                    return Status::BadBox;
            }
        }
        still.noteChanges(std::span<const Box>(index.boxes()), moved);
        index.move(kernel, 0, moved);
        return Status::Ok;
    }

    /// False if it stopped at `maxPairs`.
    template <class Kernel>
    bool findPairs(Kernel /*kernel*/, std::vector<Pair>& pairs)
    {
        detail::Tree<Dim>& tree = index.treeToOrder();
        detail::Output output(pairs, settings.maxPairs);
        const std::span<const Pair> known = still.recall(tree.objectCount());
        const std::span<Pair> recalled = output.extend(known.size());
        std::copy_n(known.begin(), recalled.size(), recalled.begin());
        detail::PairFinder<Dim, Scalar, Kernel>({tree, index.boxes().data(), settings.layers, still},
                                                leafScratch, output)
            .run();
        if (!output.finish()) {
            still.forget();
            return false;
        }
        still.learn(std::span(pairs).subspan(recalled.size()), tree.objectCount());
        return true;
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
