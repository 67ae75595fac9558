#include "core/base/limits.hpp"
#include "core/formats/file_kind.hpp"
#include "core/formats/recording/column_roles.hpp"
#include "core/formats/recording/recorded_scene.hpp"
#include "core/formats/recording/recording_reader.hpp"
#include "core/formats/recording/recording_writer.hpp"
#include "core/scene/playback.hpp"
#include "core/scene/scene_check.hpp"
#include "tests/fuzz/harness.hpp"

namespace gridtune::test {
namespace {

SceneSnapshot sceneOfRows(const std::string& text, const ImportOptions& options)
{
    RecordingLink link{.options = options, .rows = std::make_shared<const std::string>(text)};
    ImportReport report;
    return readLinked(link, report) ? std::make_shared<const Scene>(sceneOfRecording(link)) : nullptr;
}

std::string rowsOf(const SceneSnapshot& scene)
{
    const Playback playback(scene);
    const RecordingWriter writer(*scene);
    std::string text;
    for (int frame = 0; frame < playback.frameCount(); ++frame)
        text += writer.rowsOf(playback.frame(frame).value());
    return text;
}

/// Around all that is written by its corners.
Bounds boundsOfBoxes(const FrameSource& source)
{
    Bounds bounds = source.bounds();
    for (int frame = 0; frame < source.frameCount(); ++frame) {
        for (const Query& query : source.queriesIn(frame)) {
            require(!query.owner || *query.owner < source.bodiesIn(frame).size(), "an owner is in its frame");
            if (const auto* overlap = std::get_if<OverlapQuery>(&query.form))
                bounds = united(bounds, boundsOf(overlap->shape));
        }
    }
    return bounds;
}

void check(const std::string& text, const ImportOptions& options)
{
    const SceneSnapshot scene = sceneOfRows(text, options);
    if (!scene)
        return;
    require(checkScene(*scene).has_value(), "a recording makes a valid scene");
    const Bounds allowed = grown({}, limits::coordinate);
    if (united(allowed, boundsOfBoxes(*scene->recording->source)) != allowed)
        return;
    const std::string rows = rowsOf(scene);
    const SceneSnapshot again = sceneOfRows(RecordingWriter(*scene).header() + rows, {.is3d = options.is3d});
    require(again && rowsOf(again) == rows, "a converted recording reads back the same");
}

} // namespace

void fuzz(std::string_view bytes)
{
    const auto text = decodeText(bytes);
    if (!text)
        return;
    kindOfFile({}, *text);
    check(*text, {.skipBadRows = bytes.size() % 2 == 0});
    if (const auto head = readHead(*text)) {
        check(*text, {.columns = listOf(suggestedRoles(*head)),
                      .radius = 1,
                      .skipBadRows = true,
                      .is3d = bytes.size() % 3 == 0,
                      .decimal = bytes.size() % 5 == 0 ? std::optional(DecimalMark::Comma) : std::nullopt});
    }
}

} // namespace gridtune::test
