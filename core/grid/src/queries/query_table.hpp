#pragma once

#include "core/grid/src/leaves/gathered.hpp"

namespace gridtune::detail {

/// A flat table over few objects, made for one batch of many small queries, such as bullets.
///
/// A query looks only in the bucket where it starts, so each object is also in the buckets from which a
/// query could reach it. A query that is too large, or whose bucket is too full, is left to the tree.
template <int Dim>
class QueryTable {
public:
    /// A view for the loop over the queries, which keeps it in registers.
    struct Index {
        const std::uint8_t* counts;
        int depth;
        int reach; ///< In steps.

        std::size_t bucketOf(const Span<Dim>& query) const
        {
            std::size_t bucket = 0;
            for (int axis = 0; axis < Dim; ++axis)
                bucket = bucket << depth | query.min[axis] >> (largestDepth - depth);
            return bucket;
        }

        bool answers(const Span<Dim>& query, std::size_t bucket) const
        {
            return query.longestSide() <= reach && counts[bucket] <= bucketSize;
        }
    };

    /// Bucket n has the places from `n * bucketSize` on.
    const Gathered<Dim>& buckets() const { return m_buckets; }
    Index index() const { return {m_counts.data(), m_depth, m_reach}; }

    /// False if the table would cost more than it saves: for few queries, or for large objects.
    /// `forEachObject(add)` calls `add(id, span)` for up to `objects`, and `spanOfQuery` takes an index.
    template <class ForEachObject, class SpanOfQuery>
    bool make(std::size_t objects, const ForEachObject& forEachObject, std::size_t queries,
              const SpanOfQuery& spanOfQuery)
    {
        if (queries < 8 * objects + 64)
            return false;
        clear(objects, reachOf(queries, spanOfQuery));
        std::size_t filled = 0;
        forEachObject([&](Id id, const Span<Dim>& span) {
            if (filled <= queries)
                filled += addToBuckets(id, span);
        });
        return filled <= queries;
    }

private:
    /// A little more than the longest side in a sample.
    template <class SpanOfQuery>
    static int reachOf(std::size_t queries, const SpanOfQuery& spanOfQuery)
    {
        int longest = 0;
        for (std::size_t query = 0; query < queries; query += queries / 16 + 1)
            longest = std::max(longest, spanOfQuery(query).longestSide());
        return longest + longest / 4 + 1;
    }

    void clear(std::size_t objects, int reach)
    {
        // At least a bucket for each object.
        m_depth = std::max((static_cast<int>(std::bit_width(objects)) + Dim - 1) / Dim, 2);
        m_reach = std::min(reach, latticeSteps >> (m_depth - 1));
        m_counts.assign(std::size_t{1} << m_depth * Dim, 0);
        extend(m_buckets.spans, m_counts.size() * bucketSize);
        extend(m_buckets.entries, m_counts.size() * bucketSize);
        // Only a span across the whole lattice meets one that is inside out, and that is past the reach.
        const Span<Dim> whole = Span<Dim>::whole();
        std::fill_n(m_buckets.spans.begin(), m_counts.size() * bucketSize, Span<Dim>{whole.max, whole.min});
    }

    /// Goes through the buckets along `Axis` and the later axes, and counts them.
    template <int Axis = 0>
    std::size_t addToBuckets(Id id, const Span<Dim>& span, std::size_t bucket = 0)
    {
        if constexpr (Axis == Dim) {
            addToBucket(id, span, bucket);
            return 1;
        } else {
            const int shift = largestDepth - m_depth;
            std::size_t count = 0;
            for (int column = std::max(span.min[Axis] - m_reach, 0) >> shift;
                 column <= span.max[Axis] >> shift; ++column)
                count += addToBuckets<Axis + 1>(id, span, bucket << m_depth | column);
            return count;
        }
    }

    void addToBucket(Id id, const Span<Dim>& span, std::size_t bucket)
    {
        const std::size_t count = m_counts[bucket];
        if (count < bucketSize) {
            m_buckets.spans[bucket * bucketSize + count] = span;
            m_buckets.entries[bucket * bucketSize + count] = Entry(id, 0);
        }
        m_counts[bucket] = static_cast<std::uint8_t>(std::min(count, bucketSize) + 1);
    }

    Gathered<Dim> m_buckets;
    std::vector<std::uint8_t> m_counts; ///< One more than fits marks a bucket that is too full.
    int m_depth = 0;
    int m_reach = 0;
};

} // namespace gridtune::detail
