#pragma once

// Finds the pairs of a few changed objects with one query each, which leaves the other leaves alone.

#include "changed_ids.hpp"
#include "core/grid/src/leaves/output.hpp"
#include "core/grid/src/queries/descent.hpp"
#include "core/grid/src/queries/overlap_search.hpp"

#include <gridtune/grid.hpp>

#include <tuple>

namespace gridtune::detail {

/// Whether the queries are likely to be faster than a search of every leaf. The costs were measured, and
/// their unit is the time in which a query scans one entry.
template <int Dim>
bool areFewEnoughToQuery(const Tree<Dim>& tree, std::span<const Id> movers)
{
    constexpr std::uint64_t costOfQuery = 48;
    constexpr std::uint64_t costOfSearchedEntry = 2;
    // Movers may be larger than most objects, or gather in the fullest leaves, so it looks at a few.
    const std::size_t samples = std::min<std::size_t>(movers.size(), 6);
    std::uint64_t costOfSamples = costOfQuery * samples;
    for (std::size_t sample = 0; sample < samples; ++sample) {
        if (const Id id = movers[movers.size() / samples * sample]; tree.contains(id))
            tree.forEachLeaf(tree.spans()[id], [&](NodeIndex leaf, const Place<Dim>& /*place*/) {
                costOfSamples += tree.entries(leaf).size();
            });
    }
    return costOfSamples * movers.size() <= costOfSearchedEntry * tree.entryCount() * samples;
}

/// Call it inside `Kernel::run`.
template <int Dim, class Scalar, class Kernel>
void findPairsOfMovers(Kernel kernel, const SpatialIndex<Dim, Scalar>& index, const LayerMatrix& layers,
                       const ChangedIds& movers, Output<Pair>& output)
{
    SearchScope<Dim, Scalar> scope = scopeOf(index, 0);
    for (std::span<const Id> rest = movers.list(); !rest.empty();) {
        const Id mover = rest.front();
        rest = rest.subspan(1);
        // The next mover's leaf reaches the cache during this one's query.
        if (!rest.empty())
            std::ignore = Descent(scope.tree, scope.tree.spans()[rest.front()]);
        if (!index.contains(mover) || output.hasOverflowed())
            continue;
        scope.layers = layers.maskOf(index.layerOf(mover));
        findOverlaps(kernel, scope, scope.boxes[mover], scope.tree.spans()[mover],
                     [&](std::span<const Id> ids) {
                         for (const Id other : ids) {
                             // Two movers find each other, and each finds itself.
                             if (!movers.contains(other) || mover < other)
                                 output.add({std::min(mover, other), std::max(mover, other)});
                         }
                     });
    }
}

} // namespace gridtune::detail
