#include "app/user_program.hpp"

#include "app/interrupt.hpp"
#include "core/formats/benchmark_text.hpp"
#include "core/formats/text/field.hpp"

#include <QDeadlineTimer>
#include <QFile>
#include <QProcess>
#include <fmt/format.h>

#include <atomic>

#ifdef Q_OS_UNIX
#include <csignal>
#include <unistd.h>
#endif

namespace gridtune::app {
namespace {

using Cost = tl::expected<double, RunFailure>;

/// A run of a program, with whatever that starts in turn. None of it outlives this.
class Child {
public:
    explicit Child(const std::vector<std::string>& words)
    {
        QStringList arguments;
        for (const std::string& word : words)
            arguments.append(QFile::decodeName(word.c_str()));
#ifdef Q_OS_UNIX
        m_process.setChildProcessModifier([] { setpgid(0, 0); });
#endif
        m_process.setStandardInputFile(QProcess::nullDevice());
        m_process.start(arguments.front(), arguments.mid(1));
        m_group = static_cast<int>(m_process.processId());
    }

    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    ~Child()
    {
        killGroup();
        m_process.kill();
        m_process.waitForFinished();
    }

    Cost cost(double seconds)
    {
        if (!m_process.waitForStarted(-1))
            return failure(fmt::format("{} cannot be started; is it installed, and may it be run?",
                                       inQuotes(m_process.program().toStdString())));
        if (!finishWithin(seconds))
            return tl::unexpected(RunFailure{
                fmt::format("the program was stopped after {} s; --timeout allows more", seconds), true});
        if (m_process.exitStatus() != QProcess::NormalExit)
            return failure("the program crashed");
        if (m_process.exitCode() != 0)
            return failure(fmt::format("the program ended with status {}", m_process.exitCode()));
        const auto cost = reportedCost(m_output);
        return cost ? Cost(*cost) : failure(cost.error().cause);
    }

private:
    /// Windows has no process groups of this kind, and sends Ctrl+C to every program of the console.
    void killGroup()
    {
#ifdef Q_OS_UNIX
        if (const int group = m_group.exchange(0); group > 0)
            kill(-group, SIGKILL);
#endif
    }

    /// Only the end of what it prints is kept, so that it can print without end.
    bool finishWithin(double seconds)
    {
        constexpr std::size_t kept = std::size_t{1} << 20;
        const auto append = [](std::string& text, const QByteArray& more) {
            text.append(more.constData(), more.size());
            if (text.size() > 2 * kept)
                text.erase(0, text.size() - kept);
        };
        const QDeadlineTimer deadline(static_cast<qint64>(seconds * 1000));
        bool finished = false;
        while (!finished && !deadline.hasExpired()) {
            finished = m_process.waitForFinished(20) || m_process.state() == QProcess::NotRunning;
            append(m_output, m_process.readAllStandardOutput());
            append(m_errors, m_process.readAllStandardError());
        }
        return finished;
    }

    Cost failure(std::string cause) const
    {
        if (const std::string_view errors = trimmed(m_errors); !errors.empty())
            cause +=
                "; its last line on standard error was " + inQuotes(errors.substr(errors.rfind('\n') + 1));
        return tl::unexpected(RunFailure{std::move(cause)});
    }

    QProcess m_process;
    std::atomic<int> m_group = 0;
    std::string m_output;
    std::string m_errors;
    InterruptGuard m_guard{[this] { killGroup(); }};
};

} // namespace

Cost costOfProgram(const std::vector<std::string>& words, double seconds)
{
    return Child(words).cost(seconds);
}

} // namespace gridtune::app
