#pragma once

#include "core/grid/src/tree/tree.hpp"

namespace gridtune::detail {

template <int Dim>
bool isInLayers(const Tree<Dim>& tree, Id id, std::uint32_t layers)
{
    return (layers >> tree.slotsById()[id].layer & 1U) != 0;
}

/// Calls `visit(id)` at most once for each object in `layers`, and surely if its span meets `span`.
template <int Dim, class Visit>
void forEachCandidate(const Tree<Dim>& tree, const Span<Dim>& span, std::uint32_t layers, const Visit& visit)
{
    tree.forEachLeaf(span, [&](NodeIndex node, const Place<Dim>& place) {
        const unsigned starts = place.startsOf(span);
        for (const Entry entry : tree.entries(node)) {
            if ((entry.starts() | starts) == Place<Dim>::allAxes && isInLayers(tree, entry.id(), layers))
                visit(entry.id());
        }
    });
}

} // namespace gridtune::detail
