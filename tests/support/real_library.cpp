#include "tests/support/real_library.hpp"

#include "core/formats/text/field.hpp"
#include "core/targets/search_area.hpp"
#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

#include <fmt/format.h>

namespace gridtune::test {
namespace {

std::string boxJson(const Bounds& box)
{
    return fmt::format("[{}, {}, {}, {}]", box.min.x, box.min.y, box.max.x, box.max.y);
}

JsonObject areaJson(const SearchArea& area)
{
    JsonObject json;
    json.add("box", boxJson(area.box));
    if (const auto* circle = std::get_if<Ball>(&area.shape))
        json.add("circle", fmt::format("[{}, {}, {}]", circle->center.x, circle->center.y, circle->radius));
    if (const auto* line = std::get_if<Segment>(&area.shape))
        json.add("line", boxJson({line->from, line->to}));
    return json;
}

std::string frameJson(const Frame& frame)
{
    std::vector<std::string> stored;
    std::vector<std::string> queries;
    for (const Body& body : frame.bodies) {
        (body.isStored() ? stored : queries)
            .push_back(
                areaJson(areaOf(body.geometry)).add("queries", body.queries() ? "true" : "false").inlined());
    }
    const QueryPlan plan(frame);
    for (const Query& query : frame.queries)
        queries.push_back(areaJson(plan.areaOf(query, 0)).inlined());
    return JsonObject().add("stored", jsonList(stored)).add("queries", jsonList(queries)).inlined();
}

std::string settingJson(const Setting& setting)
{
    JsonObject json;
    for (const auto& [name, value] : setting)
        json.add(name, value.isNumber() ? value.text() : jsonString(value.text()));
    return json.inlined();
}

} // namespace

Lines askLibrary(std::string_view library, JsonObject request)
{
    const Folder folder;
    const std::string file =
        folder.write("request.json", request.add("library", jsonString(library)).inlined());
    const Outcome outcome = runTool(
        "node", {"--single-threaded-gc", sourcePath("tests/libraries/quadtrees.js"), file}, folder.path());
    if (outcome.status != 0)
        qFatal("node failed; tests/run installs what it needs\n%s", outcome.err.c_str());
    Lines lines;
    for (const std::string_view line : splitAt(trimmed(outcome.out), '\n')) {
        std::vector<double>& numbers = lines.emplace_back();
        for (const std::string_view number : splitAt(line, ' '))
            numbers.push_back(parseNumber(number).value());
    }
    return lines;
}

JsonObject libraryRequest(std::string_view job, std::span<const Frame> frames,
                          std::span<const Setting> settings)
{
    std::vector<std::string> frameTexts;
    std::ranges::transform(frames, std::back_inserter(frameTexts), frameJson);
    std::vector<std::string> settingTexts;
    std::ranges::transform(settings, std::back_inserter(settingTexts), settingJson);
    JsonObject request;
    request.add("job", jsonString(job)).add("world", boxJson(frames.front().world));
    return request.add("settings", jsonList(settingTexts)).add("frames", jsonList(frameTexts));
}

} // namespace gridtune::test
