#include "app/scene_code.hpp"
#include "core/formats/choice_json.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/words.hpp"
#include "core/reference/tunnelling.hpp"
#include "core/reference/validation.hpp"
#include "core/tuning/wording.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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

void addTunnelling(JsonObject& json, const Tunnelling& tunnelling, const Layers& layers)
{
    std::vector<std::string> names;
    for (const Layer layer : tunnelling.layersToSweep())
        names.push_back(jsonString(layers.name(layer)));
    std::vector<std::string> items;
    for (const auto& [frame, a, b] : tunnelling.first())
        items.push_back(JsonObject()
                            .add("frame", numberText(frame))
                            .add("a", jsonString(a))
                            .add("b", jsonString(b))
                            .inlined());
    json.add("tunnelled", std::to_string(tunnelling.pairs()))
        .add("tunnelled_is_complete", tunnelling.isComplete() ? "true" : "false")
        .add("layers_to_sweep", fmt::format("[{}]", fmt::join(names, ", ")))
        .add("tunnels", jsonLines(items));
}

std::string asJson(const Validation& validation, const Tunnelling& tunnelling, const Run& run)
{
    const std::optional<SceneCode>& code = run.code;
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
    addTunnelling(json, tunnelling, run.scene->layers);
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

std::string tunnellingText(const Tunnelling& tunnelling, const Layers& layers)
{
    std::string text;
    if (const std::uint64_t pairs = tunnelling.pairs(); pairs > 0) {
        const auto& [frame, a, b] = tunnelling.first().front();
        // The option replaces the scene's list, so it must name those that are swept already.
        std::vector<Layer> toSweep = tunnelling.layersToSweep();
        for (Layer layer = 0; layer < layers.count(); ++layer) {
            if (layers.isSwept(layer) && std::ranges::count(toSweep, layer) == 0)
                toSweep.push_back(layer);
        }
        std::string options;
        for (const Layer layer : toSweep)
            options += " --swept-layer " + forTerminal(asOneWord(layers.name(layer)));
        text = fmt::format("{} tunnelled: the objects touch between two frames, and collide in neither.\n"
                           "{} {} and {}, just before frame {}.\nTo catch {}, add{}\n",
                           pairs == 1 ? "1 pair" : withCommas(pairs) + " pairs",
                           pairs == 1 ? "They are" : "The first are", inQuotes(a), inQuotes(b),
                           numberText(frame), pairs == 1 ? "it" : "them", options);
    }
    if (!tunnelling.isComplete())
        text += "More pairs may have tunnelled: too many paths cross to test them all.\n";
    return text;
}

Result<Exit> printValidation(const Run& run)
{
    Validation validation;
    Tunnelling tunnelling;
    TunnelFinder finder{Playback(run.scene)};
    Result<> searched;
    const auto played = run.play([&](const FrameResult& result) {
        validation.add(*run.scene, result.frame,
                       validate(result.frame, result.hits, result.queryResults, result.touching));
        if (searched)
            searched = finder.find(result.frame, result.hits).map([&](const FrameTunnels& tunnels) {
                tunnelling.add(*run.scene, result.frame, tunnels);
            });
    });
    return played.and_then([&] { return searched; }).map([&] {
        run.output.write(run.options.contains("--json")
                             ? asJson(validation, tunnelling, run)
                             : asText(validation, run.code) + tunnellingText(tunnelling, run.scene->layers));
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
