#pragma once

#include "core/base/interrupt.hpp"
#include "core/formats/output_file.hpp"

#include <map>

namespace gridtune::app {

/// By the option that names each, such as "-o".
using OutputPaths = std::map<std::string, std::filesystem::path>;

/// Refuses two outputs that share a path, and one that would destroy an input.
Result<> checkOutputPaths(const OutputPaths& outputs, const std::vector<std::filesystem::path>& inputs);

/// All that one subcommand writes. What is not committed leaves nothing behind, even after Ctrl+C.
class Outputs {
public:
    explicit Outputs(const OutputPaths& paths);

    OutputFile& operator[](const std::string& option) { return m_files.at(option); }
    /// Whether an option names standard output, as `-o -` does.
    bool claimStandardOutput() const;

    /// The first failure so far, if there has been one.
    [[nodiscard]] Result<> status() const;
    /// Commits each, even after another has failed.
    [[nodiscard]] Result<> commit();

private:
    std::map<std::string, OutputFile> m_files;
    std::optional<InterruptGuard> m_guard;
};

} // namespace gridtune::app
