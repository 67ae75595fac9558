#pragma once

#include "core/tuning/counting.hpp"
#include "core/tuning/tune.hpp"

namespace gridtune {

/// A round of timing the front runners again.
struct TimingRound {
    std::size_t places; ///< How many go on to it.
    int passes;
};

/// How much of a scene a source looks at. A brief one is for finding the best setting of an alternative.
enum class Effort { Full, Brief };

/// Which rows a survey may abandon.
struct SurveyLimits {
    std::size_t required = 0; ///< So many of the first rows are never abandoned.
    double leniency = 1;      ///< The others may cost this many times as much as they usually may.
};

/// Gives the cost of a setting on a workload. The search, the timing in turns and the recommendation work
/// with any.
class CostSource {
public:
    virtual ~CostSource() = default;

    /// Relative costs are given in estimated milliseconds, and scaled later.
    virtual Unit unit() const = 0;
    /// None if its costs are the same every time.
    virtual std::vector<TimingRound> rounds() const { return {}; }
    /// The most passes that it can afford with twice the objects.
    virtual int mostDoubledPasses() const { return 3; }
    /// Whether settings that come to the same work get the very same cost, from one timing.
    virtual bool sharesTimings() const { return true; }
    /// How many frames its figures are of, once it has been surveyed.
    virtual int framesUsed() const = 0;

    /// Gives each row a first cost, or a problem, and its totals where those are known.
    virtual Result<> survey(std::span<SweepRow* const> rows, SurveyLimits limits, const Monitor& monitor) = 0;
    /// One pass over the settings, in their order. A setting that fails costs infinity. The list is empty if
    /// the source cannot run that load.
    virtual Result<std::vector<double>> measure(std::span<const Setting> settings, Load load,
                                                const Monitor& monitor) = 0;
    /// So many passes, whose costs are merged into one for each setting. Usually that is `measureInTurns`.
    virtual Result<std::vector<double>> measureRepeatedly(std::span<const Setting> settings, Load load,
                                                          int passes, const Monitor& monitor);
    /// Why `measure` gave infinity for the setting.
    virtual std::string problemOf(const Setting& /*setting*/) const
    {
        return "it failed when it was timed again";
    }
    /// Whether a setting may miss collisions in frames that the survey did not use.
    virtual bool mayMissElsewhere() const { return false; }
    /// Whether checking a setting for those takes longer than timing the front runners again.
    virtual bool checksSlowly() const { return false; }
    /// Gives the rows their misses in all frames.
    virtual Result<> checkMisses(std::span<SweepRow* const> /*rows*/, const Monitor& /*monitor*/)
    {
        return {};
    }
};

/// One for each scene of a workload.
using CostSources = std::vector<std::shared_ptr<CostSource>>;

/// A model's counted work, times the weights. Under a doubled load, a setting that misses more than
/// `maxMissed` percent fails.
std::unique_ptr<CostSource> makeEstimatedCost(const WorkCounter& counter, double maxMissed, Effort effort);

/// The library's grid, timed on the caller's thread with nothing else of the sweep running.
std::unique_ptr<CostSource> makeTimedGrid(const WorkCounter& counter, Effort effort);

/// What the user's program reports for `file`. The first setting of a survey is the user's own, so if that
/// fails, the command is at fault. A `counter` adds the totals and the misses. `program` must outlive the
/// source.
std::unique_ptr<CostSource> makeProgramCost(const UserProgram& program, std::string file,
                                            std::optional<WorkCounter> counter);

/// The source that fits the counter's target.
inline std::unique_ptr<CostSource> makeCostSource(const WorkCounter& counter, double maxMissed, Effort effort)
{
    return counter.kind().isTimed() ? makeTimedGrid(counter, effort)
                                    : makeEstimatedCost(counter, maxMissed, effort);
}

} // namespace gridtune
