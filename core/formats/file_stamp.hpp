#pragma once

#include <filesystem>
#include <string>

namespace gridtune {

/// Tells whether a file has changed, without reading it.
struct FileStamp {
    std::filesystem::path path{};
    /// Made from its size and time, and only for comparing. Empty unless it is a regular file.
    std::string revision{};

    static FileStamp of(const std::filesystem::path& path);

    bool exists() const { return !revision.empty(); }
    bool operator==(const FileStamp&) const = default;
};

} // namespace gridtune
