#include "core/replay/harness.hpp"

#include "core/replay/scratch_folder.hpp"
#include "core/replay/supervision.hpp"

#include <QDir>
#include <QFileInfo>

#include <algorithm>
#include <numeric>

namespace gridtune {
namespace {

/// The laps of a job that are still to be played, and the results of the others.
class LapQueue {
public:
    explicit LapQueue(const ReplayJob& job)
        : m_job(job),
          m_results(job.laps.size()),
          m_waiting(job.laps.size()),
          m_warmsUp(job.warmUp.has_value())
    {
        std::iota(m_waiting.begin(), m_waiting.end(), std::size_t{0});
    }

    bool isEmpty() const { return m_waiting.empty(); }
    std::vector<LapResult> takeResults() { return std::move(m_results); }

    std::vector<const Lap*> forNextProcess() const
    {
        std::vector<const Lap*> laps;
        if (m_warmsUp)
            laps.push_back(&*m_job.warmUp);
        for (const std::size_t index : m_waiting)
            laps.push_back(&m_job.laps[index]);
        return laps;
    }

    /// Of the whole job, when the process has played so many of its laps.
    double shareDone(double lapsPlayed) const
    {
        const auto before = static_cast<double>(m_results.size() - m_waiting.size());
        return (before + std::max(0.0, lapsPlayed - (m_warmsUp ? 1 : 0))) /
               static_cast<double>(m_results.size());
    }

    void take(HarnessOutcome outcome)
    {
        if (m_warmsUp) {
            outcome.laps.erase(outcome.laps.begin());
            m_warmsUp = !outcome.laps.empty();
        }
        const std::size_t count = outcome.laps.size();
        if (count == 0)
            return;
        for (std::size_t lap = 0; lap < count; ++lap)
            m_results[m_waiting[lap]] = std::move(outcome.laps[lap]);
        const std::size_t last = m_waiting[count - 1];
        m_waiting.erase(m_waiting.begin(), m_waiting.begin() + static_cast<std::ptrdiff_t>(count));
        if (m_results[last].failure)
            shareFailureOf(last);
    }

private:
    void shareFailureOf(std::size_t failed)
    {
        const auto hasSameSetting = [&](std::size_t index) {
            return m_job.laps[index].setting == m_job.laps[failed].setting;
        };
        for (const std::size_t index : m_waiting) {
            if (hasSameSetting(index))
                m_results[index].failure = m_results[failed].failure;
        }
        std::erase_if(m_waiting, hasSameSetting);
    }

    const ReplayJob& m_job;
    std::vector<LapResult> m_results;
    std::vector<std::size_t> m_waiting;
    bool m_warmsUp;
};

/// The user's file. Its own name is kept if it is a link, since the extension picks the language.
Result<std::filesystem::path> adapterPathOf(const std::string& name)
{
    const QFileInfo file{std::filesystem::path(name)};
    if (!file.exists())
        return fail("there is no such file");
    if (!file.isFile())
        return fail(file.isDir() ? "this is a folder; name the adapter's file"
                                 : "this is not an ordinary file");
    if (!file.isReadable())
        return fail("the file cannot be read");
    return file.dir().filesystemCanonicalPath() / std::filesystem::path(name).filename();
}

Result<std::filesystem::path> projectPathOf(const std::filesystem::path& project)
{
    const QFileInfo folder(project.empty() ? std::filesystem::path(".") : project);
    if (!folder.isDir())
        return fail("there is no project folder " + inQuotes(folder.filePath().toStdString()));
    return folder.filesystemCanonicalFilePath();
}

class ProcessHarness : public Harness {
public:
    Result<> open(const AdapterSource& source, std::span<const SourceFile> supplied,
                  const std::stop_token& stop)
    {
        m_name = source.name;
        const auto language = languageOf(source);
        if (!language)
            return fail(language.error());
        auto context = prepare(source, supplied, **language);
        if (!context)
            return fail(context.error());
        m_adapter = context->adapter;
        m_rules = {context->project, context->scratch, source.timeout, (*language)->errorMark};
        context->runTool = [&](const ProgramCall& call) { return superviseTool(call, m_rules, stop); };
        auto call = (*language)->build(*context);
        if (stop.stop_requested())
            return cancelled();
        if (!call)
            return fail(call.error());
        m_call = std::move(*call);

        JobFile file(m_scratch->path() / "empty-job", m_adapter, {.world = {{0, 0, 0}, {1, 1, 0}}});
        return play(
                   file, {}, [](double) {}, stop)
            .map([&](HarnessOutcome outcome) { m_declaration = std::move(outcome.declaration); });
    }

    const Declaration& declaration() const override { return m_declaration; }

    Result<std::vector<LapResult>> run(const ReplayJob& job, const ProgressReport& report,
                                       const std::stop_token& stop) const override
    {
        const auto folder = ScratchFolder::make(m_scratch->path());
        if (!folder)
            return fail(folder.error().inFile(m_name));
        JobFile file((*folder)->path() / "job", m_adapter, job);
        LapQueue queue(job);
        const auto reportLaps = [&](double lapsPlayed) {
            if (report)
                report(queue.shareDone(lapsPlayed));
        };
        while (!queue.isEmpty()) {
            auto outcome = play(file, queue.forNextProcess(), reportLaps, stop);
            if (!outcome)
                return stop.stop_requested() ? cancelled() : fail(outcome.error().inFile(m_name));
            queue.take(std::move(*outcome));
            reportLaps(0);
        }
        return queue.takeResults();
    }

private:
    /// Finds what the language needs, and writes the rest to a new scratch folder.
    Result<BuildContext> prepare(const AdapterSource& source, std::span<const SourceFile> supplied,
                                 const Language& language)
    {
        BuildContext context;
        const auto into = [](std::filesystem::path& place) {
            return [&place](const std::filesystem::path& path) { place = path; };
        };
        const auto locateAdapter = [&]() -> Result<std::filesystem::path> {
            for (const SourceFile& file : supplied) {
                if (auto written = m_scratch->write(file.name, file.text); !written)
                    return written;
            }
            return supplied.empty() ? adapterPathOf(source.name) : m_scratch->path() / supplied.front().name;
        };
        const std::string harness = "harness" + std::string(language.extension);
        return ScratchFolder::make()
            .map([&](std::unique_ptr<ScratchFolder> folder) {
                context.scratch = folder->path();
                m_scratch = std::move(folder);
            })
            .and_then([&] { return locateAdapter().map(into(context.adapter)); })
            .and_then([&] { return projectPathOf(source.project).map(into(context.project)); })
            .and_then([&] { return findRuntime(language, source.runtime).map(into(context.runtime)); })
            .and_then([&] {
                return m_scratch->write(harness, adapterFile("harnesses/" + harness))
                    .map(into(context.harness));
            })
            .map([&] { return context; });
    }

    Result<HarnessOutcome> play(JobFile& file, std::span<const Lap* const> laps,
                                const std::function<void(double)>& report, const std::stop_token& stop) const
    {
        if (stop.stop_requested())
            return cancelled();
        return file.setLaps(laps, m_declaration).and_then([&] {
            return superviseHarness(m_call, m_rules, file, laps, report, stop);
        });
    }

    std::string m_name;
    std::unique_ptr<ScratchFolder> m_scratch;
    std::filesystem::path m_adapter;
    ProcessRules m_rules;
    ProgramCall m_call;
    Declaration m_declaration;
};

} // namespace

Result<std::unique_ptr<Harness>> openHarness(const AdapterSource& source, const std::stop_token& stop,
                                             std::span<const SourceFile> supplied)
{
    auto harness = std::make_unique<ProcessHarness>();
    if (const auto opened = harness->open(source, supplied, stop); !opened)
        return stop.stop_requested() ? cancelled() : fail(opened.error().inFile(source.name));
    return harness;
}

Error errorOf(const CodeFailure& failure, const std::string& adapterName)
{
    std::string cause = failure.cause;
    if (failure.output.starts_with(cause + '\n'))
        cause = failure.output;
    else if (!failure.output.empty() && failure.output != cause)
        cause += '\n' + failure.output;
    return {.cause = cause,
            .file = adapterName,
            .remedy = cause.starts_with(stoppedAfter) ? "--timeout allows more" : ""};
}

} // namespace gridtune
