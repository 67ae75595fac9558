#pragma once

#include "tests/benchmarks/queries/timing.hpp"

namespace gridtune::benchmark::queries {

/// Times queries at one count of objects, and throws if any answer differs from that of Boost's R-tree.
class Contest {
public:
    /// The timings refer to the libraries, of which the first is gridtune.
    Contest(std::span<const Library> libraries, int objects, std::uint64_t seed);

    /// Each library that has the query, in the setup that was fastest on another seed.
    std::vector<Timing> race(const Query& query);
    /// gridtune among boxes in this layout, and then in the ordinary one.
    std::vector<Timing> raceAgainstOrdinary(const Query& query, Layout layout);

private:
    Testbed& testbedFor(std::uint64_t seed, bool holdsPoints, Layout layout = Layout::Ordinary);
    /// Null if the library does not have the query.
    const Setup* fastestSetup(const Library& library, const Query& query);
    Runner referenceOn(Testbed& testbed, Family family) const;

    std::span<const Library> m_libraries;
    Library m_reference = boostLibrary();
    int m_objects;
    std::uint64_t m_seed;
    std::map<std::tuple<std::uint64_t, bool, Layout>, Testbed> m_testbeds;
};

} // namespace gridtune::benchmark::queries
