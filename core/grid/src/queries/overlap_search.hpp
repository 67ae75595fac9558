#pragma once

// Finds the objects that one box or sphere overlaps. Call these inside `Kernel::run`.

#include "candidates.hpp"
#include "core/grid/src/kernels/leaf_scan_avx2.hpp"
#include "core/grid/src/kernels/leaf_scan_simd128.hpp"
#include "overlap_shapes.hpp"
#include "scope.hpp"

namespace gridtune::detail {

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

/// One search for the objects that overlap a `BoxQuery` or a `SphereQuery`.
template <class Kernel, int Dim, class Scalar, class Query, class Take>
class OverlapSearch {
public:
    OverlapSearch(Kernel /*kernel*/, const SearchScope<Dim, Scalar>& scope, const Query& query,
                  const Take& take)
        : m_scope(scope), m_query(query), m_take(take)
    {
    }

    void run()
    {
        m_scope.tree.forEachLeaf(m_query.spans().outer, [&](NodeIndex leaf, const Place<Dim>& place) {
            const unsigned mustStart = Place<Dim>::allAxes & ~place.startsOf(m_query.spans().outer);
            const std::span<const Entry> entries = m_scope.tree.entries(leaf);
            for (std::size_t first = 0; first < entries.size(); first += IdBatch::capacity) {
                const std::size_t size = std::min(entries.size() - first, IdBatch::capacity);
                scan({entries.subspan(first, size), mustStart}, m_scope.spansOf(leaf, first), place);
            }
        });
        flush();
    }

private:
    static_assert(IdBatch::capacity <= SpanLookup<Dim>::mostInOrder);

    void scan(EntryRun run, SpanLookup<Dim> spans, const Place<Dim>& place)
    {
        if (m_found.certain.count + m_found.doubtful.count + run.entries.size() > IdBatch::capacity)
            flush();
        const QuerySpans<Dim>& query = m_query.spans();
        const int cellSide = latticeSteps >> place.depth;
        if (query.outer.longestSide() < cellSide / 4)
            scanSparse(Kernel(), run, spans, query, m_found);
        else if (isWellInside(place, query.inner))
            takeAll(Kernel(), run, m_found.certain);
        else
            scanDense(Kernel(), run, m_scope.tree.spans().data(), query, m_found);
    }

    /// Settles the doubts, and hands over the objects in the wanted layers.
    void flush()
    {
        m_query.sift(m_scope.tree.spans().data(), m_found);
        IdBatch& hits = m_found.certain;
        hits.count += copyIdsIf(m_found.doubtful, &hits.ids[hits.count],
                                [&](Id id) { return m_query.overlaps(m_scope.boxes[id]); });
        if ((m_scope.tree.layersSeen() & ~m_scope.layers) != 0) {
            hits.count = copyIdsIf(hits, hits.ids.data(),
                                   [&](Id id) { return isInLayers(m_scope.tree, id, m_scope.layers); });
        }
        m_take(std::span<const Id>(hits.ids.data(), hits.count));
        hits.count = m_found.doubtful.count = 0;
    }

    const SearchScope<Dim, Scalar>& m_scope;
    const Query& m_query;
    const Take& m_take;
    ScanResult m_found;
};

// Each calls `take(ids)` with batches of the objects that overlap the shape. An object comes once.

template <class Kernel, int Dim, class Scalar, class Take>
void findOverlaps(Kernel kernel, const SearchScope<Dim, Scalar>& scope, const Box<Dim, Scalar>& box,
                  const Span<Dim>& spanOfBox, const Take& take)
{
    OverlapSearch(kernel, scope, BoxQuery(box, spanOfBox), take).run();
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
    OverlapSearch(kernel, scope, SphereQuery(kernel, scope.lattice, sphere), take).run();
}

} // namespace gridtune::detail
