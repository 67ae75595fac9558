#pragma once

// Finds the objects that one box or sphere overlaps. Call these inside `Kernel::run`.

#include "leaf_scan_avx2.hpp"
#include "leaf_scan_simd128.hpp"
#include "queries.hpp"
#include "scope.hpp"

#include <gridtune/volumes.hpp>

namespace gridtune::detail {

/// The leaves that a span touches. With no recursion, a whole search can be inlined into `Kernel::run`.
template <int Dim, class Visit>
void forEachLeafUnder(const Tree<Dim>& tree, const Span<Dim>& span, const Visit& visit)
{
    // Unlike a Place, it has no initial value, so the stack costs nothing to make.
    struct Pending {
        NodeIndex node;
        int depth;
        std::array<int, Dim> index;
    };
    std::array<Pending, largestDepth*(Place<Dim>::childCount - 1) + 1> stack;
    std::size_t size = 0;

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

/// Whether every span that touches the cell crosses `span`.
template <int Dim>
bool isWellInside(const Place<Dim>& place, const Span<Dim>& span)
{
    const int shift = largestDepth - place.depth;
    bool inside = true;
    for (int axis = 0; axis < Dim; ++axis) {
        inside &= span.min[axis] >> shift < place.index[axis];
        inside &= span.max[axis] >> shift > place.index[axis];
    }
    return inside;
}

/// Writes the ids that pass the test from `kept` on, with no branch, and returns how many they are.
template <class Test>
std::size_t copyIdsIf(const IdBatch& batch, Id* kept, const Test& test)
{
    std::size_t count = 0;
    GRIDTUNE_KEEP_LOOP
    for (const Id id : std::span(batch.ids.data(), batch.count)) {
        kept[count] = id;
        count += static_cast<std::size_t>(test(id));
    }
    return count;
}

/// Calls `take(ids)` with batches of the objects whose boxes pass `isHit`, each object once.
template <class Kernel, int Dim, class Scalar, class IsHit, class Take>
void searchOverlaps(Kernel kernel, const SearchScope<Dim, Scalar>& scope, const QuerySpans<Dim>& query,
                    const IsHit& isHit, const Take& take)
{
    const Tree<Dim>& tree = scope.tree;
    const int side = query.outer.longestSide();
    ScanResult found;
    IdBatch& hits = found.certain;
    const auto flush = [&] {
        hits.count +=
            copyIdsIf(found.doubtful, &hits.ids[hits.count], [&](Id id) { return isHit(scope.boxes[id]); });
        if ((tree.layersSeen() & ~scope.layers) != 0)
            hits.count =
                copyIdsIf(hits, hits.ids.data(), [&](Id id) { return isInLayers(tree, id, scope.layers); });
        take(std::span<const Id>(hits.ids.data(), hits.count));
        hits.count = found.doubtful.count = 0;
    };
    forEachLeafUnder(tree, query.outer, [&](NodeIndex leaf, const Place<Dim>& place) {
        const unsigned mustStart = Place<Dim>::allAxes & ~place.startsOf(query.outer);
        for (std::span<const Entry> rest = tree.entries(leaf); !rest.empty();) {
            const EntryRun run{rest.first(std::min(rest.size(), IdBatch::capacity)), mustStart};
            rest = rest.subspan(run.entries.size());
            if (hits.count + found.doubtful.count + run.entries.size() > IdBatch::capacity)
                flush();
            if (4 * side < latticeSteps >> place.depth)
                scanSparse(kernel, run, tree.spans().data(), query, found);
            else if (isWellInside(place, query.inner))
                takeAll(kernel, run, hits);
            else
                scanDense(kernel, run, tree.spans().data(), query, found);
        }
    });
    flush();
}

/// Calls `take(ids)` with batches of the objects that overlap `box`, whose span is `span`.
template <class Kernel, int Dim, class Scalar, class Take>
void findOverlaps(Kernel kernel, const SearchScope<Dim, Scalar>& scope, const Box<Dim, Scalar>& box,
                  const Span<Dim>& span, const Take& take)
{
    const auto isHit = [&](const Box<Dim, Scalar>& other) { return !PortableKernel::areApart(box, other); };
    searchOverlaps(kernel, scope, {span, span}, isHit, take);
}

/// Cut off where coordinates end.
template <int Dim, class Scalar>
Box<Dim, Scalar> cubeAround(const Vec<Dim, Scalar>& center, Scalar halfSide)
{
    constexpr auto largest = largestCoordinate<Scalar>();
    Box<Dim, Scalar> box;
    for (int axis = 0; axis < Dim; ++axis) {
        box.min[axis] = std::max<Scalar>(center[axis] - halfSide, -largest);
        box.max[axis] = std::min<Scalar>(center[axis] + halfSide, largest);
    }
    return box;
}

template <class Kernel, int Dim, class Scalar>
Span<Dim> spanWith(Kernel kernel, const Lattice<Dim, Scalar>& lattice, const Box<Dim, Scalar>& box)
{
    Span<Dim> result;
    kernel.forEachSpan(lattice, std::span<const Box<Dim, Scalar>, 1>(&box, 1),
                       [&](std::size_t /*index*/, const Span<Dim>& span) { result = span; });
    return result;
}

template <class Kernel, int Dim, class Scalar, class Take>
void findOverlaps(Kernel kernel, const SearchScope<Dim, Scalar>& scope, const Box<Dim, Scalar>& box,
                  const Take& take)
{
    findOverlaps(kernel, scope, box, spanWith(kernel, scope.lattice, box), take);
}

template <class Kernel, int Dim, class Scalar, class Take>
void findOverlaps(Kernel kernel, const SearchScope<Dim, Scalar>& scope, const Sphere<Dim, Scalar>& sphere,
                  const Take& take)
{
    constexpr Scalar outerRatio = Scalar(1025) / Scalar(1024);
    constexpr Scalar innerRatio = Scalar(Dim == 2 ? 45 : 36) / Scalar(64);
    const QuerySpans<Dim> query{
        spanWith(kernel, scope.lattice, cubeAround(sphere.center, sphere.radius * outerRatio)),
        spanWith(kernel, scope.lattice, cubeAround(sphere.center, sphere.radius * innerRatio))};
    searchOverlaps(
        kernel, scope, query, [&](const Box<Dim, Scalar>& box) { return overlaps(sphere, box); }, take);
}

} // namespace gridtune::detail
