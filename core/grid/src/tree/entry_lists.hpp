#pragma once

#include "bits.hpp"
#include "entry.hpp"

#include <algorithm>
#include <cassert>
#include <span>
#include <vector>

namespace gridtune::detail {

/// A list of entries for each node, all in one array, so that a steady frame allocates nothing.
///
/// A list that outgrows its room moves to the end. When the array is full, the lists slide together
/// over the gaps. So a span lasts only until the next `push`, `extend` or `reserve` on any list.
class EntryLists {
public:
    using Index = std::uint32_t;

    std::span<const Entry> operator[](Index list) const { return {first(list), m_lists[list].size}; }
    std::span<Entry> operator[](Index list)
    {
        return {m_entries.data() + m_lists[list].offset, m_lists[list].size};
    }
    std::size_t total() const { return m_total; }

    /// New lists are empty.
    void setListCount(std::size_t count)
    {
        m_lists.resize(count);
        m_order.reserve(count);
    }

    void reserve(Index list, std::size_t size)
    {
        if (size > m_lists[list].room)
            moveToEnd(list, roomFor(size));
    }

    void push(Index list, Entry entry)
    {
        List& target = m_lists[list];
        if (target.size == target.room)
            moveToEnd(list, roomFor(target.size));
        m_entries[target.offset + target.size++] = entry;
        ++m_total;
    }

    /// Lengthens a list, and returns the new places for the caller to fill.
    std::span<Entry> extend(Index list, std::size_t count)
    {
        reserve(list, m_lists[list].size + count);
        m_lists[list].size += static_cast<std::uint32_t>(count);
        m_total += count;
        return (*this)[list].last(count);
    }

    /// `entry` must be in the list.
    Entry& find(Index list, Entry entry)
    {
        // Whole runs are compared with no branch, which compilers turn into vector code.
        for (Entry* entries = (*this)[list].data();; entries += run) {
            assert(entries < first(list) + m_lists[list].size);
            std::uint32_t places = 0;
            for (std::size_t place = 0; place < run; ++place)
                places |= bitOf<std::uint32_t>[place] & (0U - static_cast<unsigned>(entries[place] == entry));
            if (places != 0)
                return entries[std::countr_zero(places)];
        }
    }

    /// `entry` must be in the list. The last one takes its place.
    void erase(Index list, Entry entry)
    {
        find(list, entry) = (*this)[list].back();
        --m_lists[list].size;
        --m_total;
    }

    void clear(Index list)
    {
        m_total -= m_lists[list].size;
        m_lists[list] = {};
    }

    /// Keeps the memory.
    void clearAll()
    {
        std::ranges::fill(m_lists, List{});
        m_end = 0;
        m_total = 0;
    }

    /// After the array has grown, sizes it for the lists as they have turned out, unless it is to stay.
    void settle(bool keepsSize)
    {
        m_grown &= !keepsSize;
        if (!m_grown)
            return;
        closeGaps();
        // Each list may come to take its full room, and the longest needs it twice while it moves.
        std::size_t all = 0;
        std::uint32_t longest = 0;
        for (const Index list : m_order) {
            all += roomFor(m_lists[list].size);
            longest = std::max(longest, m_lists[list].size);
        }
        resizeFor(all + roomFor(longest));
        m_grown = false;
    }

private:
    struct List {
        std::size_t offset = 0;
        std::uint32_t size = 0;
        std::uint32_t room = 0;
    };

    /// How many entries `find` compares at once. So many may be read past the end of any list.
    static constexpr std::size_t run = 32;

    static std::uint32_t roomFor(std::size_t size) { return static_cast<std::uint32_t>(size + size / 4 + 2); }

    const Entry* first(Index list) const { return m_entries.data() + m_lists[list].offset; }

    void moveToEnd(Index list, std::uint32_t room)
    {
        if (m_end + room + run > m_entries.size()) {
            closeGaps();
            // With less than an eighth free, the gaps would have to be closed again too soon.
            if (const std::size_t needed = m_end + room; needed + needed / 8 + run > m_entries.size())
                resizeFor(needed);
        }
        std::copy_n(first(list), m_lists[list].size, m_entries.data() + m_end);
        m_lists[list].offset = m_end;
        m_lists[list].room = room;
        m_end += room;
    }

    void closeGaps()
    {
        m_order.clear();
        for (Index list = 0; list < m_lists.size(); ++list) {
            if (m_lists[list].size > 0)
                m_order.push_back(list);
            else
                m_lists[list] = {};
        }
        std::ranges::sort(m_order, {}, [&](Index list) { return m_lists[list].offset; });
        m_end = 0;
        for (const Index index : m_order) {
            List& list = m_lists[index];
            if (list.offset != m_end)
                std::copy(first(index), first(index) + list.size, m_entries.data() + m_end);
            list = {m_end, list.size, std::min(list.room, roomFor(list.size))};
            m_end += list.room;
        }
    }

    void resizeFor(std::size_t needed)
    {
        std::vector<Entry> entries(needed + needed / 3 + run);
        std::copy_n(m_entries.begin(), m_end, entries.begin());
        m_entries = std::move(entries);
        m_grown = true;
    }

    std::vector<Entry> m_entries;
    std::vector<List> m_lists;
    std::vector<Index> m_order; ///< Scratch space for `closeGaps`.
    std::size_t m_end = 0;      ///< No list has room from here on.
    std::size_t m_total = 0;
    bool m_grown = false;
};

} // namespace gridtune::detail
