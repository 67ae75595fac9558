#pragma once

#include "core/formats/output_path.hpp"

#include <memory>
#include <mutex>

class QFileDevice;

namespace gridtune {

/// Replaces a file whole or not at all. A stream (see `descriptorOf`), a pipe or a device is written
/// directly.
class OutputFile {
public:
    explicit OutputFile(std::filesystem::path path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    const std::filesystem::path& path() const { return m_path; }
    bool isStream() const { return m_descriptor.has_value(); }
    bool isStandardOutput() const { return m_descriptor == standardOutput; }
    /// Whether the text waits in a temporary file until `commit`.
    bool isStaged() const { return m_isStaged; }
    /// Whether any text has gone to standard output.
    bool hasPrinted() const { return m_written && isStandardOutput(); }

    void write(std::string_view text);
    /// The first failure so far, if there has been one.
    [[nodiscard]] Result<> status() const;
    /// A second call only gives the same result.
    [[nodiscard]] Result<> commit();
    /// Removes the temporary file, and leaves the old one. Any thread may call it.
    void discard();

private:
    void openStream();
    void openFile();
    void check(bool succeeded);

    std::filesystem::path m_path;
    std::optional<int> m_descriptor;
    bool m_isStaged = false;
    bool m_written = false;

    mutable std::mutex m_mutex;          ///< Guards the two below.
    std::unique_ptr<QFileDevice> m_file; ///< Null after a failure or a commit.
    std::optional<std::string> m_failure;
};

[[nodiscard]] Result<> writeText(const std::filesystem::path& path, std::string_view text);

} // namespace gridtune
