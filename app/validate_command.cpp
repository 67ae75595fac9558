#include "app/scene_code.hpp"
#include "core/formats/choice_json.hpp"
#include "core/formats/text/field.hpp"
#include "core/reference/validation.hpp"
#include "core/tuning/wording.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

std::string_view kindOf(const Disagreement& disagreement)
{
    return disagreement.missed ? "missed" : "extra";
}

auto totalsOf(const Validation& validation)
{
    return std::array<std::pair<std::string_view, std::uint64_t>, 6>{{{"frames", validation.frames},
                                                                      {"pairs", validation.pairs},
                                                                      {"query_hits", validation.queryHits},
                                                                      {"missed", validation.missed},
                                                                      {"extra", validation.extra},
                                                                      {"ties", validation.ties}}};
}

std::string asJson(const Validation& validation, const std::optional<SceneCode>& code)
{
    JsonObject json;
    if (code) {
        json.add("adapter", jsonString(code->adapter.name()))
            .add("runtime", jsonString(code->adapter.runtime()));
        if (const auto& dropIn = code->adapter.source().dropIn)
            json.add("target", jsonString(dropIn->target->name))
                .add("language", jsonString(dropIn->language->name));
        json.add("parameters", settingJson(code->current).inlined());
    }
    for (const auto& [name, total] : totalsOf(validation))
        json.add(name, std::to_string(total));
    std::vector<std::string> items;
    for (const Disagreement& item : validation.first) {
        JsonObject entry;
        entry.add("frame", numberText(item.frameNumber)).add("kind", jsonString(kindOf(item)));
        if (item.query)
            entry.add("query", std::to_string(*item.query)).add("id", jsonString(item.a));
        else
            entry.add("a", jsonString(item.a)).add("b", jsonString(item.b));
        items.push_back(entry.inlined());
    }
    return json.add("disagreements", jsonLines(items)).document();
}

/// "Checked my_tree.mjs at depth 4, limit 10."
std::string checkedCodeText(const SceneCode& code)
{
    const std::string setting = settingText(code.adapter.parameters(), code.current);
    return forTerminal(
        fmt::format("Checked {}{}.\n", code.adapter.name(), setting.empty() ? "" : " at " + setting));
}

std::string asText(const Validation& validation, const std::optional<SceneCode>& code)
{
    std::string text = code ? checkedCodeText(*code) : "";
    text += validation.agrees() ? "Boost.Geometry agrees.\n" : "Boost.Geometry disagrees.\n";
    for (const auto& [name, total] : totalsOf(validation)) {
        if (name != "query_hits" || total > 0)
            text += fmt::format("{:<{}}{}\n", name, validation.queryHits > 0 ? 12 : 8, total);
    }
    for (const Disagreement& item : validation.first)
        text +=
            fmt::format("frame {}: {} {} {}\n", numberText(item.frameNumber), kindOf(item), inQuotes(item.a),
                        item.query ? fmt::format("in query {}", *item.query) : "and " + inQuotes(item.b));
    return text;
}

Result<Exit> printValidation(const Run& run)
{
    Validation validation;
    const auto played = run.play([&](const FrameResult& result) {
        validation.add(*run.scene, result.frame,
                       validate(result.frame, result.hits, result.queryResults, result.touching));
    });
    return played.map([&] {
        run.output.write(run.options.contains("--json") ? asJson(validation, run.code)
                                                        : asText(validation, run.code));
        return validation.agrees() ? Exit::Success : Exit::CheckFailed;
    });
}

} // namespace

Command validateCommand()
{
    return {"validate", "Check every frame's collisions and query results against Boost.Geometry",
            withCodeOptions({{"--json", "Report as JSON"}}), printValidation};
}

} // namespace gridtune::app
