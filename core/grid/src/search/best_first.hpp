#pragma once

// The walk that the searches for the nearest objects and for a ray's first hit share.

#include "queries.hpp"
#include "scope.hpp"

#include <gridtune/grid.hpp>

#include <algorithm>
#include <array>

namespace gridtune::detail {

/// What such a search looks through.
template <int Dim, class Scalar>
struct ShapeScope : SearchScope<Dim, Scalar> {
    const ExactTest<Scalar>* exact; ///< Null for a search by boxes.

    /// The game's measure of a shape, raised to that of its box. Cells are skipped by their boxes, so a
    /// smaller answer would be found in some trees and not in others. Empty past `limit`, and for NaN.
    std::optional<Scalar> measureShape(Id id, Scalar toBox, Scalar limit) const
    {
        const std::optional<Scalar> toShape = (*exact)(id);
        return toShape && *toShape <= limit ? std::optional(std::max(toBox, *toShape)) : std::nullopt;
    }
};

template <int Dim, class Bound>
struct WaitingCell {
    Bound bound{}; ///< Nothing that the search takes from this cell is nearer.
    NodeIndex node = rootNode;
    Place<Dim> place;
};

/// Visits leaves, nearest first, until `search` has no use for the rest. A search has:
/// - `boundOf(place)`, the cell's distance, or nothing if the search passes it by;
/// - `reaches(bound)`, whether something at that distance could still be part of the answer;
/// - `visit(node, place)`, for a leaf.
///
/// The queue is on the stack, so that a const query needs no memory of the grid's and allocates none.
/// A cell that finds it full is searched at once, out of turn, which changes the work and not the answer.
template <int Dim, class Search>
void searchBestFirst(const Tree<Dim>& tree, Search& search,
                     const WaitingCell<Dim, typename Search::Bound>& start = {})
{
    using Waiting = WaitingCell<Dim, typename Search::Bound>;
    const auto isFarther = [](const Waiting& a, const Waiting& b) { return b.bound < a.bound; };
    std::array<Waiting, 64> queue;
    auto end = queue.begin();
    *end++ = start;
    while (end != queue.begin() && search.reaches(queue.front().bound)) {
        std::pop_heap(queue.begin(), end, isFarther);
        const Waiting cell = *--end;
        const Node& node = tree.node(cell.node);
        if (node.isLeaf()) {
            search.visit(cell.node, cell.place);
            continue;
        }
        for (unsigned number = 0; number < Place<Dim>::childCount; ++number) {
            const Place<Dim> place = cell.place.child(number);
            const auto bound = search.boundOf(place);
            if (!bound || !search.reaches(*bound))
                continue;
            const Waiting child{*bound, node.firstChild + number, place};
            if (end == queue.end()) {
                searchBestFirst(tree, search, child);
            } else {
                *end++ = child;
                std::push_heap(queue.begin(), end, isFarther);
            }
        }
    }
}

} // namespace gridtune::detail
