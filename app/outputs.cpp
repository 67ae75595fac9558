#include "app/outputs.hpp"

#include <algorithm>

namespace gridtune::app {

Result<> checkOutputPaths(const OutputPaths& outputs, const std::vector<std::filesystem::path>& inputs)
{
    for (const auto& [option, path] : outputs) {
        if (path.empty())
            continue;
        for (const auto& [otherOption, otherPath] : outputs) {
            if (option != otherOption && !otherPath.empty() && isSameOutput(path, otherPath))
                return fail(
                    Error{otherOption + " writes to this file too; give each output its own", option}.inFile(
                        path.string()));
        }
        if (const auto safe = checkNotAnInput(path, inputs); !safe)
            return safe;
    }
    return {};
}

Outputs::Outputs(const OutputPaths& paths)
{
    for (const auto& [option, path] : paths)
        m_files.try_emplace(option, path);
    if (std::ranges::none_of(m_files, [](const auto& entry) { return entry.second.isStaged(); }))
        return;
    m_guard.emplace([this] {
        for (auto& [option, file] : m_files)
            file.discard();
    });
}

bool Outputs::claimStandardOutput() const
{
    return std::ranges::any_of(m_files, [](const auto& entry) {
        return entry.second.isStandardOutput() && !entry.second.path().empty();
    });
}

Result<> Outputs::status() const
{
    for (const auto& [option, file] : m_files) {
        if (auto status = file.status(); !status)
            return status;
    }
    return {};
}

Result<> Outputs::commit()
{
    for (auto& [option, file] : m_files)
        std::ignore = file.commit();
    return status();
}

} // namespace gridtune::app
