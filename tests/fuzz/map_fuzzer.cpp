#include "core/formats/file_kind.hpp"
#include "core/formats/scene_writer.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/text_file.hpp"
#include "core/formats/tiled/map_reader.hpp"
#include "core/formats/tiled/map_scene.hpp"
#include "core/scene/scene_check.hpp"
#include "tests/fuzz/harness.hpp"

namespace gridtune::test {

/// The input is several files with "~" between them: the map, and then those that it can name as "1", "2"
/// and so on. No real file is opened.
void fuzz(std::string_view bytes)
{
    const auto text = decodeText(bytes);
    if (!text)
        return;
    const std::vector<std::string_view> files = splitAt(*text, '~');
    const auto fileCalled = [&](const std::filesystem::path& name) {
        return parseWholeBetween(name.string(), 0, static_cast<int>(files.size()) - 1).map([&](int index) {
            return std::string(files[index]);
        });
    };
    std::ignore = kindOfFile({}, files.front());
    const auto map = tiled::readMap(files.front(), {}, {}, fileCalled);
    if (!map)
        return;

    for (const auto& solidLayers : {std::vector<std::string>(), std::vector<std::string>{"solid"}}) {
        MapReport report;
        const auto loaded = tiled::sceneOfMap(*map, solidLayers, report);
        if (!loaded)
            continue;
        const Scene& scene = loaded->scene;
        require(checkScene(scene).has_value(), "a map makes a valid scene");
        require(!solidLayers.empty() || scene.objects.size() == report.shapes,
                "the report counts the shapes");
        const auto again = readScene(sceneText(scene));
        require(again && again->scene.objects.size() == scene.objects.size(),
                "a map's scene opens once saved");
    }
}

} // namespace gridtune::test
