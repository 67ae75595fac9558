#pragma once

#include "core/base/error.hpp"

#include <cstdio>
#include <filesystem>

namespace gridtune {

/// Replaces a file whole or not at all: the text goes to a file beside it, which `commit` renames.
class OutputFile {
public:
    /// An empty path means standard output. That, a pipe or a device is written directly.
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    const std::filesystem::path& path() const { return m_path; }
    /// Of the file beside it, or empty if there is none.
    const std::filesystem::path& temporaryPath() const { return m_temporary; }

    void write(std::string_view text);
    /// False once anything has failed. `commit` says why.
    bool isGood() const { return !m_error; }
    /// Whether any text has gone to standard output.
    bool hasPrinted() const { return m_written && m_path.empty(); }
    [[nodiscard]] Result<> commit();

private:
    void openBeside(const std::filesystem::file_status& status);
    void check(bool succeeded);

    std::filesystem::path m_path;
    std::filesystem::path m_destination; ///< `m_path` with links followed.
    std::filesystem::path m_temporary;
    std::FILE* m_file = nullptr;
    bool m_written = false;
    std::error_code m_error;
};

[[nodiscard]] Result<> writeText(const std::filesystem::path& path, std::string_view text);

/// Absolute and with links followed, as far as that can be done.
std::filesystem::path resolved(const std::filesystem::path& path);

/// Refuses a destination that is, under any name, one of the files that the output comes from.
Result<> checkNotAnInput(const std::filesystem::path& destination,
                         const std::vector<std::filesystem::path>& inputs);

} // namespace gridtune
