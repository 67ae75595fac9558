#include "core/teaching/lesson_reader.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/formats/json/json_reader.hpp"
#include "core/formats/scene_reader.hpp"
#include "core/formats/text/field.hpp"
#include "core/scene/editing/selection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gridtune {
namespace {

std::string readWords(const JsonValue& json, std::size_t mostLetters)
{
    std::string text = json.text();
    const auto startsLetter = [](unsigned char byte) { return (byte & 0xC0) != 0x80; };
    if (json && trimmed(text).empty())
        json.reject("must not be empty");
    if (std::cmp_greater(std::ranges::count_if(text, startsLetter), mostLetters))
        json.reject(overLimit(mostLetters, "characters"));
    return text;
}

LiveText readLiveText(const JsonValue& json)
{
    return json.take(LiveText::parse(readWords(json, limits::lessonText)));
}

int readWhole(const JsonValue& json, int min, int max)
{
    const int value = json.take(toWhole(json.number()));
    if (const auto checked = checkBetween(value, min, max); !checked)
        json.reject(checked.error().cause);
    return value;
}

template <class Enum, std::size_t Count>
std::optional<Enum> readName(const JsonValue& json, const Names<Enum, Count>& names)
{
    return json ? std::optional(json.take(names.parse(json.text()))) : std::nullopt;
}

/// Any text will do if there are no `choices`.
std::string oneOf(std::span<const std::string_view> choices, std::string text, const JsonValue& json)
{
    if (json && !choices.empty() && std::ranges::count(choices, text) == 0)
        json.reject(fmt::format("{} is not one of: {}", inQuotes(text), fmt::join(choices, ", ")));
    return text;
}

FactValue readValue(const JsonValue& json, const Fact& fact)
{
    if (fact.isNumber)
        return json.number();
    return oneOf(fact.choices, json.isNumber() ? json.digits() : json.text(), json);
}

Condition readCondition(const JsonValue& json)
{
    const JsonValue name = json.required("fact");
    Condition condition{name.take(findNamed(facts(), name.text(), "fact"))};
    if (!condition.fact)
        return condition;
    if (const JsonValue value = json["is"])
        condition.is = readValue(value, *condition.fact);
    for (const auto& [key, bound] :
         {std::pair("at_least", &Condition::atLeast), std::pair("at_most", &Condition::atMost)}) {
        if (json[key] && !condition.fact->isNumber)
            json[key].reject(inQuotes(name.text()) + R"( is no number; compare it with "is")");
        else if (json[key])
            condition.*bound = json[key].number();
    }
    if (!condition.is && !condition.atLeast && !condition.atMost)
        json.reject(R"(needs "is", "at_least" or "at_most")");
    if (condition.atLeast && condition.atMost && *condition.atLeast > *condition.atMost)
        json.reject(R"("at_least" is above "at_most", so this can never hold)");
    return condition;
}

Task readTask(const JsonValue& json)
{
    Task task{readLiveText(json.required("text")), {}, readLiveText(json["done"])};
    std::ranges::transform(json.required("when").items(), std::back_inserter(task.conditions), readCondition);
    if (task.conditions.empty())
        json["when"].reject("must have a condition");
    return task;
}

/// What it leaves out is as in the scene, where the step's target has the same parameter.
std::optional<TargetChoice> readStepChoice(const JsonValue& json, const Scene& scene)
{
    if (!json)
        return std::nullopt;
    Scene changed{scene.world, scene.grid};
    readTargetChoice(json, changed);
    return changed.grid;
}

std::vector<std::string> readIds(const JsonValue& json, const Scene& scene)
{
    std::vector<std::string> ids;
    for (const JsonValue& item : json.items()) {
        const std::string& id = ids.emplace_back(item.isText() ? item.text() : item.digits());
        if (selectByIds(scene, {id}).empty())
            item.reject("no object has the id " + inQuotes(id));
    }
    return ids;
}

Staging readStaging(const JsonValue& json, const Scene& scene, const EditorNames& editor)
{
    Staging staging{.tool = oneOf(editor.tools, json["tool"].text(), json["tool"]),
                    .tab = oneOf(editor.tabs, json["tab"].text(), json["tab"]),
                    .grid = readStepChoice(json["grid"], scene),
                    .volume = readName(json["volume"], volumeNames),
                    .outlines = readName(json["outlines"], outlinesNames).value_or(Outlines::None),
                    .compare = readStepChoice(json["compare"], scene)};
    if (std::ranges::count(editor.toolsOnlyIn3d, staging.tool) > 0 && scene.dimensions() == 2)
        json["tool"].reject("only a 3D scene has that tool");
    if (staging.volume && !existsIn(*staging.volume, scene.dimensions()))
        json["volume"].reject("only a 2D scene has that volume");
    for (const JsonValue& name : json["query"].items())
        name.take(scene.layers.find(staging.query.emplace_back(name.text())));
    if (const JsonValue ids = json["select"])
        staging.select = readIds(ids, scene);
    if (const JsonValue frame = json["frame"])
        staging.frame = readWhole(frame, 0, scene.frameCount() - 1);
    if (const JsonValue play = json["play"])
        staging.play = play.flag();
    return staging;
}

void readSteps(const JsonValue& root, const Scene& scene, const EditorNames& editor, Lesson& lesson)
{
    lesson.title = readWords(root.required("title"), limits::lessonTitle);
    lesson.summary = readWords(root["summary"], limits::lessonText);
    for (const JsonValue& json : root.required("steps").items()) {
        LessonStep step{readLiveText(json.required("text")), readStaging(json["show"], scene, editor)};
        if (const JsonValue task = json["task"])
            step.task = readTask(task);
        lesson.steps.push_back(std::move(step));
    }
    if (lesson.steps.empty())
        root["steps"].reject("must have a step");
}

} // namespace

Result<Lesson> readLesson(std::string_view text, const EditorNames& editor)
{
    Lesson lesson;
    auto loaded = readScene(
        text, {}, [&](const JsonValue& root, const Scene& scene) { readSteps(root, scene, editor, lesson); });
    if (!loaded)
        return fail(loaded.error());
    if (loaded->kind != FileKind::Lesson)
        return fail(R"(this is no lesson, since its "format" is not "gridtune-lesson")");
    lesson.scene = std::move(loaded->scene);
    lesson.warnings = std::move(loaded->warnings);
    return lesson;
}

} // namespace gridtune
