#pragma once

#include "core/tuning/adapter_cost.hpp"

#include <list>

namespace gridtune {

/// A brief search for the best setting and upkeep of each drop-in of an adapter's language, in its runtime.
/// It leaves out the adapter itself, and those that lack the scene's dimension.
class DropInSearch {
public:
    /// Loads the drop-ins, and gives their likely settings a rough time. `sampler` must outlive the search.
    DropInSearch(const Adapter& adapter, const SceneSampler& sampler, Objective objective,
                 const Monitor& monitor);

    /// Times the front runners. After a stop, the result means nothing.
    std::vector<TuningOption> finish(const Monitor& monitor);
    /// A sentence for each drop-in that could not be timed.
    const Warnings& failures() const { return m_failures; }

private:
    struct Entrant {
        Entrant(Adapter loaded, Sweep planned, const SceneSampler& sampler)
            : adapter(std::move(loaded)), sweep(std::move(planned)), cost(adapter, sampler, 0, Effort::Brief)
        {
        }

        Adapter adapter;
        Sweep sweep;
        AdapterCost cost;
    };

    Result<> enter(const AdapterSource& source, const TuneOptions& options, const SceneSampler& sampler,
                   const Monitor& monitor);
    void noteFailure(const std::string& name, const Error& error);

    std::list<Entrant> m_entrants; ///< A list, since each refers to itself and must not move.
    Warnings m_failures;
};

} // namespace gridtune
