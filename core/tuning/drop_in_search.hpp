#pragma once

#include "core/tuning/adapter_cost.hpp"

namespace gridtune {

/// A brief search for the best setting and upkeep of each drop-in of an adapter's language, in its runtime.
/// It leaves out the adapter itself, and those that lack the scenes' dimension.
class DropInSearch {
public:
    /// Loads the drop-ins, and gives their likely settings a rough time. `workload` must outlive the search.
    DropInSearch(const Adapter& adapter, const Workload& workload, Objective objective,
                 const Monitor& monitor);

    /// Times the front runners, and gives their costs on the scale of the adapter's sweep. After a stop, the
    /// result means nothing.
    std::vector<TuningOption> finish(const Sweep& adapterSweep, const Monitor& monitor);
    /// A sentence for each drop-in that could not be timed.
    const Warnings& failures() const { return m_failures; }

private:
    struct Entrant {
        Adapter adapter;
        Sweep sweep;
        CostSources sources;
    };

    Result<> enter(const AdapterSource& source, const TuneOptions& options, const Workload& workload,
                   const Monitor& monitor);
    void noteFailure(const std::string& name, const Error& error);

    std::vector<Entrant> m_entrants;
    Warnings m_failures;
};

} // namespace gridtune
