#pragma once

// Running a harness or a compiler once, within the limits on time and memory.

#include "core/replay/job_file.hpp"
#include "core/replay/language.hpp"

namespace gridtune {

/// Where an adapter's processes run, and for how long.
struct ProcessRules {
    std::filesystem::path project;
    std::filesystem::path scratch; ///< Each process gets a folder in it for its temporary files.
    double timeout = 0;            ///< In seconds.
    std::string_view errorMark{};
};

/// How the cause of a failure starts if the timeout has passed.
inline constexpr std::string_view stoppedAfter = "it was stopped after";

struct HarnessOutcome {
    Declaration declaration;
    /// Of the first laps, and of at least one unless there are none. Only the last can have a failure.
    std::vector<LapResult> laps;
};

/// Plays `laps`, which must be those of `job`, in one process. `report` gets the number that are played. It
/// fails if it is stopped, or if the adapter does not load.
Result<HarnessOutcome> superviseHarness(ProgramCall call, const ProcessRules& rules, const JobFile& job,
                                        std::span<const Lap* const> laps,
                                        const std::function<void(double)>& report,
                                        const std::stop_token& stop);

/// As `BuildContext::runTool`. A tool gets at least two minutes.
Result<std::string> superviseTool(ProgramCall call, const ProcessRules& rules, const std::stop_token& stop);

} // namespace gridtune
