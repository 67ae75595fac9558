#include "app/tune_json.hpp"

#include "core/formats/choice_json.hpp"
#include "core/tuning/wording.hpp"

#include <fmt/format.h>

#include <cmath>

namespace gridtune::app {
namespace {

std::string flagJson(bool flag)
{
    return flag ? "true" : "false";
}

/// A program's own figure is given back to the last digit.
std::string costJson(const Sweep& sweep, double cost)
{
    return sweep.costUnit() == Unit::Reported ? fmt::format("{}", cost) : fmt::format("{:.6g}", cost);
}

/// A scene in which the setting has no cost gives null.
std::string ratiosJson(std::span<const double> ratios)
{
    std::vector<std::string> items;
    for (const double ratio : ratios)
        items.push_back(std::isfinite(ratio) ? fmt::format("{:.6g}", ratio) : "null");
    return jsonList(items);
}

std::string rowJson(const Sweep& sweep, const SweepRow& row)
{
    const Totals totals = row.totals.value_or(Totals{});
    const auto count = [&](std::uint64_t total) {
        return row.works() && row.totals ? std::to_string(total) : "null";
    };
    JsonObject json;
    addTreeKeys(json, row.setting);
    json.add("parameters", settingJson(row.setting).inlined());
    json.add("cost", row.works() ? costJson(sweep, row.cost) : "null");
    if (sweep.isJoint())
        json.add("ratios", ratiosJson(row.sceneRatios));
    json.add("measured", flagJson(row.works() && row.measured));
    json.add("nodes", count(totals.cells)).add("entries", count(totals.entries));
    json.add("tests", count(totals.tests)).add("query_tests", count(totals.queryTests));
    const bool isCheckedCode = sweep.code && row.works();
    json.add("missed", isCheckedCode ? std::to_string(row.misses().missed) : count(row.sampledMisses.missed));
    if (row.works() && row.missesInAllFrames && row.framesUnchecked == 0)
        json.add("missed_in_all_frames", std::to_string(row.missesInAllFrames->missed));
    if (!row.works())
        json.add("problem", jsonString(row.problem));
    if (row.isAbandoned)
        json.add("abandoned", flagJson(true));
    return json.inlined();
}

/// That of a model, of the library or of a drop-in. Null for the user's own code.
const TargetKind* targetOf(const Sweep& sweep)
{
    return sweep.code && sweep.code->dropIn ? sweep.code->dropIn->target : sweep.target;
}

std::string optionsJson(const Tuning& tuning, std::span<const TuningOption> options)
{
    std::vector<std::string> items;
    for (const TuningOption& option : options) {
        const std::optional<TimedCode>& code = tuning.sweep.code;
        std::string target = option.choice.target;
        if (code && target.empty())
            target = code->dropIn ? code->dropIn->target->name : code->name;
        JsonObject json;
        json.add("kind", jsonString(optionKindNames.of(option.kind)));
        json.add("target", target.empty() ? "null" : jsonString(target));
        if (code && (code->dropIn || option.kind == OptionKind::DropIn))
            json.add("language", jsonString(code->language));
        json.add("parameters", settingJson(option.choice.setting).inlined());
        json.add("cost", costJson(tuning.sweep, option.cost)).add("measured", flagJson(option.measured));
        if (tuning.sweep.isJoint())
            json.add("ratios", ratiosJson(option.sceneRatios));
        json.add("missed", target.empty() ? "null" : std::to_string(option.misses.missed));
        items.push_back(json.add("title", jsonString(titleOf(tuning, option))).inlined());
    }
    return jsonLines(items);
}

std::string scenesJson(const Tuning& tuning)
{
    std::vector<std::string> items;
    for (const Sweep& part : tuning.sweep.scenes) {
        JsonObject json;
        json.add("file", jsonString(part.sceneName)).add("frames", std::to_string(part.framesUsed));
        json.add("unit", jsonString(unitNames.of(part.unit)));
        json.add("current", rowJson(part, *part.find(tuning.recommendation.current.setting)));
        json.add("recommended", rowJson(part, *part.find(tuning.recommendation.recommended.setting)));
        items.push_back(json.add("best", rowJson(part, part.ownBest)).inlined());
    }
    return jsonLines(items);
}

} // namespace

std::string tuningJson(const Tuning& tuning, bool isTargetNamed, std::vector<std::string> moreNotes)
{
    const auto& [sweep, recommendation] = tuning;
    std::vector<std::string> notes = std::move(moreNotes);
    std::ranges::move(notesOn(tuning), std::back_inserter(notes));
    std::ranges::transform(notes, notes.begin(), jsonString);
    std::vector<std::string> rows;
    for (const SweepRow& row : sweep.range())
        rows.push_back(rowJson(sweep, row));

    JsonObject json;
    const TargetKind* target = targetOf(sweep);
    json.add("target", target ? jsonString(target->name) : "null");
    json.add("target_named", flagJson(target && isTargetNamed));
    if (sweep.code) {
        json.add("language", jsonString(sweep.code->language));
        json.add("adapter", jsonString(sweep.code->name)).add("runtime", jsonString(sweep.code->runtime));
        json.add("frames_checked",
                 std::to_string(sweep.frameCount - tuning.recommendation.recommended.framesUnchecked));
    }
    json.add("frames", std::to_string(sweep.framesUsed));
    json.add("unit", jsonString(unitNames.of(sweep.costUnit()))).add("source", jsonString(sourceOf(sweep)));
    json.add("verdict", jsonString(recommendation.keep ? "keep" : "change"));
    json.add("advice", jsonString(headlineOf(tuning))).add("notes", jsonList(notes));
    json.add("current", rowJson(sweep, recommendation.current));
    json.add("recommended", rowJson(sweep, recommendation.recommended));
    if (sweep.isJoint())
        json.add("scenes", scenesJson(tuning));
    json.add("options", optionsJson(tuning, recommendation.options));
    json.add("alternatives", optionsJson(tuning, recommendation.alternatives));
    return json.add("table", jsonLines(rows)).document();
}

} // namespace gridtune::app
