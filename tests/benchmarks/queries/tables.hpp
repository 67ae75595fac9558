#pragma once

#include "tests/benchmarks/queries/timing.hpp"

namespace gridtune::benchmark::queries {

/// A layout in which a grid could be far slower than usual.
struct Cliff {
    std::string_view name;
    Layout layout;
};

/// Gathers Markdown tables, and the bounds that gridtune misses.
class Tables {
public:
    /// These name the columns. The first library is gridtune.
    Tables(std::span<const Library> libraries, std::span<const Cliff> cliffs);

    void addRace(const Query& query, int objects, std::span<const Timing> timings);
    /// For each cliff, gridtune's timing there and then in the ordinary layout.
    void addCliffs(const Query& query, int objects, std::span<const std::vector<Timing>> races);

    void print() const;
    bool holds() const { return m_misses.empty(); }

private:
    using Row = std::vector<std::string>;

    void checkAllocations(const Query& query, int objects, const Timing& timing);
    void miss(const Query& query, int objects, const std::string& what);

    std::span<const Library> m_libraries;
    std::span<const Cliff> m_cliffs;
    std::vector<Row> m_times; ///< In each of the three tables, the first row has the headings.
    std::vector<Row> m_slowdowns;
    std::vector<Row> m_setups;
    std::string m_misses;
};

} // namespace gridtune::benchmark::queries
