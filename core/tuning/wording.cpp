#include "core/tuning/wording.hpp"

#include <fmt/format.h>

#include <cctype>
#include <cmath>

namespace gridtune {
namespace {

std::string withCapital(std::string text)
{
    if (!text.empty())
        text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
    return text;
}

std::string withoutCapital(std::string text)
{
    text.front() = static_cast<char>(std::tolower(static_cast<unsigned char>(text.front())));
    return text;
}

/// With `digits` significant digits and no exponent.
std::string roughly(double value, int digits)
{
    const int whole = value > 0 ? static_cast<int>(std::floor(std::log10(value))) + 1 : 1;
    return fmt::format("{:.{}f}", value, std::max(0, digits - whole));
}

/// " in boss.csv", for the scene that a joint row's misses are of. Empty if there is only one scene.
std::string placeOfMisses(const Sweep& sweep, const Setting& setting)
{
    const auto share = [&](const Sweep& part) { return part.find(setting)->misses().percent(); };
    return sweep.isJoint() ? " in " + std::ranges::max_element(sweep.scenes, {}, share)->sceneName : "";
}

/// "2.1× faster than now", "about 1.3× slower than now" and so on.
std::string comparison(const Tuning& tuning, double then)
{
    const double now = tuning.recommendation.current.cost;
    if (tuning.sweep.isJoint())
        return fmt::format("at most {} as costly as each scene's best; yours is up to {}",
                           sceneRatioText(then), sceneRatioText(now));
    const char* direction = then < now ? "faster" : "slower";
    if (std::abs(now - then) <= 0.02 * std::abs(std::min(now, then)))
        return "as fast as now";
    if (std::min(now, then) <= 0)
        return fmt::format("{} than now", direction);
    const double ratio = std::max(now, then) / std::min(now, then);
    return fmt::format("{}{}× {} than now", tuning.sweep.unit == Unit::Relative ? "about " : "",
                       ratio < 1.1 ? roughly(ratio, 3) : ratioText(ratio), direction);
}

/// Whether the current setting is as fast now, and gives way only because of how it grows.
bool growsBadly(const Tuning& tuning)
{
    const SweepRow& now = tuning.recommendation.current;
    const SweepRow& best = tuning.recommendation.recommended;
    return !tuning.sweep.isJoint() && now.busierRatio && best.busierRatio &&
           now.cost < nearBestRatio * best.cost && *now.busierRatio > nearBestRatio * *best.busierRatio;
}

std::string gainOf(const Tuning& tuning, const TuningOption& option)
{
    const SweepRow& now = tuning.recommendation.current;
    if (!now.works())
        return "is among the fastest, and yours cannot be run";
    if (!tuning.sweep.canBeGiven(now))
        return "is among the fastest, and yours cannot be given";
    if (option.misses.missed < now.misses().missed)
        return fmt::format("misses {} collisions, and is {}", option.misses.missed == 0 ? "no" : "fewer",
                           comparison(tuning, option.cost));
    if (option.kind == OptionKind::Setting && growsBadly(tuning))
        return "stays fast with twice as many objects, and yours does not";
    return "is " + comparison(tuning, option.cost);
}

/// The labels of the words in which `setting` differs from `other`.
std::string changedWords(Parameters parameters, const Setting& setting, const Setting& other)
{
    std::string text;
    for (const Parameter& parameter : parameters) {
        const ParameterValue& value = valueOf(parameter, setting);
        if (parameter.changesCode && value != valueOf(parameter, other))
            text += (text.empty() ? "" : ", ") +
                    std::ranges::find(parameter.words, value.text(), &Parameter::Word::name)->label;
    }
    return text;
}

/// "Rebuild every frame, at depth 4, limit 8"
std::string descriptionOf(const Tuning& tuning, const TuningOption& option)
{
    std::string title = titleOf(tuning, option);
    if (option.kind == OptionKind::Setting)
        return title;
    const bool isUpkeep = option.kind == OptionKind::Upkeep;
    const std::string setting = settingText(
        isUpkeep ? tuning.sweep.parameters : kindOf(option.choice).parameters, option.choice.setting);
    if (isUpkeep)
        return fmt::format("\"{}\"{}{}", title, setting.empty() ? "" : " with ", setting);
    if (option.kind == OptionKind::DropIn)
        return fmt::format("the {} with {}", withoutCapital(title), setting);
    return (std::string_view("AEIOU").find(title.front()) == std::string_view::npos ? "a " : "an ") +
           withoutCapital(title) + (setting.empty() ? "" : " with " + setting);
}

} // namespace

std::string subjectOf(const Sweep& sweep)
{
    if (sweep.code)
        return sweep.code->name;
    return sweep.unit == Unit::Reported || !sweep.target ? "your program" : std::string(sweep.target->name);
}

std::string headlineOf(const Tuning& tuning)
{
    const auto& [sweep, recommendation] = tuning;
    const std::string subject = subjectOf(sweep);
    if (recommendation.options.empty()) {
        if (!recommendation.keep)
            return fmt::format("Your setting is among the fastest for {}, but it misses collisions.",
                               subject);
        if (sweep.isJoint() && !sweep.axes.empty())
            return fmt::format("Keep your setting: for {}, no other suits all the scenes clearly better.",
                               subject);
        return sweep.axes.empty()
                   ? fmt::format("Keep {}: nothing else is clearly faster.", subject)
                   : fmt::format("Keep your setting: it is among the fastest for {}.", subject);
    }
    const TuningOption& first = recommendation.options.front();
    const std::string description = descriptionOf(tuning, first);
    if (first.kind == OptionKind::Target || first.kind == OptionKind::DropIn)
        return fmt::format("In place of {}, {} {}.", subject, description, gainOf(tuning, first));
    return fmt::format("For {}, {} {}.", subject,
                       first.kind == OptionKind::Setting ? settingText(sweep.parameters, first.choice.setting)
                                                         : description,
                       gainOf(tuning, first));
}

std::vector<std::string> notesOn(const Tuning& tuning)
{
    const Recommendation& recommendation = tuning.recommendation;
    const SweepRow& now = recommendation.current;
    std::vector<std::string> notes;
    if (now.works() && now.misses().missed > 0)
        notes.push_back(fmt::format("Your setting misses {}{}.", missesText(now.misses()),
                                    placeOfMisses(tuning.sweep, now.setting)));
    if (!recommendation.options.empty() && recommendation.options.front().misses.missed > 0)
        notes.push_back(
            fmt::format("The first option misses {}.", missesText(recommendation.options.front().misses)));
    const bool staysAsItIs = recommendation.recommended.setting == now.setting;
    const bool listsSetting =
        std::ranges::count(recommendation.options, OptionKind::Setting, &TuningOption::kind) > 0;
    const std::string where =
        listsSetting ? "the recommended setting" : "the best setting of " + subjectOf(tuning.sweep);
    for (const std::string& warning : recommendation.recommended.warnings)
        notes.push_back(fmt::format("At {}, {}.", staysAsItIs ? "your setting" : where, warning));
    if (const int frames = tuning.sweep.frameCount; recommendation.recommended.framesUnchecked > 0)
        notes.push_back(
            fmt::format("The answers were checked in {} of {} frames. Validation checks them all.",
                        withCommas(frames - recommendation.recommended.framesUnchecked), withCommas(frames)));
    if (now.setting != recommendation.recommended.setting && growsBadly(tuning)) {
        const double ratio = *now.busierRatio / *recommendation.recommended.busierRatio;
        notes.push_back(
            std::isfinite(ratio)
                ? fmt::format("With twice as many objects, your setting would be {}× slower.",
                              ratioText(ratio))
                : "With twice as many objects, your setting would miss collisions or pass a limit.");
    }
    if (tuning.sweep.code)
        std::ranges::copy(tuning.sweep.code->notes, std::back_inserter(notes));
    return notes;
}

std::string sourceOf(const Sweep& sweep)
{
    if (sweep.unit == Unit::Reported)
        return "Reported by your program";
    if (sweep.unit == Unit::Milliseconds)
        return sweep.code ? "Timed in " + sweep.code->runtime : "Timed on this machine";
    return sweep.target->runtime == Runtime::JavaScript ? "Estimated for Node.js" : "Estimated for C++";
}

std::string framesOf(const Sweep& sweep)
{
    if (sweep.unit == Unit::Reported)
        return {};
    const std::string all = withCommas(sweep.frameCount);
    if (sweep.isJoint())
        return fmt::format("{}{} frames in {} scenes",
                           sweep.framesUsed < sweep.frameCount ? withCommas(sweep.framesUsed) + " of " : "",
                           all, sweep.scenes.size());
    if (sweep.framesUsed < sweep.frameCount)
        return fmt::format("{} of {} frames", sweep.framesUsed, all);
    return sweep.frameCount == 1 ? "one frame" : all + " frames";
}

std::string titleOf(const Tuning& tuning, const TuningOption& option)
{
    const Sweep& sweep = tuning.sweep;
    if (option.kind == OptionKind::Target)
        return std::string(kindOf(option.choice).title);
    if (option.kind == OptionKind::DropIn)
        return withCapital(
            fmt::format("{} drop-in", structureNameOf(kindOf(option.choice), sweep.code->dimensions)));
    if (option.kind == OptionKind::Upkeep)
        return changedWords(sweep.parameters, option.choice.setting, tuning.recommendation.current.setting);
    // A program's own names keep their letter case.
    const std::string text = settingText(sweep.parameters, option.choice.setting);
    const auto isOwnName = [&](const Parameter& one) {
        return one.noun == one.name && text.starts_with(one.name);
    };
    return std::ranges::any_of(sweep.parameters, isOwnName) ? text : withCapital(text);
}

std::string settingText(Parameters parameters, const Setting& setting)
{
    std::string text;
    for (const Parameter& parameter : parameters) {
        if (!parameter.isSwept() && parameter.scale != Parameter::Scale::Any)
            continue;
        const ParameterValue& value = valueOf(parameter, setting);
        const bool isCount = parameter.scale == Parameter::Scale::Doublings && value.number() >= 10'000;
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", parameter.noun,
                            isCount ? withCommas(static_cast<std::uint64_t>(value.number())) : value.text());
    }
    return text;
}

std::string costText(const Sweep& sweep, double cost)
{
    if (sweep.isJoint())
        return fmt::format("up to {} the best", sceneRatioText(cost));
    if (sweep.unit == Unit::Reported)
        return fmt::format("{:.6g}", cost);
    return millisecondsText(cost * sweep.millisecondsPerUnit, sweep.unit == Unit::Milliseconds);
}

std::string sceneCostText(const Sweep& sweep, const TuningOption& option, std::size_t scene)
{
    const double cost = costIn(sweep, option, scene);
    return std::isfinite(cost) ? costText(sweep.parts()[scene], cost) : "";
}

std::string sceneRatioText(double ratio)
{
    return (ratio < 2 ? fmt::format("{:.2f}", ratio) : ratioText(ratio)) + "×";
}

std::string millisecondsText(double milliseconds, bool isTimed)
{
    const std::string number =
        milliseconds >= 1000 ? ratioText(milliseconds) : roughly(milliseconds, isTimed ? 3 : 2);
    return fmt::format("{}{} ms", isTimed ? "" : "≈ ", number);
}

std::string gainText(const Tuning& tuning, double cost)
{
    const SweepRow& now = tuning.recommendation.current;
    return !tuning.sweep.isJoint() && now.works() && now.cost > 0 && cost > 0
               ? ratioText(now.cost / cost) + "×"
               : "";
}

std::string progressText(Progress progress)
{
    constexpr Names<SweepPhase, 7> doings{{"Finding the heaviest frame", "Ruling out hopeless settings",
                                           "Counting", "Timing", "Running your program",
                                           "Checking every frame for misses", "Comparing the alternatives"}};
    return fmt::format("{}, {:.0f}%", doings.of(progress.phase), 100 * progress.share);
}

std::string ratioText(double ratio)
{
    if (ratio >= 1000 && ratio < 1e18)
        return withCommas(static_cast<std::uint64_t>(ratio));
    return ratio < 0.095 ? fmt::format("{:.2f}", ratio) : roughly(ratio, ratio < 1 ? 1 : 2);
}

std::string missesText(const Misses& misses)
{
    return fmt::format("{} of {} collisions ({}%)", withCommas(misses.missed), withCommas(misses.collisions),
                       roughly(misses.percent(), 2));
}

} // namespace gridtune
