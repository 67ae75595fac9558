#pragma once

#include "core/replay/harness.hpp"

#include <QFile>

#include <span>

namespace gridtune {

/// The file that tells a harness what to do. The steps are written once, and the laps for each process.
class JobFile {
public:
    JobFile(const std::filesystem::path& path, const std::filesystem::path& adapter, const ReplayJob& job);

    /// Replaces the laps, and completes the file. It leaves out values that the adapter has not declared.
    Result<> setLaps(std::span<const Lap* const> laps, const Declaration& declaration);

    std::filesystem::path path() const { return m_file.filesystemFileName(); }
    std::size_t bytes() const { return static_cast<std::size_t>(m_file.size()); }

private:
    void writeBytes(const void* bytes, std::size_t count);
    void writeNumbers(std::span<const double> numbers);
    void writeNumber(double number) { writeNumbers({&number, 1}); }
    void writeCount(std::size_t count) { writeNumber(static_cast<double>(count)); }
    void writeText(std::string_view text);
    void writeValue(const DeclaredParameter& parameter, const ParameterValue& value);
    void writeLap(const Lap& lap, const Declaration& declaration);
    void check(bool hasSucceeded);

    QFile m_file;
    qint64 m_startOfLaps = 0;
    Result<> m_status;
};

} // namespace gridtune
