#include "app/command.hpp"

#include "app/progress_line.hpp"

#include <fmt/format.h>

#include <iostream>
#include <set>

namespace gridtune::app {
namespace {

/// A pattern that runs away is refused now, and not after minutes of work on its ever larger frames.
Result<> checkBulletMl(const SceneSnapshot& scene)
{
    if (std::ranges::count(scene->emitters, Pattern::BulletMl, &Emitter::pattern) == 0)
        return {};
    return Playback(scene).frame(scene->frameCount() - 1).map([](const Frame& /*last*/) {});
}

Result<SceneSnapshot> sceneFor(const Request& request)
{
    auto loaded = loadScene(request.file, request.overrides);
    if (!loaded)
        return fail(loaded.error());
    if (loaded->kind == FileKind::Config && request.command->input != Input::SceneOrConfig)
        return fail(Error{"this is a config, with no objects; give it with --config beside a scene"}.inFile(
            request.file));
    warn(loaded->warnings);
    auto scene = std::make_shared<const Scene>(std::move(loaded->scene));
    if (const auto played = request.command->input == Input::Scene ? checkBulletMl(scene) : Result<>();
        !played)
        return fail(played.error().inFile(request.file));
    return scene;
}

OutputPaths outputPathsOf(const Request& request)
{
    OutputPaths paths{{"-o", request.output}};
    for (const Option& option : request.command->options) {
        if (option.namesOutput && request.options.contains(option.name))
            paths[option.name] = request.options.at(option.name);
    }
    return paths;
}

} // namespace

Result<> checkOutputIsNoScene(const Request& request)
{
    return checkNotASceneName(request.output);
}

void warn(const Warnings& warnings)
{
    for (const std::string& warning : warnings)
        std::cerr << "gridtune: warning: " << warning << '\n';
}

Result<> Run::play(const std::function<void(const FrameResult&)>& visit) const
{
    // Rows that scroll past are progress enough, and would tangle with the line.
    const bool rowsAreShown = output.hasPrinted() && isTerminal(stdout);
    ProgressLine progress(!rowsAreShown);
    const int frames = scene->frameCount();
    std::set<std::string> warned;
    const auto visitFrame = [&](const FrameResult& result) {
        for (const std::string& warning : result.warnings) {
            if (warned.insert(warning).second)
                warn({Error{warning, placeOf(result.frame)}.inFile(file).message()});
        }
        visit(result);
        progress.show(fmt::format("frame {} of {}", result.frame.index + 1, frames));
        return output.status().has_value();
    };
    // No subcommand that plays frames prints a time, so a coarse setting need not be slow.
    return forEachFrame(scene, visitFrame, {.isTimed = false});
}

Result<Exit> runCommand(const Request& request)
{
    const OutputPaths paths = outputPathsOf(request);
    if (const auto allowed = checkOutputPaths(paths, {request.file, request.overrides.config}).and_then([&] {
            return request.command->checkOutput(request);
        });
        !allowed)
        return fail(allowed.error());

    const ClosedPipeDelay untilFilesAreWritten;
    const bool hasScene = request.command->input != Input::Points && !request.file.empty();
    const auto scene = hasScene ? sceneFor(request) : SceneSnapshot();
    if (!scene)
        return fail(scene.error());
    if (const auto safe = *scene ? checkOutputPaths(paths, {(*scene)->recordingPath()}) : Result<>(); !safe)
        return fail(safe.error());

    Outputs outputs(paths);
    if (const auto opened = outputs.status(); !opened)
        return fail(opened.error());
    const auto exit = request.command->run({request.file, *scene, request.options, outputs, request});
    if (!exit)
        return fail(exit.error().inFile(request.file));
    return outputs.commit().map([&] { return *exit; });
}

} // namespace gridtune::app
