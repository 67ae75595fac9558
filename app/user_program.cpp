#include "app/user_program.hpp"

#include "core/formats/benchmark_text.hpp"
#include "core/formats/text/field.hpp"
#include "core/replay/child_process.hpp"

#include <QDeadlineTimer>
#include <fmt/format.h>

namespace gridtune::app {
namespace {

tl::unexpected<RunFailure> programFailure(std::string cause, std::string_view standardError)
{
    if (const std::string_view errors = trimmed(standardError); !errors.empty())
        cause += "; its last line on standard error was " + inQuotes(errors.substr(errors.rfind('\n') + 1));
    return tl::unexpected(RunFailure{std::move(cause)});
}

} // namespace

tl::expected<double, RunFailure> costOfProgram(const std::vector<std::string>& words, double seconds)
{
    ChildProcess child({words}, ChildProcess::Channels::Separate);
    if (const auto started = child.started(); !started)
        return programFailure(started.error().cause, {});

    // Only the end of what it prints is kept, so that it can print without end.
    constexpr std::size_t kept = std::size_t{1} << 20;
    std::string output;
    std::string errors;
    const QDeadlineTimer deadline(static_cast<qint64>(seconds * 1000));
    for (bool hasEnded = false; !hasEnded;) {
        if (deadline.hasExpired())
            return tl::unexpected(RunFailure{
                fmt::format("the program was stopped after {} s; --timeout allows more", seconds), true});
        hasEnded = child.waitBriefly();
        appendToTail(output, child.takeOutput(), kept);
        appendToTail(errors, child.takeErrors(), kept);
    }

    if (child.hasCrashed())
        return programFailure("the program crashed", errors);
    if (child.status() != 0)
        return programFailure(fmt::format("the program ended with status {}", child.status()), errors);
    const auto cost = reportedCost(output);
    if (!cost)
        return programFailure(cost.error().cause, errors);
    return *cost;
}

} // namespace gridtune::app
