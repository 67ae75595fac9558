// The game's bounding volume hierarchy, which is built from the top down in each frame.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

namespace belt {

using Vector = std::array<double, 3>;

struct Extent {
    Vector low;
    Vector high;

    static Extent around(const Vector& at, double radius)
    {
        return {{at[0] - radius, at[1] - radius, at[2] - radius},
                {at[0] + radius, at[1] + radius, at[2] + radius}};
    }

    bool touches(const Extent& other) const
    {
        return low[0] <= other.high[0] && other.low[0] <= high[0] && low[1] <= other.high[1] &&
               other.low[1] <= high[1] && low[2] <= other.high[2] && other.low[2] <= high[2];
    }

    void include(const Extent& other)
    {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            low[axis] = std::min(low[axis], other.low[axis]);
            high[axis] = std::max(high[axis], other.high[axis]);
        }
    }

    std::size_t longestAxis() const
    {
        const Vector size{high[0] - low[0], high[1] - low[1], high[2] - low[2]};
        return static_cast<std::size_t>(std::ranges::max_element(size) - size.begin());
    }
};

template <class Item>
class Bvh {
public:
    /// A node of over `leafSize` items is cut across its longest side: at the median item if it has at most
    /// `medianBelow` of them, and otherwise in the middle.
    Bvh(int leafSize, int medianBelow) : m_leafSize(leafSize), m_medianBelow(medianBelow) {}

    void clear()
    {
        m_entries.clear();
        m_nodes.clear();
    }

    void add(Item item, const Extent& extent) { m_entries.push_back({extent, item}); }

    /// After the last `add`.
    void build()
    {
        if (!m_entries.empty())
            build(m_entries.begin(), m_entries.end());
    }

    /// Calls `visit` with the items of every leaf that the extent touches.
    template <class Visit>
    void search(const Extent& extent, Visit visit) const
    {
        for (std::size_t at = 0; at < m_nodes.size();) {
            const Node& node = m_nodes[at];
            if (!node.extent.touches(extent)) {
                at = node.next;
                continue;
            }
            for (auto entry = node.first; entry != node.last; ++entry)
                visit(entry->item);
            ++at;
        }
    }

private:
    struct Entry {
        Extent extent;
        Item item;

        double middle(std::size_t axis) const { return (extent.low[axis] + extent.high[axis]) / 2; }
    };

    using Iterator = std::vector<Entry>::iterator;

    /// Its children follow it. Only a leaf has entries.
    struct Node {
        Extent extent;
        Iterator first;
        Iterator last;
        std::size_t next; ///< The first node that is not under it.
    };

    void build(Iterator first, Iterator last)
    {
        Extent extent = first->extent;
        for (auto entry = first; entry != last; ++entry)
            extent.include(entry->extent);
        const bool isLeaf = last - first <= m_leafSize;
        const std::size_t index = m_nodes.size();
        m_nodes.push_back({extent, first, isLeaf ? last : first, 0});
        if (!isLeaf) {
            const auto middle = cut(first, last, extent);
            build(first, middle);
            build(middle, last);
        }
        m_nodes[index].next = m_nodes.size();
    }

    Iterator cut(Iterator first, Iterator last, const Extent& extent) const
    {
        const std::size_t axis = extent.longestAxis();
        if (last - first > m_medianBelow) {
            const double plane = (extent.low[axis] + extent.high[axis]) / 2;
            const auto middle =
                std::partition(first, last, [&](const Entry& entry) { return entry.middle(axis) < plane; });
            if (middle != first && middle != last)
                return middle;
        }
        const auto median = first + (last - first) / 2;
        std::nth_element(first, median, last,
                         [&](const Entry& a, const Entry& b) { return a.middle(axis) < b.middle(axis); });
        return median;
    }

    int m_leafSize;
    int m_medianBelow;
    std::vector<Entry> m_entries;
    std::vector<Node> m_nodes;
};

} // namespace belt
