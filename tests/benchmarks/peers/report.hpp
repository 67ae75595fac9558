#pragma once

#include "tests/benchmarks/peers/race.hpp"

namespace gridtune::benchmark {

/// One workload at one size.
struct Heat {
    std::string name;
    int objects = 0;
    std::vector<Score> scores; ///< gridtune's first.
    bool boundsMemory = true;  ///< The bound on bytes is for float in 2D.
};

/// Gathers Markdown tables, and the bounds that gridtune misses.
class Report {
public:
    /// `required` is how many times faster than the fastest peer gridtune must be.
    void addRace(const Heat& heat, std::optional<double> required);
    void addScene(const Heat& heat, std::optional<double> required);
    /// The second score is that of the `baseline`, and the first may be `allowed` times that.
    void addVariant(const Heat& heat, std::string_view baseline, double allowed);

    void print() const;
    bool holds() const { return m_misses.empty(); }

private:
    /// Returns the last two cells of the heat's row of times.
    std::string judge(const Heat& heat, std::optional<double> required);
    void checkHeap(const Heat& heat);
    void miss(const Heat& heat, const std::string& what);

    std::string m_times;
    std::string m_scenes;
    std::string m_bytes;
    std::string m_settings;
    std::string m_variants;
    std::string m_misses;
};

} // namespace gridtune::benchmark
