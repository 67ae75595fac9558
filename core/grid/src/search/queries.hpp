#pragma once

#include "core/grid/src/tree/tree.hpp"

namespace gridtune::detail {

template <int Dim>
bool isInLayers(const Tree<Dim>& tree, Id id, std::uint32_t layers)
{
    return (layers >> tree.slots()[id].layer & 1U) != 0;
}

/// Calls `visit(node, place)` for each leaf that `span` touches. With no recursion, a whole search can be
/// inlined into `Kernel::run`.
template <int Dim, class Visit>
void forEachLeafUnder(const Tree<Dim>& tree, const Span<Dim>& span, const Visit& visit)
{
    // Unlike a Place, it has no initial value, so the stack costs nothing to make.
    struct Pending {
        NodeIndex node;
        int depth;
        std::array<int, Dim> index;
    };
    constexpr std::size_t siblings = Place<Dim>::childCount - 1;
    std::array<Pending, largestDepth * siblings + 1> stack;
    std::size_t size = 0;

    // Down to the cell that holds the span there is one way to go.
    NodeIndex node = rootNode;
    int depth = 0;
    for (const int holding = span.depthHolding(span); depth < holding && !tree.node(node).isLeaf();)
        node = tree.node(node).firstChild + Place<Dim>::around(span, ++depth).number();

    for (auto place = Place<Dim>::around(span, depth);;) {
        if (tree.node(node).isLeaf()) {
            visit(node, place);
        } else {
            for (unsigned rest = place.childrenTouching(span); rest != 0; rest &= rest - 1) {
                const unsigned child = std::countr_zero(rest);
                stack[size++] = {tree.node(node).firstChild + child, place.depth + 1,
                                 place.child(child).index};
            }
        }
        if (size == 0)
            return;
        const Pending& next = stack[--size];
        node = next.node;
        place = {next.depth, next.index};
    }
}

/// Calls `visit(id)` at most once for each object in `layers`, and surely if its span meets `span`.
template <int Dim, class Visit>
void forEachCandidate(const Tree<Dim>& tree, const Span<Dim>& span, std::uint32_t layers, const Visit& visit)
{
    forEachLeafUnder(tree, span, [&](NodeIndex node, const Place<Dim>& place) {
        const unsigned starts = place.startsOf(span);
        for (const Entry entry : tree.entries(node)) {
            if ((entry.starts() | starts) == Place<Dim>::allAxes && isInLayers(tree, entry.id(), layers))
                visit(entry.id());
        }
    });
}

} // namespace gridtune::detail
