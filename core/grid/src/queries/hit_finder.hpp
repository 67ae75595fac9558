#pragma once

#include "candidates.hpp"
#include "core/grid/src/leaves/crowd_search.hpp"
#include "query_table.hpp"

#include <optional>

namespace gridtune::detail {

/// What a `HitFinder` works in, kept between frames.
template <int Dim>
struct QueryScratch {
    Gathered<Dim> batch; ///< An entry's id is the query's index in the batch.
    Gathered<Dim> leaf;
    std::vector<Entry> crowd; ///< The wanted entries of a crowded leaf.
    QueryTable<Dim> table;
    /// The queries that touch the root, then those that touch its halves, and so on.
    Gathered<Dim> stack;
};

/// One search for the objects that some boxes overlap.
///
/// The boxes that a `QueryTable` does not answer go down the tree together, halved along one axis after
/// another. One descent for each would mispredict at every level. In a leaf they are rows against its
/// entries.
template <int Dim, class Scalar, class Kernel>
class HitFinder {
public:
    using Boxes = std::span<const Box<Dim, Scalar>>;

    struct BatchInput {
        const Tree<Dim>& tree;
        const Lattice<Dim, Scalar>& lattice;
        const Box<Dim, Scalar>* boxes; ///< By id.
        std::uint32_t layers;          ///< Of the objects to find.
        QueryScratch<Dim>& scratch;
    };

    HitFinder(const BatchInput& input, Output<Hit>& hits) : m_input(input), m_matches(hits) {}

    void run(Boxes queries)
    {
        const bool hasTable = makeTable(queries);
        // Few enough to stay in the cache, yet enough for each leaf to get many rows.
        const std::size_t size = std::clamp<std::size_t>(
            std::max(32 * m_input.tree.cellCount(), m_input.tree.entryCount() / 4), 512, 1 << 16);
        for (; m_firstQuery < queries.size() && !m_matches.hasOverflowed(); m_firstQuery += size) {
            takeBatch(queries.subspan(m_firstQuery, std::min(size, queries.size() - m_firstQuery)));
            searchTree(hasTable ? searchTable() : stackAll());
        }
    }

private:
    bool makeTable(Boxes queries)
    {
        const Tree<Dim>& tree = m_input.tree;
        const auto forEachObject = [&](const auto& add) {
            forEachCandidate(tree, Span<Dim>::whole(), m_input.layers,
                             [&](Id id) { add(id, tree.spans()[id]); });
        };
        return m_input.scratch.table.make(
            tree.objectCount(), forEachObject, queries.size(),
            [&](std::size_t query) { return m_input.lattice.spanOf(queries[query]); });
    }

    void takeBatch(Boxes batch)
    {
        m_batch = batch;
        Gathered<Dim>& gathered = m_input.scratch.batch;
        gathered.makeRoomFor(batch.size());
        m_input.scratch.stack.makeRoomFor(batch.size());
        Kernel::forEachSpan(m_input.lattice, batch,
                            [spans = gathered.spans.data(),
                             entries = gathered.entries.data()](std::size_t query, const Span<Dim>& span) {
                                spans[query] = span;
                                entries[query] = Entry(static_cast<Id>(query), Place<Dim>::allAxes);
                            });
    }

    /// Counts them.
    std::size_t stackAll()
    {
        std::copy_n(m_input.scratch.batch.spans.begin(), m_batch.size(), m_input.scratch.stack.spans.begin());
        std::copy_n(m_input.scratch.batch.entries.begin(), m_batch.size(),
                    m_input.scratch.stack.entries.begin());
        return m_batch.size();
    }

    /// Stacks the queries that the table does not answer, and counts them.
    std::size_t searchTable()
    {
        QueryScratch<Dim>& scratch = m_input.scratch;
        std::size_t stacked = 0;
        const auto bucketOf = [&, index = scratch.table.index()](
                                  std::size_t query, const Span<Dim>& span) -> std::optional<std::size_t> {
            if (const std::size_t bucket = index.bucketOf(span); index.answers(span, bucket)) [[likely]]
                return bucket * bucketSize;
            scratch.stack.spans[stacked] = span;
            scratch.stack.entries[stacked++] = scratch.batch.entries[query];
            return std::nullopt;
        };
        m_matches.setSides({&scratch.batch, m_batch.data()}, {&scratch.table.buckets(), m_input.boxes},
                           m_firstQuery);
        m_matches.compareWithBuckets({0, m_batch.size()}, bucketOf);
        m_matches.finish();
        return stacked;
    }

    void searchTree(std::size_t stacked)
    {
        takeRowsFrom(m_input.scratch.stack);
        searchChildren<Dim>(rootNode, {}, {0, stacked});
        m_matches.finish();
    }

    void takeRowsFrom(const Gathered<Dim>& rows)
    {
        m_matches.setSides({&rows, m_batch.data()}, {&m_input.scratch.leaf, m_input.boxes}, m_firstQuery);
    }

    /// The queries, which are the top of the stack, touch the children of a cell that are like the one
    /// at `place` along the axes before `Axis`. Along the other axes, that one is in the lower half.
    template <int Axis>
    void searchChildren(NodeIndex node, const Place<Dim>& place, Range queries)
    {
        if (queries.size == 0 || m_matches.hasOverflowed())
            return;
        if constexpr (Axis < Dim) {
            Place<Dim> next = place;
            ++next.index[Axis];
            const auto [lower, upper] = halve<Axis>(queries, next.firstStep(Axis));
            searchChildren<Axis + 1>(node + (1U << Axis), next, upper);
            searchChildren<Axis + 1>(node, place, lower);
        } else if (m_input.tree.node(node).isLeaf()) {
            searchLeaf(m_input.tree.entries(node), queries);
        } else {
            searchChildren<0>(m_input.tree.node(node).firstChild, place.child(0), queries);
        }
    }

    /// Leaves the lower half in place, and stacks the upper one. Each query is written to both, and they
    /// move on only if it touches them, so that it needs no branch.
    template <int Axis>
    std::pair<Range, Range> halve(Range queries, int middle)
    {
        m_input.scratch.stack.makeRoomFor(queries.end() + queries.size);
        Span<Dim>* spans = m_input.scratch.stack.spans.data();
        Entry* entries = m_input.scratch.stack.entries.data();
        std::size_t lower = queries.first;
        std::size_t upper = queries.end();
        for (std::size_t query = queries.first; query < queries.end(); ++query) {
            const auto inLower = static_cast<unsigned>(spans[query].min[Axis] < middle);
            const auto inUpper = static_cast<unsigned>(spans[query].max[Axis] >= middle);
            const Span<Dim> span = spans[query];
            const Entry entry = entries[query];
            spans[lower] = span;
            spans[upper] = span;
            entries[lower] = entry;
            entries[upper] = entry.withoutStarts(inLower << Axis);
            lower += inLower;
            upper += inUpper;
        }
        return {{queries.first, lower - queries.first}, {queries.end(), upper - queries.end()}};
    }

    void searchLeaf(std::span<const Entry> entries, Range queries)
    {
        const bool isLarge = entries.size() >= 2 * leastForStrips && queries.size >= leastForStrips;
        if (!entries.empty() && (isLarge || entries.size() > mostForStrips || !searchWhole(entries, queries)))
            searchCrowd(entries, queries);
    }

    void searchCrowd(std::span<const Entry> entries, Range queries)
    {
        QueryScratch<Dim>& scratch = m_input.scratch;
        extendScratch(scratch.crowd, entries.size());
        const auto end = std::copy_if(entries.begin(), entries.end(), scratch.crowd.begin(),
                                      [&](Entry entry) { return wantsAllLayers() || isWanted(entry); });
        m_matches.finish();
        takeRowsFrom(scratch.leaf);
        BlockSearch<Dim, Scalar, Kernel, Hit> blocks(scratch.leaf, m_matches, nullptr);
        CrowdSearch(blocks).run({{std::span(scratch.stack.entries).subspan(queries.first, queries.size),
                                  scratch.batch.spans.data(), m_batch.data()},
                                 {{scratch.crowd.begin(), end}, m_input.tree.spans().data(), m_input.boxes}});
        m_matches.finish();
        takeRowsFrom(scratch.stack);
    }

    /// False, with nothing found, if the spans turn out to be too coarse.
    bool searchWhole(std::span<const Entry> entries, Range queries)
    {
        m_input.scratch.leaf.makeRoomFor(entries.size());
        m_input.scratch.leaf.take(entries, m_input.tree.spans().data(), 0);
        const Range leaf{0, entries.size()};
        if (leaf.size >= leastForZoom &&
            areTooCoarse(glanceAt(&m_input.scratch.stack.spans[queries.first], queries.size),
                         glanceAt(m_input.scratch.leaf.spans.data(), leaf.size)))
            return false;
        for (std::size_t first = 0; first < leaf.end(); first += blockSize) {
            const Range block = leaf.from(first, blockSize);
            if (const Mask wanted = columnsInLayers(block); wanted != 0)
                m_matches.compare(
                    m_input.scratch.leaf.filterFor(Kernel(), block, wanted, PairFilter::Columns::All),
                    queries);
        }
        m_matches.flush();
        return true;
    }

    bool wantsAllLayers() const { return (m_input.tree.layersSeen() & ~m_input.layers) == 0; }
    bool isWanted(Entry entry) const { return isInLayers(m_input.tree, entry.id(), m_input.layers); }

    Mask columnsInLayers(Range block) const
    {
        if (wantsAllLayers())
            return ~Mask{0};
        Mask mask = 0;
        for (std::size_t column = 0; column < block.size; ++column)
            mask |= static_cast<Mask>(isWanted(m_input.scratch.leaf.entries[block.first + column])) << column;
        return mask;
    }

    BatchInput m_input;
    Boxes m_batch;
    std::size_t m_firstQuery = 0; ///< Of the batch.
    Matches<Dim, Scalar, Kernel, Hit> m_matches;
};

} // namespace gridtune::detail
