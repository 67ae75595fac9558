#pragma once

#include <gridtune/grid.hpp>

namespace gridtune::benchmark {

/// `overlaps` with no branches, which the processor could not predict among near neighbours.
template <int Dim>
bool meet(const Box<Dim, float>& a, const Box<Dim, float>& b)
{
    unsigned all = 1;
    for (int axis = 0; axis < Dim; ++axis)
        all &= static_cast<unsigned>(a.min[axis] <= b.max[axis]) &
               static_cast<unsigned>(b.min[axis] <= a.max[axis]);
    return all != 0;
}

/// Appends to a vector through a small buffer, so that keeping or dropping a pair takes no branch.
class PairWriter {
public:
    explicit PairWriter(std::vector<Pair>& pairs) : m_pairs(pairs) {}
    PairWriter(const PairWriter&) = delete;
    PairWriter& operator=(const PairWriter&) = delete;
    ~PairWriter() { flush(); }

    void add(Pair pair, bool keep = true)
    {
        m_buffer[m_count] = pair;
        m_count += static_cast<std::size_t>(keep);
        if (m_count == m_buffer.size())
            flush();
    }

private:
    void flush()
    {
        m_pairs.insert(m_pairs.end(), m_buffer.begin(), m_buffer.begin() + m_count);
        m_count = 0;
    }

    std::vector<Pair>& m_pairs;
    std::array<Pair, 256> m_buffer;
    std::size_t m_count = 0;
};

} // namespace gridtune::benchmark
