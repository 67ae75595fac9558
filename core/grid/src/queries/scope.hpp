#pragma once

#include "core/grid/src/tree/spatial_index.hpp"

namespace gridtune::detail {

/// What a query looks through.
template <int Dim, class Scalar>
struct SearchScope {
    const Tree<Dim>& tree;
    const LeafSpans<Dim>& leafSpans;
    const Lattice<Dim, Scalar>& lattice;
    const Box<Dim, Scalar>* boxes; ///< By id.
    std::uint32_t layers;          ///< Of the objects to find.

    /// For the entries of a leaf from its place `first` on.
    SpanLookup<Dim> spansOf(NodeIndex leaf, std::size_t first) const
    {
        return leafSpans.lookup(tree, leaf, first);
    }
};

template <int Dim, class Scalar>
SearchScope<Dim, Scalar> scopeOf(const SpatialIndex<Dim, Scalar>& index, std::uint32_t layers)
{
    index.settle();
    return {index.tree(), index.leafSpans(), index.lattice(), index.boxes().data(), layers};
}

} // namespace gridtune::detail
