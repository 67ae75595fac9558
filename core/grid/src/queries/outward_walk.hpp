#pragma once

// The walk that the searches along a ray and for the nearest objects share.

#include "candidates.hpp"
#include "descent.hpp"
#include "ranked_entries.hpp"
#include "scope.hpp"

namespace gridtune::detail {

/// Starts in the leaf that holds a point, and goes on to the cells around it until the search has no use for
/// more. A ray from the point meets the leaves in this order. A search has:
/// - `reach()`, a span around the start that holds all that it still wants;
/// - `enters(place)`, a closer test of a cell in that span;
/// - `rankingIn(place)`, which ranks the entries of a leaf;
/// - `limitIn(place)`, the highest of those ranks that it still wants;
/// - `wantedInOrder()`, how many of a leaf's entries are worth taking by rank;
/// - `consider(id, place)`, for an object that passed, which may narrow the reach and the limit.
template <int Dim, class Scalar, class Search>
class OutwardWalk {
public:
    OutwardWalk(const SearchScope<Dim, Scalar>& scope, const KernelChoice& withKernel,
                const Descent<Dim>& descent, Search& search)
        : m_scope(scope), m_tree(scope.tree), m_withKernel(withKernel), m_descent(descent), m_search(search)
    {
    }

    void run()
    {
        const Span<Dim> start = m_descent.start;
        int depth = m_descent.depth;
        visitLeaf(m_descent.path[depth], Place<Dim>::around(start, depth));
        while (depth > m_search.reach().depthHolding(start)) {
            const unsigned visited = 1U << Place<Dim>::around(start, depth--).number();
            visitChildren(m_descent.path[depth], Place<Dim>::around(start, depth), visited);
        }
    }

private:
    /// The child nearest to the start is first, and its opposite last. Bit n of `visited` skips child n.
    void visitChildren(NodeIndex parent, const Place<Dim>& place, unsigned visited)
    {
        const Place<Dim> upper = place.child(Place<Dim>::allAxes);
        unsigned nearest = 0;
        for (int axis = 0; axis < Dim; ++axis)
            nearest |= static_cast<unsigned>(m_descent.start.min[axis] >= upper.firstStep(axis)) << axis;
        unsigned waiting = place.childrenTouching(m_search.reach()) & ~visited;
        for (unsigned turn = 0; waiting != 0; ++turn) {
            const unsigned number = nearest ^ turn;
            if ((waiting >> number & 1U) == 0)
                continue;
            visitCell(m_tree.node(parent).firstChild + number, place.child(number));
            waiting &= place.childrenTouching(m_search.reach()) & ~(1U << number);
        }
    }

    void visitCell(NodeIndex node, const Place<Dim>& place)
    {
        if (!place.touches(m_search.reach()) || !m_search.enters(place))
            return;
        if (m_tree.node(node).isLeaf())
            visitLeaf(node, place);
        else
            visitChildren(node, place, 0);
    }

    GRIDTUNE_NOINLINE GRIDTUNE_FLATTEN void visitLeaf(NodeIndex leaf, const Place<Dim>& place)
    {
        std::array<Entry, RankedEntries<Dim>::capacity> wanted;
        const std::span<const Entry> entries = m_tree.entries(leaf);
        for (std::size_t first = 0; first < entries.size(); first += wanted.size()) {
            std::span<const Entry> batch =
                entries.subspan(first, std::min(entries.size() - first, wanted.size()));
            SpanLookup<Dim> spans = m_scope.spansOf(leaf, first);
            if ((m_tree.layersSeen() & ~m_scope.layers) != 0) {
                batch = copyInLayers(batch, wanted.data());
                spans = {batch.data(), m_tree.spans().data()};
            }
            if (!batch.empty())
                visitBatch(batch, spans, place);
        }
    }

    void visitBatch(std::span<const Entry> batch, SpanLookup<Dim> spans, const Place<Dim>& place)
    {
        RankedEntries<Dim> ranked(m_withKernel, batch.data(), batch.size(), spans, m_search.rankingIn(place));
        const auto limit = [&] { return m_search.limitIn(place); };
        const auto consider = [&](Id id) { m_search.consider(id, place); };
        // Picking every entry would take quadratic time.
        for (std::size_t picks = m_search.wantedInOrder(); ranked.hasWithin(limit()); --picks) {
            if (picks == 0)
                return ranked.forEachWithin(limit, consider);
            consider(ranked.pick());
        }
    }

    std::span<const Entry> copyInLayers(std::span<const Entry> entries, Entry* copies) const
    {
        std::size_t count = 0;
        for (const Entry entry : entries) {
            copies[count] = entry;
            count += static_cast<std::size_t>(isInLayers(m_tree, entry.id(), m_scope.layers));
        }
        return {copies, count};
    }

    const SearchScope<Dim, Scalar>& m_scope;
    const Tree<Dim>& m_tree;
    const KernelChoice& m_withKernel;
    const Descent<Dim>& m_descent;
    Search& m_search;
};

/// The game's measure of a shape, raised to that of its box. Cells are skipped by their boxes, so a
/// smaller answer would be found in some trees and not in others. Empty past `limit`, and for NaN.
template <class Scalar>
std::optional<Scalar> measureShape(const ExactTest<Scalar>& exact, Id id, Scalar toBox, Scalar limit)
{
    const std::optional<Scalar> toShape = exact(id);
    return toShape && *toShape <= limit ? std::optional(std::max(toBox, *toShape)) : std::nullopt;
}

} // namespace gridtune::detail
