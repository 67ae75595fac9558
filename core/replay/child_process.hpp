#pragma once

#include "core/base/interrupt.hpp"
#include "core/replay/language.hpp"

#include <QProcess>

#include <mutex>

namespace gridtune {

/// A run of a program, with whatever that starts in turn. None of it outlives this, or an interrupt. No shell
/// is involved, and its standard input is empty. Only the thread that made it may use it.
class ChildProcess {
public:
    enum class Channels {
        Separate,
        Merged,    ///< Standard error goes to standard output.
        ErrorsOnly ///< Standard output is thrown away.
    };

    /// It runs in `folder`, unless that is empty.
    ChildProcess(const ProgramCall& call, Channels channels, const std::filesystem::path& folder = {});
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess();

    /// Whether the program could be started.
    Result<> started() const;
    /// Returns after about 10 ms, or as soon as the program ends, and says whether it has.
    bool waitBriefly();
    /// Kills it, if it still runs. What it has printed can still be taken.
    void end();

    /// What it has printed since the last call. Call these after each wait, or the text piles up.
    std::string takeOutput();
    std::string takeErrors();

    /// The memory that it and its descendants hold. Only Linux tells, and elsewhere this is 0.
    std::size_t bytesInUse() const;
    bool hasCrashed() const { return m_process.exitStatus() != QProcess::NormalExit; }
    /// Once it has ended: its exit status or, after a crash on Unix, the number of the signal.
    int status() const { return m_process.exitCode(); }

private:
    void killGroup();

    QProcess m_process;
    Channels m_channels;
    bool m_hasStarted = false;
    std::mutex m_groupMutex;
    int m_group = 0;
    InterruptGuard m_guard{[this] { killGroup(); }};
};

/// Appends `more`, and drops the start of `text` so that between `kept` and twice as many bytes remain.
void appendToTail(std::string& text, std::string_view more, std::size_t kept);

} // namespace gridtune
