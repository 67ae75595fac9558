#include "core/replay/child_process.hpp"

#include <QFile>
#include <fmt/format.h>

#include <fstream>
#include <utility>

#ifdef Q_OS_UNIX
#include <csignal>
#include <sys/resource.h>
#include <unistd.h>
#endif
#ifdef Q_OS_LINUX
#include <sys/prctl.h>
#endif

namespace gridtune {
namespace {

/// Gives the child a process group of its own, so that one signal ends all that it starts.
void confine([[maybe_unused]] QProcess& process)
{
#ifdef Q_OS_UNIX
    process.setChildProcessModifier([parent = getpid()] {
        setpgid(0, 0);
        const rlimit noCoreDump{};
        setrlimit(RLIMIT_CORE, &noCoreDump);
#ifdef Q_OS_LINUX
        prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
        if (getppid() != parent)
            _exit(1);
    });
#endif
}

QProcessEnvironment environmentFor(const ProgramCall& call)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const auto& [name, value] : call.environment)
        environment.insert(QString::fromStdString(name), QFile::decodeName(value.c_str()));
    return environment;
}

std::size_t bytesOfProcess(qint64 id)
{
    std::ifstream status(fmt::format("/proc/{}/status", id));
    std::size_t kibibytes = 0;
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with("VmRSS:") || line.starts_with("VmSwap:"))
            kibibytes += std::strtoull(line.c_str() + line.find(':') + 1, nullptr, 10);
    }
    return kibibytes * 1024;
}

} // namespace

ChildProcess::ChildProcess(const ProgramCall& call, Channels channels, const std::filesystem::path& folder)
    : m_channels(channels)
{
    QStringList words;
    for (const std::string& word : call.words)
        words.append(QFile::decodeName(word.c_str()));
    confine(m_process);
    m_process.setProcessEnvironment(environmentFor(call));
    m_process.setWorkingDirectory(QFile::decodeName(folder.string().c_str()));
    m_process.setStandardInputFile(QProcess::nullDevice());
    if (channels == Channels::Merged)
        m_process.setProcessChannelMode(QProcess::MergedChannels);
    if (channels == Channels::ErrorsOnly)
        m_process.setStandardOutputFile(QProcess::nullDevice());

    // An interrupt waits here until there is a group to kill.
    const std::scoped_lock lock(m_groupMutex);
    m_process.start(words.front(), words.mid(1));
    m_hasStarted = m_process.waitForStarted(-1);
    m_group = static_cast<int>(m_process.processId());
}

ChildProcess::~ChildProcess()
{
    end();
}

Result<> ChildProcess::started() const
{
    if (m_hasStarted)
        return {};
    return fail(inQuotes(m_process.program().toStdString()) +
                " cannot be started; is it installed, and may it be run?");
}

bool ChildProcess::waitBriefly()
{
    return m_process.waitForFinished(10) || m_process.state() == QProcess::NotRunning;
}

void ChildProcess::end()
{
    killGroup();
    m_process.kill();
    m_process.waitForFinished();
}

std::string ChildProcess::takeOutput()
{
    return m_process.readAllStandardOutput().toStdString();
}

std::string ChildProcess::takeErrors()
{
    return m_channels == Channels::Merged ? std::string() : m_process.readAllStandardError().toStdString();
}

std::size_t ChildProcess::bytesInUse() const
{
    std::size_t bytes = 0;
    for (std::vector<qint64> ids{m_process.processId()}; !ids.empty();) {
        const qint64 id = ids.back();
        ids.pop_back();
        bytes += bytesOfProcess(id);
        std::ifstream children(fmt::format("/proc/{0}/task/{0}/children", id));
        for (qint64 child = 0; children >> child;)
            ids.push_back(child);
    }
    return bytes;
}

/// Windows has no process groups of this kind, and sends Ctrl+C to every program of the console.
void ChildProcess::killGroup()
{
#ifdef Q_OS_UNIX
    const std::scoped_lock lock(m_groupMutex);
    if (const int group = std::exchange(m_group, 0); group > 0)
        kill(-group, SIGKILL);
#endif
}

void appendToTail(std::string& text, std::string_view more, std::size_t kept)
{
    text.append(more);
    if (text.size() > 2 * kept)
        text.erase(0, text.size() - kept);
}

} // namespace gridtune
