#pragma once

#include "core/tuning/recommendation.hpp"

namespace gridtune {

/// A gain below this is noise. A user's program is timed in separate runs, by a clock that gridtune does not
/// know, so it needs the widest margin.
double leastGainOf(const Sweep& sweep);
/// Whether `cost` is at most `ratio` times `other`. A program may report 0, or less.
bool isWithin(double cost, double ratio, double other);

/// How the rows of a sweep stand against each other. The sweep must outlive it.
class Standings {
public:
    /// Fails if no eligible row is a finalist.
    static Result<Standings> of(const Sweep& sweep, const Setting& current);

    /// The cheapest finalist that is eligible.
    const SweepRow& best() const { return *m_best; }
    double bestCost() const { return m_best->cost; }
    /// The eligible rows of the range that are within `nearBestRatio` of that, in their order.
    std::span<const SweepRow* const> nearBest() const { return m_nearBest; }
    /// For a user who has no setting to keep.
    const SweepRow& safest() const { return safestOf(m_choices); }
    /// The current row, unless another is worth the change.
    const SweepRow& recommended() const;

private:
    using Rows = std::vector<const SweepRow*>;

    Standings(const Sweep& sweep, const SweepRow& current) : m_sweep(&sweep), m_current(&current) {}

    double scoreOf(const SweepRow* row) const;
    const SweepRow& safestOf(Rows rows) const;

    const Sweep* m_sweep;
    const SweepRow* m_current;
    bool m_isCurrentEligible = false;
    const SweepRow* m_best = nullptr;
    Rows m_choices; ///< The eligible finalists of the range.
    Rows m_nearBest;
};

} // namespace gridtune
