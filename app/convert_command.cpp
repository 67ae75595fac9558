#include "app/command.hpp"
#include "app/progress_line.hpp"
#include "core/formats/file_kind.hpp"
#include "core/formats/recording/recording_writer.hpp"
#include "core/formats/scene_writer.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

/// No tree is built, so the limits on cells and pairs do not apply.
Result<> writeBoxes(const Run& run)
{
    const Playback playback(run.scene);
    ProgressLine progress(!(run.output.isStandardOutput() && isTerminal(stdout)));
    const RecordingWriter writer(*run.scene);
    int emptyFrames = 0;
    bool anySwept = false;
    run.output.write(writer.header());
    for (int index = 0; index < playback.frameCount() && run.output.status(); ++index) {
        const auto frame = playback.frame(index);
        if (!frame)
            return fail(frame.error());
        run.output.write(writer.rowsOf(*frame));
        emptyFrames += static_cast<int>(frame->bodies.empty() && frame->queries.empty());
        anySwept = anySwept || std::ranges::any_of(frame->bodies, &Body::isSwept);
        progress.show(fmt::format("frame {} of {}", index + 1, playback.frameCount()));
    }

    const auto say = [&](const std::string& text) {
        warn({Error{text}.inFile(run.output.path().string()).message()});
    };
    if (emptyFrames > 0)
        say("frames with no objects have no rows: " + withCommas(emptyFrames));
    if (anySwept)
        say("a swept object is written as the box around its path, which touches more than the object does");
    if (!run.scene->layers.allCollide())
        say("a recording does not say which layers collide; give --collide or --config with it");
    return {};
}

Result<> checkConvertOutput(const Request& request)
{
    const std::string extension = extensionOf(request.output);
    if (extension == ".gridtune")
        return {};
    if (extension == ".csv" || (!request.output.empty() && descriptorOf(request.output)))
        return checkNotASceneName(request.output);
    return fail("name a file that ends in .gridtune for a scene, or in .csv for every frame's boxes", "-o");
}

Result<Exit> convert(const Run& run)
{
    const std::filesystem::path& path = run.output.path();
    if (extensionOf(path) != ".gridtune")
        return writeBoxes(run).map([] { return Exit::Success; });
    return sceneFileText(*run.scene, path).map([&](const std::string& text) {
        run.output.write(text);
        return Exit::Success;
    });
}

} // namespace

Command convertCommand()
{
    return {.name = "convert",
            .summary = "Save as a scene, or write every frame's boxes as CSV",
            .options = {},
            .run = convert,
            .outputHelp = "The .gridtune or .csv file to write, whole or not at all, or - to print the CSV",
            .checkOutput = checkConvertOutput};
}

} // namespace gridtune::app
