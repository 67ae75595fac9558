#pragma once

#include "changed_ids.hpp"
#include "output.hpp"
#include "queries.hpp"
#include "scope.hpp"

#include <gridtune/grid.hpp>

namespace gridtune::detail {

/// Whether one query for each changed object is likely to be faster than a search of every leaf.
template <int Dim>
bool areFewEnoughToQuery(const Tree<Dim>& tree, std::span<const Id> changed)
{
    return changed.size() * 20 <= tree.entryCount();
}

/// Finds the pairs that have a changed object, with one query for each of those.
template <int Dim, class Scalar, class Kernel>
void findPairsOfMovers(Kernel /*kernel*/, const SpatialIndex<Dim, Scalar>& index, const LayerMatrix& layers,
                       const ChangedIds& changed, Output<Pair>& pairs)
{
    for (const Id mover : changed.list()) {
        if (!index.contains(mover))
            continue;
        const auto& box = index.boxes()[mover];
        forEachCandidate(
            index.tree(), index.tree().spans()[mover], layers.maskOf(index.layerOf(mover)), [&](Id other) {
                if (overlaps(box, index.boxes()[other]) && (mover < other || !changed.contains(other))) {
                    for (Pair& pair : pairs.extend(1))
                        pair = {std::min(mover, other), std::max(mover, other)};
                }
            });
    }
}

} // namespace gridtune::detail
