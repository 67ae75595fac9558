#pragma once

#include "core/grid/src/tree/hints.hpp"

#include <algorithm>
#include <span>
#include <vector>

namespace gridtune::detail {

/// Writes pairs or hits over what a vector held, since emptying it first would mean filling it twice.
template <class Match>
class Output {
public:
    Output(std::vector<Match>& matches, std::size_t most) : m_matches(matches), m_most(most) {}

    /// Whether a match has been left out.
    bool hasOverflowed() const { return m_overflowed; }

    /// Sends for the memory of the next `count`, which the search has long since pushed out of the cache.
    void expect(std::size_t count) const
    {
        prefetchAll<Match>(std::span(m_matches).subspan(m_size, std::min(count, m_matches.size() - m_size)));
    }

    /// The places for `count` more, or for as many as are allowed.
    std::span<Match> extend(std::size_t count)
    {
        const std::size_t allowed = std::min(count, m_most - m_size);
        m_overflowed |= allowed < count;
        m_size += allowed;
        if (m_size > m_matches.size())
            m_matches.resize(m_size);
        return std::span(m_matches).first(m_size).last(allowed);
    }

    /// Adds it, if one more is allowed.
    void add(Match match)
    {
        if (m_size == m_most)
            m_overflowed = true;
        else if (m_size++ < m_matches.size())
            m_matches[m_size - 1] = match;
        else
            m_matches.push_back(match);
    }

    /// Adds these, or as many as are allowed.
    void append(std::span<const Match> matches)
    {
        const std::span<Match> places = extend(matches.size());
        std::copy_n(matches.begin(), places.size(), places.begin());
    }

    /// Cuts off what is left of the old contents. False if a match has been left out.
    bool finish()
    {
        m_matches.resize(m_size);
        return !m_overflowed;
    }

private:
    std::vector<Match>& m_matches;
    std::size_t m_most;
    std::size_t m_size = 0;
    bool m_overflowed = false;
};

} // namespace gridtune::detail
