#include "core/formats/export/config_export.hpp"
#include "core/formats/recording/recording_reader.hpp"
#include "core/formats/scene_reader.hpp"
#include "core/formats/scene_writer.hpp"
#include "core/scene/emission.hpp"
#include "core/scene/playback.hpp"
#include "tests/fuzz/harness.hpp"

#include <cmath>

namespace gridtune::test {
namespace {

/// Rows in the scene itself are read, and no file is.
Result<> linkRows(RecordingLink& link, int /*version*/)
{
    ImportReport report;
    return link.rows ? readLinked(link, report) : fail("no file is opened here");
}

/// Large emitters are left alone, since they would slow the search.
bool isQuickToPlay(const Scene& scene)
{
    return std::ranges::all_of(scene.emitters, [&](const Emitter& emitter) {
        return !emitter.program &&
               Emission(emitter, scene.arena(), scene.seed).mostAlive(scene.frameCount()) < 500;
    });
}

} // namespace

void fuzz(std::string_view bytes)
{
    const auto loaded =
        decodeText(bytes).and_then([](const std::string& text) { return readScene(text, linkRows); });
    if (!loaded)
        return;
    const std::string saved = sceneText(loaded->scene);
    const auto again = readScene(saved, linkRows);
    require(again.has_value(), "a saved scene opens");
    // A config's unknown keys are dropped, and a lesson's are not reported here.
    require(loaded->kind != FileKind::Scene || again->warnings.size() == loaded->warnings.size(),
            "a saved scene has the unknown keys that it had");
    require(sceneText(again->scene) == saved, "a scene that is saved twice is the same");
    require(again->scene.grid == loaded->scene.grid,
            "a saved scene has the target and the values that it had");
    if (const auto config = exportConfig(loaded->scene, *exportFormatOf("config.json"))) {
        const auto read = readScene(*config);
        require(read && settingOf(read->scene.grid) == settingOf(loaded->scene.grid),
                "a config opens with the scene's setting");
    }

    if (!isQuickToPlay(loaded->scene))
        return;
    const Playback playback(std::make_shared<const Scene>(loaded->scene));
    const int frames = playback.replay() ? std::min(playback.frameCount(), 20) : playback.frameCount();
    for (const int index : {0, frames - 1}) {
        for (const Body& body : playback.frameWithAllSwept(index).value_or(Frame{}).bodies)
            require(std::isfinite(longestSideOf(boundsOf(body))), "every body is finite");
    }
}

} // namespace gridtune::test
