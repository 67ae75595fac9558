#include "app/command.hpp"

#include <chrono>
#include <iostream>
#include <set>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

namespace gridtune::app {
namespace {

bool isTerminal([[maybe_unused]] std::FILE* file)
{
#if __has_include(<unistd.h>)
    return isatty(fileno(file)) != 0;
#else
    return false;
#endif
}

/// A line on standard error that rewrites itself, once a run turns out to be slow.
class Progress {
public:
    Progress(int total, bool wanted) : m_total(total), m_wanted(wanted) {}
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    ~Progress()
    {
        if (m_shown)
            std::cerr << "\x1b[K";
    }

    void show(int done)
    {
        if (!m_wanted || Clock::now() < m_next)
            return;
        std::cerr << "frame " << done << " of " << m_total << '\r';
        m_shown = true;
        m_next = Clock::now() + pause;
    }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds pause{250};

    int m_total;
    bool m_wanted;
    bool m_shown = false;
    Clock::time_point m_next = Clock::now() + pause;
};

} // namespace

void warn(const Warnings& warnings)
{
    for (const std::string& warning : warnings)
        std::cerr << "gridtune: warning: " << warning << '\n';
}

Result<> Run::play(const std::function<void(const FrameResult&)>& visit) const
{
    // Rows that scroll past are progress enough, and would tangle with the line.
    const bool rowsAreShown = output.hasPrinted() && isTerminal(stdout);
    Progress progress(scene->frameCount(), isTerminal(stderr) && !rowsAreShown);
    std::set<std::string> warned;
    return forEachFrame(scene, [&](const FrameResult& result) {
        for (const std::string& warning : result.warnings) {
            if (warned.insert(warning).second)
                warn({Error{warning, placeOf(result.frame)}.inFile(file).message()});
        }
        visit(result);
        progress.show(result.frame.index + 1);
        return output.isGood();
    });
}

Result<Exit> runCommand(const Request& request)
{
    auto loaded = loadScene(request.file, request.overrides);
    if (!loaded)
        return fail(loaded.error());
    if (loaded->kind == FileKind::Config && !request.command->takesConfig)
        return fail(Error{"this is a config, with no objects; give it with --config beside a scene"}.inFile(
            request.file));
    if (const auto safe = checkNotAnInput(
            request.output, {request.file, request.overrides.config, loaded->scene.recordingPath()});
        !safe)
        return fail(safe.error());
    warn(loaded->warnings);

    OutputFile output(request.output);
    const auto exit = request.command->run(
        {request.file, std::make_shared<const Scene>(std::move(loaded->scene)), request.options, output});
    if (!exit)
        return fail(exit.error().inFile(request.file));
    return output.commit().map([&] { return *exit; });
}

} // namespace gridtune::app
