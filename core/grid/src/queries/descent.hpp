#pragma once

#include "core/grid/src/tree/tree.hpp"

namespace gridtune::detail {

/// The way down to the leaf that holds a point. It sends for the leaf's entries, so a search that takes it
/// early finds them in the cache.
template <int Dim>
struct Descent {
    Span<Dim> start;                              ///< Only its `min` counts.
    std::array<NodeIndex, largestDepth + 1> path; ///< By depth.
    int depth = 0;                                ///< Of the leaf.

    Descent(const Tree<Dim>& tree, const Span<Dim>& point) : start(point)
    {
        NodeIndex node = rootNode;
        int level = 0;
        for (; !tree.node(node).isLeaf(); ++level) {
            path[level] = node;
            node = tree.node(node).firstChild + Place<Dim>::around(point, level + 1).number();
        }
        path[level] = node;
        depth = level;
        prefetchFront(tree.entries(node));
    }
};

} // namespace gridtune::detail
