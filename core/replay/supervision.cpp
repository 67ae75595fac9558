#include "core/replay/supervision.hpp"

#include "core/base/limits.hpp"
#include "core/replay/child_process.hpp"
#include "core/replay/error_stream.hpp"
#include "core/replay/printed_error.hpp"
#include "core/replay/result_reader.hpp"
#include "core/replay/scratch_folder.hpp"

#include <QElapsedTimer>
#include <fmt/format.h>

#include <csignal>
#include <cstring>

namespace gridtune {
namespace {

double secondsOn(const QElapsedTimer& timer)
{
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

void keepTemporaryFilesIn(const ScratchFolder& folder, ProgramCall& call)
{
    // They come first, so that a language can set others.
    for (const char* name : {"TMPDIR", "TMP", "TEMP"})
        call.environment.emplace(call.environment.begin(), name, folder.path().string());
}

std::string overMemoryLimit(std::size_t bytes)
{
    return overLimit(bytes >> 20, "MiB of memory");
}

/// "crashed (Segmentation fault)"
std::string endingOf(const ChildProcess& child)
{
    if (!child.hasCrashed())
        return fmt::format("ended with status {}", child.status());
#ifdef Q_OS_UNIX
    return fmt::format("crashed ({})", strsignal(child.status()));
#else
    return "crashed";
#endif
}

/// Follows one process of a harness to its end.
class HarnessWatch {
public:
    HarnessWatch(ChildProcess& child, QFile& results, const ProcessRules& rules,
                 std::span<const Lap* const> laps, std::size_t memoryLimit)
        : m_child(child),
          m_results(results),
          m_rules(rules),
          m_laps(laps),
          m_memoryLimit(memoryLimit),
          m_reader(laps),
          m_errors(rules.errorMark)
    {
        m_silence.start();
    }

    double lapsPlayed() const { return m_reader.lapsPlayed(); }

    /// Waits a moment, and says whether there is more to wait for.
    bool goesOn()
    {
        if (!m_isBehind)
            m_hasEnded = m_child.waitBriefly();
        m_errors.read(m_child.takeErrors());
        readResults();
        if (m_failure || (m_hasEnded && !m_isBehind))
            return false;
        if (m_errors.markedAt() || m_reader.isComplete())
            return isWindingDown();
        return isWithinLimits();
    }

    Result<HarnessOutcome> finish()
    {
        if (!m_failure && m_hasEnded && !m_reader.isComplete())
            m_failure = failureByEnding();
        m_child.end();
        m_errors.read(m_child.takeErrors());

        const std::optional<Declaration> declaration = m_reader.declaration();
        const auto marked = m_errors.markedAt();
        const bool isCutShort = !m_reader.isComplete() || marked;
        if (marked)
            m_failure = markedFailure();
        if (!declaration || (marked && marked->lapsBegun == 0) || (m_failure && m_laps.empty()))
            return fail(errorOf(*m_failure, {}));

        HarnessOutcome outcome{*declaration, m_reader.takeResults()};
        if (marked)
            cutAt(*marked, outcome.laps);
        if (isCutShort) {
            outcome.laps.back().failure = m_failure;
            outcome.laps.back().isOverLimit = !m_failure;
        }
        return outcome;
    }

private:
    /// It takes one block at a time, so that a long file delays neither a stop nor the check on memory.
    void readResults()
    {
        constexpr qint64 blockBytes = qint64{1} << 20;
        const QByteArray block = m_results.read(blockBytes);
        m_isBehind = block.size() == blockBytes;
        const std::size_t linesBefore = m_reader.lineCount();
        if (const auto status = m_reader.read({block.data(), static_cast<std::size_t>(block.size())});
            !status)
            m_failure = CodeFailure{status.error().cause};
        if (m_reader.lineCount() != linesBefore)
            m_silence.start();
    }

    /// A process gets a moment to end by itself, or to print the rest of its error.
    bool isWindingDown()
    {
        if (!m_windingDown.isValid())
            m_windingDown.start();
        return m_isBehind || secondsOn(m_windingDown) < (m_errors.markedAt() ? 0.05 : 0.5);
    }

    bool isWithinLimits()
    {
        const double silence = m_isBehind ? 0 : secondsOn(m_silence);
        const double stuck = secondsUntilStuck();
        if (m_child.bytesInUse() > m_memoryLimit)
            m_failure = CodeFailure{"it went " + overMemoryLimit(m_memoryLimit)};
        else if (silence > m_rules.timeout && m_rules.timeout <= stuck)
            m_failure = CodeFailure{
                fmt::format("{} {} s, with {}", stoppedAfter, m_rules.timeout,
                            m_reader.declaration() ? "a frame unfinished" : "its loading unfinished")};
        return !m_failure && silence <= stuck;
    }

    /// A harness looks at the clock only between calls, so it cannot give up a play that is stuck in one.
    double secondsUntilStuck() const
    {
        const Play* play = m_reader.nextPlay();
        return play ? 1 + 10 * play->limit / 1000 : HUGE_VAL;
    }

    CodeFailure failureByEnding() const
    {
        CodeFailure failure = lastErrorIn(m_errors.text(), m_rules.scratch);
        // A C++ exception, a failed assertion and a full heap in Node.js all end in an abort.
        const bool isReported = m_child.hasCrashed() ? m_child.status() == SIGABRT : m_child.status() != 0;
        if (failure.cause.empty() || !isReported)
            failure.cause = "it " + endingOf(m_child) + (m_child.hasCrashed() ? "" : " before it was done");
        return failure;
    }

    CodeFailure markedFailure() const
    {
        const std::string report = firstLinesOf(m_errors.text(), m_rules.scratch);
        return {report.substr(0, report.find('\n')), report};
    }

    /// Drops what the harness went on to write after the error.
    void cutAt(const ErrorStream::Position& position, std::vector<LapResult>& results) const
    {
        results.resize(std::min(position.lapsBegun, results.size()));
        LapResult& result = results.back();
        const std::size_t plays =
            std::min(std::max<std::size_t>(position.playsBegun, 1) - 1, result.milliseconds.size());
        std::size_t answers = 0;
        for (std::size_t play = 0; play < plays; ++play)
            answers += playAfter(*m_laps[results.size() - 1], play)->wantsAnswers ? 1 : 0;
        result.milliseconds.resize(plays);
        result.answers.resize(answers);
    }

    ChildProcess& m_child;
    QFile& m_results;
    const ProcessRules& m_rules;
    std::span<const Lap* const> m_laps;
    std::size_t m_memoryLimit;
    ResultReader m_reader;
    ErrorStream m_errors;
    QElapsedTimer m_silence;
    QElapsedTimer m_windingDown;
    bool m_hasEnded = false;
    bool m_isBehind = false; ///< The result file has more than has been read.
    std::optional<CodeFailure> m_failure;
};

} // namespace

Result<HarnessOutcome> superviseHarness(ProgramCall call, const ProcessRules& rules, const JobFile& job,
                                        std::span<const Lap* const> laps,
                                        const std::function<void(double)>& report,
                                        const std::stop_token& stop)
{
    const auto folder = ScratchFolder::make(rules.scratch);
    if (!folder)
        return fail(folder.error());
    const std::filesystem::path resultPath = (*folder)->path() / "result";
    QFile results(resultPath);
    if (!results.open(QFile::ReadWrite | QFile::Unbuffered))
        return fail(scratchError(rules.scratch, results.errorString().toStdString()));
    keepTemporaryFilesIn(**folder, call);
    call.environment.emplace_back("GRIDTUNE_JOB", job.path().string());
    call.environment.emplace_back("GRIDTUNE_RESULT", resultPath.string());

    ChildProcess child(call, ChildProcess::Channels::ErrorsOnly, rules.project);
    if (const auto started = child.started(); !started)
        return fail(started.error());
    HarnessWatch watch(child, results, rules, laps,
                       limits::adapterBytes + limits::adapterBytesPerJobByte * job.bytes());
    while (!stop.stop_requested() && watch.goesOn())
        report(watch.lapsPlayed());
    if (stop.stop_requested())
        return cancelled();
    return watch.finish();
}

Result<std::string> superviseTool(ProgramCall call, const ProcessRules& rules, const std::stop_token& stop)
{
    constexpr std::size_t keptBytes = std::size_t{1} << 20;
    const double timeout = std::max(rules.timeout, 120.0);
    const auto folder = ScratchFolder::make(rules.scratch);
    if (!folder)
        return fail(folder.error());
    keepTemporaryFilesIn(**folder, call);
    const std::string name = std::filesystem::path(call.words.front()).filename().string();

    ChildProcess child(call, ChildProcess::Channels::Merged, rules.project);
    if (const auto started = child.started(); !started)
        return fail(started.error());
    QElapsedTimer timer;
    timer.start();
    std::string printed;
    for (bool hasEnded = false; !hasEnded;) {
        if (stop.stop_requested())
            return cancelled();
        if (secondsOn(timer) > timeout)
            return fail(fmt::format("{} was stopped after {} s", name, timeout));
        if (child.bytesInUse() > limits::adapterBytes)
            return fail(fmt::format("{} went {}", name, overMemoryLimit(limits::adapterBytes)));
        hasEnded = child.waitBriefly();
        printed.append(child.takeOutput(), 0, keptBytes - printed.size());
    }
    if (!child.hasCrashed() && child.status() == 0)
        return printed;
    const std::string cause = child.hasCrashed() || printed.empty() ? name + ' ' + endingOf(child)
                                                                    : "it does not compile with " + name;
    return fail(errorOf({cause, firstLinesOf(printed, rules.scratch)}, {}));
}

} // namespace gridtune
