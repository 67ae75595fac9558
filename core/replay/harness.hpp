#pragma once

#include "core/replay/adapter_files.hpp"
#include "core/replay/replay_job.hpp"

#include <functional>
#include <memory>
#include <stop_token>

namespace gridtune {

/// An entry of an adapter's `parameters`.
struct DeclaredParameter {
    std::string name;
    ParameterValue value{};
    std::vector<ParameterValue> sweep{};
    bool isFlag = false; ///< Its values are the words "true" and "false", which the adapter gets as booleans.
};

/// What a harness says once it has loaded an adapter.
struct Declaration {
    std::string runtime; ///< "Node.js 20.20.2"
    std::vector<DeclaredParameter> parameters{};
};

/// An adapter that is ready to run in its own runtime. Each job has a process of its own, so any thread may
/// run one, and several may at once.
class Harness {
public:
    using ProgressReport = std::function<void(double share)>;

    virtual ~Harness() = default;

    virtual const Declaration& declaration() const = 0;
    /// Gives a result for each lap. A lap that throws, crashes, hangs or passes the cap on memory has a
    /// failure, as have the later laps of its setting, and the rest go on in a new process. The call itself
    /// fails only if it is stopped, or if the adapter no longer loads.
    virtual Result<std::vector<LapResult>> run(const ReplayJob& job, const ProgressReport& report,
                                               const std::stop_token& stop) const = 0;
};

/// Finds the runtime, compiles the adapter if its language needs that, and loads it once. The error's file is
/// the adapter's name, and its cause ends with the runtime's own error, on lines of its own. With
/// `supplied` files, it runs the first of those.
Result<std::unique_ptr<Harness>> openHarness(const AdapterSource& source, const std::stop_token& stop = {},
                                             std::span<const SourceFile> supplied = {});

/// The error for a failure: its cause, and then what the runtime printed.
Error errorOf(const CodeFailure& failure, const std::string& adapterName);

} // namespace gridtune
