#pragma once

#include "core/targets/grid_driver.hpp"
#include "core/tuning/monitor.hpp"
#include "core/tuning/sweep.hpp"

namespace gridtune {

/// Times the grid under several settings, on a machine whose speed may change by half from one
/// moment to the next.
///
/// Least times would then reward whoever caught a quiet moment. So the runners take each frame in
/// turn, and each time is divided by that of the first runner, the pacemaker. The median of a
/// frame's ratios, times the pacemaker's least time, is a runner's time for that frame. Its
/// estimates then carry the times of these frames over to the whole scene.
class Race {
public:
    /// A runner this many times slower than the leader is not timed further.
    static constexpr double outOfReach = 1.3;

    struct Step {
        GridFrame frame;
        /// Its place in the sample, if it is timed. If not, it only brings the trees to where the next
        /// starts.
        std::optional<std::size_t> sampled;
    };

    /// `sweep` must outlive the race.
    Race(std::vector<Step> course, const Sweep& sweep)
        : m_course(std::move(course)), m_shares(sweep.sample.shares), m_weights(sweep.target->weights)
    {
    }

    /// Rows whose work differs by too little for a clock to tell share a runner.
    void enter(const Row& row);
    std::size_t size() const { return m_runners.size(); }
    /// Takes the runners that are in reach over the course once.
    Result<> pass(const Monitor& monitor);
    bool isOver() const;

    // These need a pass since the last `enter`.
    /// In milliseconds, if the row has a runner.
    std::optional<double> costOf(const Row& row) const;
    double leadingCost() const;
    /// Milliseconds for each unit of estimate: the median over the runners.
    double scale() const;

private:
    struct Runner {
        Row row;
        std::unique_ptr<GridDriver> driver;
        std::vector<std::vector<double>> ratios{}; ///< For each step, of each pass.
        int passes = 0;
        double spent = 0; ///< In its last pass.
        double cost = 0;
    };

    Result<> runStep(std::size_t step, std::span<Runner* const> runners, const Monitor& monitor);
    Result<> play(Runner& runner, const GridFrame& frame, const Monitor& monitor) const;
    double costFromRatios(const Runner& runner) const;
    bool isInReach(const Runner& runner) const;

    std::vector<Step> m_course;
    std::span<const double> m_shares;
    const Weights& m_weights;
    std::vector<Runner> m_runners;
    std::vector<double> m_pace; ///< The pacemaker's least time for each step.
    std::size_t m_stepsRun = 0;
};

} // namespace gridtune
