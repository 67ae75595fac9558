#pragma once

#include "core/base/error.hpp"
#include "core/base/interrupt.hpp"

#include <filesystem>
#include <memory>

namespace gridtune {

/// A new folder that only this user can open. It goes with all that is in it, also on an interrupt.
class ScratchFolder {
public:
    /// Inside `parent`, or else among the system's temporary files.
    static Result<std::unique_ptr<ScratchFolder>> make(const std::filesystem::path& parent = {});

    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    /// Absolute, and without symbolic links, as runtimes print it.
    const std::filesystem::path& path() const { return m_path; }
    /// Returns the file's path.
    Result<std::filesystem::path> write(const std::string& name, std::string_view text) const;

private:
    explicit ScratchFolder(std::filesystem::path path) : m_path(std::move(path)) {}

    void remove() const;

    std::filesystem::path m_path;
    InterruptGuard m_guard{[this] { remove(); }};
};

/// The error for a temporary file that could not be written. `reason` is the system's.
Error scratchError(const std::filesystem::path& folder, const std::string& reason);

} // namespace gridtune
