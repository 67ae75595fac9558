// Replays a job through a C++ adapter, which is compiled with this file. The manual's page "Harnesses"
// describes the job file and the result file.

#include "gridtune_harness.hpp"

#include <array>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <utility>

#ifdef __GLIBC__
#include <dlfcn.h>
#include <execinfo.h>
#include <spawn.h>
#include <unistd.h>
#endif

namespace harness {
namespace {

#ifdef __GLIBC__
/// Has addr2line turn the stack into lines of source, and prints the innermost that are the user's. It
/// allocates nothing, since the heap may be what is broken.
void printPlaceOfCrash(int signal)
{
    constexpr int depth = 24;
    std::array<void*, depth> frames{};
    std::array<std::array<char, 24>, depth> addresses{};
    Dl_info program{};
    dladdr(reinterpret_cast<void*>(&printPlaceOfCrash), &program);
    std::array<char, 32> path{};
    std::snprintf(path.data(), path.size(), "/proc/%d/exe", getpid());
    std::array<const char*, depth + 5> words{"addr2line", "-i", "-e", path.data()};
    const auto count = static_cast<std::size_t>(backtrace(frames.data(), depth));
    // The first two frames are this function and the signal's return. After the third, each address is
    // that of the instruction after a call.
    for (std::size_t frame = 2; frame < count; ++frame) {
        const auto offset = static_cast<char*>(frames[frame]) - static_cast<char*>(program.dli_fbase);
        std::snprintf(addresses[frame].data(), addresses[frame].size(), "%tx", offset - (frame > 2 ? 1 : 0));
        words[frame + 2] = addresses[frame].data();
    }

    std::array<int, 2> ends{};
    if (count > 2 && pipe(ends.data()) == 0 && dup2(ends[1], STDOUT_FILENO) >= 0) {
        posix_spawnp(nullptr, words[0], nullptr, nullptr, const_cast<char**>(words.data()), environ);
        close(ends[1]);
        close(STDOUT_FILENO);
        std::array<char, 4096> text{};
        std::size_t size = 0;
        for (int printed = 0; printed < 6 && size < text.size() && read(ends[0], &text[size], 1) == 1;) {
            if (text[size++] != '\n')
                continue;
            std::string_view line(text.data(), std::exchange(size, 0) - 1);
            line = line.substr(0, line.find(" (discriminator"));
            const auto has = [&](const char* part) { return line.find(part) != std::string_view::npos; };
            if (!line.starts_with('/') || line.ends_with('?') || has("/include/c++/") ||
                has("/gridtune_harness.hpp:") || has(__FILE__))
                continue;
            std::fprintf(stderr, "    at %.*s\n", static_cast<int>(line.size()), line.data());
            ++printed;
        }
    }
    std::raise(signal);
}
#endif

/// A sanitizer's own handlers are left in place.
void explainCrashes()
{
#ifdef __GLIBC__
    void* frame = nullptr;
    backtrace(&frame, 1);                        // The first call loads a library.
    static std::array<char, 1 << 17> spareStack; // For a recursion without end.
    const stack_t stack{.ss_sp = spareStack.data(), .ss_flags = 0, .ss_size = spareStack.size()};
    sigaltstack(&stack, nullptr);
    for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS}) {
        struct sigaction action = {};
        if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL)
            continue;
        action.sa_handler = printPlaceOfCrash;
        action.sa_flags = static_cast<int>(SA_ONSTACK | SA_RESETHAND);
        sigaction(signal, &action, nullptr);
    }
#endif
}

[[noreturn]] void stop(const std::string& cause)
{
    std::fprintf(stderr, "Error: %s\n", cause.c_str());
    std::abort();
}

std::FILE* openNamedBy(const char* variable, const char* mode)
{
    const char* path = std::getenv(variable);
    std::FILE* file = path ? std::fopen(path, mode) : nullptr;
    if (!file)
        stop("this is an adapter: give its source to gridtune as --adapter");
    return file;
}

class JobFile {
public:
    double number() { return items<std::vector<double>>(1)[0]; }
    std::size_t count() { return static_cast<std::size_t>(number()); }
    std::string text() { return items<std::string>(count()); }
    std::vector<double> numbers(std::size_t size) { return items<std::vector<double>>(size); }

    Value value()
    {
        const std::size_t kind = count();
        if (kind == 1)
            return text().c_str();
        return kind == 0 ? Value(number()) : Value(count() == 1);
    }

private:
    template <class List>
    List items(std::size_t size)
    {
        List list(size, 0);
        if (size > 0 && std::fread(list.data(), sizeof list[0], size, m_file) != size)
            stop("the job file is cut short");
        return list;
    }

    std::FILE* m_file = openNamedBy("GRIDTUNE_JOB", "rb");
};

/// In every locale.
std::string textOf(double number)
{
    std::string text(32, 0);
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), number).ptr};
}

std::string describe(const Value& value)
{
    return value.kind + " " + (value.kind == "number" ? textOf(value.number) : value.word);
}

class ResultFile {
public:
    void line(const std::string& text)
    {
        std::fprintf(m_file, "%s\n", text.c_str());
        std::fflush(m_file);
    }

private:
    std::FILE* m_file = openNamedBy("GRIDTUNE_RESULT", "ab");
};

void playLap(JobFile& job, ResultFile& result, const std::vector<std::vector<double>>& steps,
             detail::Player& player)
{
    const std::vector<double> plays = job.numbers(3 * job.count());
    const std::size_t repeatFrom = 3 * job.count();
    const double least = job.number();
    std::optional<double> repeatUntil;
    for (std::size_t at = 0; at < plays.size();) {
        const double start = detail::milliseconds();
        if (at == repeatFrom && !repeatUntil)
            repeatUntil = start + least;
        if (!player.play(steps[static_cast<std::size_t>(plays[at])], start + plays[at + 1])) {
            result.line("over");
            return;
        }
        result.line("played " + textOf(detail::milliseconds() - start));
        if (plays[at + 2] > 0) {
            std::string found = "found";
            for (const int id : player.found())
                found.append(" ").append(std::to_string(id));
            result.line(found);
        }
        at += 3;
        if (at == plays.size() && detail::milliseconds() < repeatUntil.value_or(0))
            at = repeatFrom;
    }
}

void declare(ResultFile& result, const Parameters& parameters)
{
#ifdef __clang__
    result.line("runtime Clang " + std::to_string(__clang_major__) + "." + std::to_string(__clang_minor__));
#else
    result.line("runtime GCC " __VERSION__);
#endif
    for (const Parameter& parameter : parameters) {
        result.line("parameter " + parameter.name);
        result.line("value " + describe(parameter.value));
        for (const Value& value : parameter.sweep)
            result.line("sweep " + describe(value));
    }
}

} // namespace

const Value& Setting::find(const std::string& name, const std::string& kind) const
{
    for (const Parameter& entry : entries)
        if (entry.name == name && entry.value.kind == kind)
            return entry.value;
    stop("the adapter declares no " + kind + " named " + name);
}

void detail::refuseId(long long id)
{
    stop("a candidate has the id " + std::to_string(id) + ", which no object has");
}

void detail::refuseOddPairs()
{
    stop("pairs returned an odd number of candidates, but each pair needs two");
}

double detail::milliseconds()
{
    return static_cast<double>(std::clock()) * 1000 / CLOCKS_PER_SEC;
}

void detail::playJob(const Parameters& parameters, const std::string& calls, PlayerMaker newPlayer)
{
    explainCrashes();
    JobFile job;
    ResultFile result;
    declare(result, parameters);
    job.text();   // The adapter's path.
    job.number(); // The dimensions.
    Shape world;
    place(world, job.numbers(7).data());
    std::vector<std::vector<double>> steps(job.count());
    for (std::vector<double>& step : steps)
        step = job.numbers(job.count());
    result.line("ready");

    for (std::size_t laps = job.count(); laps > 0; --laps) {
        Setting setting{parameters};
        for (std::size_t values = job.count(); values > 0; --values)
            setting.entries.insert(setting.entries.begin(), Parameter{job.text(), job.value()});
        Player* player = newPlayer(setting, world);
        playLap(job, result, steps, *player);
        delete player; // First, since a crash in the adapter's destructor belongs to this lap.
        result.line("done" + calls);
    }
    std::_Exit(0);
}

} // namespace harness
