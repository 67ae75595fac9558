#include "tests/support/real_library.hpp"

#include "core/formats/text/field.hpp"
#include "core/targets/pipeline.hpp"
#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

#include <fmt/format.h>

namespace gridtune::test {
namespace {

std::string boxJson(const Bounds& box)
{
    return fmt::format("[{}, {}, {}, {}]", box.min.x, box.min.y, box.max.x, box.max.y);
}

std::string frameJson(const Frame& frame)
{
    std::vector<std::string> stored;
    std::vector<std::string> queries;
    for (const Body& body : frame.bodies)
        (frame.layers.isQuery(body.layer) ? queries : stored).push_back(boxJson(boundsOf(body.geometry)));
    JsonObject json;
    json.add("stored", jsonList(stored));
    return (queries.empty() ? json : json.add("queries", jsonList(queries))).inlined();
}

} // namespace

Lines askLibrary(std::string_view library, JsonObject request)
{
    const Folder folder;
    const std::string file =
        folder.write("request.json", request.add("library", jsonString(library)).inlined());
    const Outcome outcome =
        runTool("node", {sourcePath("tests/libraries/quadtrees.js"), file}, folder.path());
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

JsonObject libraryRequest(std::string_view job, const SceneSnapshot& scene, std::span<const Setting> settings)
{
    const Playback playback(scene);
    std::vector<std::string> frames;
    frames.reserve(playback.frameCount());
    for (int index = 0; index < playback.frameCount(); ++index)
        frames.push_back(frameJson(playback.frame(index).value()));
    std::vector<std::string> pairs;
    for (const Setting& setting : settings)
        pairs.push_back(fmt::format("[{}, {}]", setting.maxDepth, setting.cellLimit));
    JsonObject request;
    request.add("job", jsonString(job)).add("world", boxJson(scene->world));
    return request.add("settings", jsonList(pairs)).add("frames", jsonList(frames));
}

} // namespace gridtune::test
