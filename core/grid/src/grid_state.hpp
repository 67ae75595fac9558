#pragma once

// What a grid holds, and the work of a frame on it. Unless a function says otherwise, the caller has
// checked the arguments.

#include "core/grid/src/search/first_hit.hpp"
#include "core/grid/src/search/hit_finder.hpp"
#include "core/grid/src/search/kernel_choice.hpp"
#include "core/grid/src/search/nearest.hpp"
#include "core/grid/src/search/pair_finder.hpp"

#include <gridtune/grid.hpp>
#include <gridtune/volumes.hpp>

namespace gridtune {

template <int Dim, class Scalar>
struct Grid<Dim, Scalar>::State {
    Settings settings;
    Status status = Status::Ok;
    /// Any lattice will do for a tree that never splits, so bad settings keep this one.
    detail::Lattice<Dim, Scalar> lattice{{{}, {Scalar(1), Scalar(1)}}};
    detail::Tree<Dim> tree;
    std::vector<Box> boxes; ///< By id.
    detail::StillPairs still;
    detail::KernelChoice withKernel;
    detail::Gathered<Dim> leafScratch;
    detail::QueryScratch<Dim> queryScratch;

    template <class Kernel>
    void move(Kernel kernel, Id id, const Box& box)
    {
        still.noteIfChanged(id, boxes[id], box);
        store(kernel, id, std::span<const Box, 1>(&box, 1));
    }

    /// Changes nothing if the box of an id in use is bad.
    template <class Kernel>
    Status moveAll(Kernel kernel, std::span<const Box> moved)
    {
        // An unused id may have any box, so a fault only calls for a closer look.
        if (!kernel.areValid(moved)) {
            for (Id id = 0; id < moved.size(); ++id) {
                if (tree.contains(id) && !detail::isValid(moved[id]))
                    return Status::BadBox;
            }
        }
        still.noteChanges(std::span<const Box>(boxes), moved);
        store(kernel, 0, moved);
        return Status::Ok;
    }

    /// False if it stopped at `maxPairs`.
    template <class Kernel>
    bool findPairs(Kernel /*kernel*/, std::vector<Pair>& pairs)
    {
        detail::Output output(pairs, settings.maxPairs);
        const std::span<const Pair> known = still.recall(tree.objectCount());
        const std::span<Pair> recalled = output.extend(known.size());
        std::copy_n(known.begin(), recalled.size(), recalled.begin());
        detail::PairFinder<Dim, Scalar, Kernel>({tree, boxes.data(), settings.layers, still}, leafScratch,
                                                output)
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
        detail::HitFinder<Dim, Scalar, Kernel>({tree, lattice, boxes.data(), layers, queryScratch}, output)
            .run(queries);
        return output.finish();
    }

    /// `bounds` must hold `volume`.
    template <class Volume, class Visit>
    void forEachOverlap(const Volume& volume, const Box& bounds, std::uint32_t layers,
                        const Visit& visit) const
    {
        detail::forEachCandidate(tree, lattice.spanOf(bounds), layers, [&](Id id) {
            if (overlaps(volume, boxes[id]))
                visit(id);
        });
    }

    /// Checks its arguments, since every form of the query shares it. `exact` may be null.
    Status findFirstHit(const Ray& ray, std::optional<RayHit>& hit, const ExactTest* exact,
                        LayerFilter filter) const
    {
        hit.reset();
        const Status problem = detail::checkQuery(detail::isValid(ray), filter.m_queryLayer);
        if (problem == Status::Ok)
            hit = detail::FirstHitSearch(scopeOf(filter, exact), ray).run();
        return problem;
    }

    /// Checks its arguments too.
    Status findNearest(const Sphere& reach, std::size_t k, std::vector<Neighbor>& found,
                       const ExactTest* exact, LayerFilter filter) const
    {
        found.clear();
        const Status problem =
            detail::checkQuery(detail::isValid(reach.center) && reach.radius >= 0, filter.m_queryLayer);
        if (problem == Status::Ok && k > 0)
            detail::NearestSearch(scopeOf(filter, exact), reach, k, found).run();
        return problem;
    }

private:
    detail::SearchScope<Dim, Scalar> scopeOf(LayerFilter filter, const ExactTest* exact) const
    {
        return {tree, lattice, boxes, filter.maskIn(settings.layers), exact};
    }

    /// The boxes are for the ids from `first` on.
    template <class Kernel, std::size_t Count>
    void store(Kernel kernel, Id first, std::span<const Box, Count> moved)
    {
        kernel.run([&] {
            // A copy of a pointer stays in a register, where a vector would be read again for each box.
            const auto storeOne = [first, moved, stored = boxes.data(), moveSpan = tree.mover()](
                                      std::size_t index, const detail::Span<Dim>& span) {
                stored[first + index] = moved[index];
                moveSpan(first + index, span);
            };
            kernel.forEachSpan(lattice, moved, storeOne);
        });
    }
};

} // namespace gridtune
