#include "core/tuning/wording.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune {
namespace {

std::string capitalized(Setting setting)
{
    std::string text = settingText(setting);
    text.front() = 'D';
    return text;
}

/// With `digits` significant digits and no exponent.
std::string roughly(double value, int digits)
{
    const int whole = value > 0 ? static_cast<int>(std::floor(std::log10(value))) + 1 : 1;
    return fmt::format("{:.{}f}", value, std::max(0, digits - whole));
}

/// "2.1× faster than now", "about 12% slower than now" and so on.
std::string comparison(const Sweep& sweep, const Advice& advice)
{
    const double now = advice.current.cost;
    const double then = advice.recommended.cost;
    const char* direction = then < now ? "faster" : "slower";
    const char* about = sweep.unit == Unit::Relative ? "about " : "";
    if (std::max(now, then) <= 1.02 * std::min(now, then))
        return "as fast as now";
    if (std::min(now, then) == 0)
        return fmt::format("{} than now", direction);
    const double ratio = std::max(now, then) / std::min(now, then);
    return fmt::format("{}{}× {} than now", about, ratio < 1.1 ? roughly(ratio, 3) : ratioText(ratio),
                       direction);
}

std::string gainOf(const Sweep& sweep, const Advice& advice)
{
    const Row& now = advice.current;
    const std::uint64_t missed = advice.recommended.knownLoss().missed;
    if (!now.works())
        return "is among the fastest, and yours is past a limit";
    if (now.setting.maxDepth < sweep.target->leastDepth)
        return fmt::format("is among the fastest, and {} cannot be given your depth", sweep.target->name);
    if (missed == 0 && now.knownLoss().missed > 0)
        return "loses no collisions, and is " + comparison(sweep, advice);
    if (missed < now.knownLoss().missed)
        return "loses fewer collisions, and is " + comparison(sweep, advice);
    return "is " + comparison(sweep, advice);
}

std::string rivalNote(const Sweep& sweep, const Advice& advice)
{
    if (advice.cannotSplit)
        return fmt::format("With {}, every split that was tried loses collisions. The target {} loses none.",
                           sweep.target->name, sweep.target->remedy);
    if (advice.rival == Rival::PlainScan && !sweep.target->isModel)
        return "A single cell is among the fastest here, since the grid compares many boxes at once.";
    if (advice.rival == Rival::PlainScan)
        return "A plain scan of all pairs would do as well or better, with no tree.";
    if (advice.rival == Rival::UniformGrid)
        return fmt::format("A uniform grid, {} cells across, would do as well or better.",
                           withCommas(std::uint64_t{1} << advice.uniformDepth));
    return {};
}

/// What a scene with no query layer leaves to be gained, or to be doubted.
void addNotesOnAskers(const Sweep& sweep, std::vector<std::string>& notes)
{
    const Layers& layers = sweep.layers;
    bool anyCouldAsk = false;
    for (Layer layer = 0; layer < layers.count(); ++layer) {
        if (layers.isQuery(layer))
            return;
        anyCouldAsk = anyCouldAsk || !layers.collide(layer, layer);
    }
    if (sweep.unit == Unit::Relative && !sweep.target->javascriptCall.empty())
        notes.emplace_back("The costs assume that every object calls retrieve.");
    if (anyCouldAsk)
        notes.emplace_back("A layer that never collides with itself can be a query layer, which may gain "
                           "more than any setting.");
}

} // namespace

std::string headlineOf(const Sweep& sweep, const Advice& advice)
{
    if (advice.keep)
        return "Keep your setting: it is among the fastest.";
    if (advice.recommended.setting == advice.current.setting)
        return "Your setting is among the fastest, but it loses collisions.";
    return fmt::format("{} {}.", capitalized(advice.recommended.setting), gainOf(sweep, advice));
}

std::vector<std::string> notesOn(const Sweep& sweep, const Advice& advice)
{
    std::vector<std::string> notes;
    const bool changes = advice.recommended.setting != advice.current.setting;
    if (const Loss& loss = advice.recommended.knownLoss(); loss.missed > 0)
        notes.push_back(fmt::format("It misses {}.", lossText(loss)));
    if (const Loss& loss = advice.current.knownLoss(); changes && advice.current.works() && loss.missed > 0)
        notes.push_back(fmt::format("Yours misses {}.", lossText(loss)));
    if (std::string note = rivalNote(sweep, advice); !note.empty())
        notes.push_back(std::move(note));
    if (notes.empty() && advice.plateau.size() > 1)
        notes.push_back(fmt::format("{} settings are within 10% of the best.", advice.plateau.size()));
    addNotesOnAskers(sweep, notes);
    return notes;
}

std::string methodOf(const Sweep& sweep)
{
    if (sweep.unit == Unit::Reported)
        return "as reported by your program";
    const std::string all = withCommas(sweep.frameCount);
    std::string frames = fmt::format("{} of {} frames", sweep.sample.frames.size(), all);
    if (std::ssize(sweep.sample.frames) == sweep.frameCount)
        frames = sweep.frameCount == 1 ? "one frame" : all + " frames";
    return fmt::format("{} over {}", sweep.unit == Unit::Relative ? "estimated" : "counted", frames) +
           (sweep.unit == Unit::Relative ? "" : ", with the front runners timed on this machine");
}

std::string progressText(Progress progress)
{
    constexpr Names<SweepPhase, 5> doings{{"Finding the heaviest frame", "Counting",
                                           "Timing the front runners", "Running your program",
                                           "Checking every frame for losses"}};
    return fmt::format("{}, {:.0f}%", doings.of(progress.phase), 100 * progress.share);
}

std::string settingText(Setting setting)
{
    return fmt::format("depth {}, limit {}", setting.maxDepth, setting.cellLimit);
}

std::string ratioText(double ratio)
{
    if (ratio >= 1000 && ratio < 1e18)
        return withCommas(static_cast<std::uint64_t>(ratio));
    return ratio < 0.095 ? fmt::format("{:.2f}", ratio) : roughly(ratio, ratio < 1 ? 1 : 2);
}

std::string lossText(const Loss& loss)
{
    return fmt::format("{} of {} collisions ({}%)", withCommas(loss.missed), withCommas(loss.collisions),
                       roughly(loss.percent(), 2));
}

std::string measuredText(const Sweep& sweep, const Row& row)
{
    if (!row.works() || !row.measured)
        return {};
    return sweep.unit == Unit::Reported ? fmt::format("{}", row.cost) : roughly(row.cost, 3) + " ms";
}

} // namespace gridtune
