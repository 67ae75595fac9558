#pragma once

#include <gridtune/settings.hpp>

#include <vector>

namespace gridtune {

/// Hands out the slots of objects that come and go, and keeps them dense, as a game's pool does.
class SlotPool {
public:
    Id take()
    {
        if (m_free.empty())
            return m_count++;
        const Id slot = m_free.back();
        m_free.pop_back();
        return slot;
    }

    void release(Id slot) { m_free.push_back(slot); }
    std::size_t inUse() const { return m_count - m_free.size(); }
    std::size_t bytes() const { return m_free.size() * sizeof(Id); }

private:
    std::vector<Id> m_free;
    Id m_count = 0;
};

} // namespace gridtune
