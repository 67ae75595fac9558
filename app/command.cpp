#include "app/command.hpp"

#include "app/other_scenes.hpp"
#include "app/progress_line.hpp"
#include "app/scene_code.hpp"
#include "core/base/text.hpp"
#include "core/replay/replay.hpp"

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

struct OpenedScene {
    SceneSnapshot scene{};
    Setting fromConfig{};
};

/// The scene's target has no say in the parameters of an adapter that runs in its place.
Result<LoadedScene> loadForAdapter(const Request& request)
{
    Overrides overrides = request.overrides;
    overrides.target.reset();
    overrides.parameters.clear();
    LoadAttempt attempt = attemptLoad(request.file, overrides);
    attempt.report.refusedValues.clear();
    if (attempt.loaded)
        attempt.loaded->warnings = attempt.allWarnings(request.file);
    return std::move(attempt.loaded);
}

Result<OpenedScene> sceneFor(const Request& request)
{
    auto loaded =
        namesAdapter(request) ? loadForAdapter(request) : loadScene(request.file, request.overrides);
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
    return OpenedScene{scene, loaded->fromConfig};
}

Result<std::optional<SceneCode>> codeFor(const Request& request, const OpenedScene& opened)
{
    if (!namesCode(request))
        return std::nullopt;
    return loadCode(request, *opened.scene, opened.fromConfig);
}

/// What can be refused before anything is read.
Result<> checkRequest(const Request& request, const OutputPaths& paths)
{
    return checkCodeOptions(request)
        .and_then([&] { return checkOutputPaths(paths, {request.file, request.overrides.config}); })
        .and_then([&] { return checkOutputPaths(paths, codeFilesOf(request)); })
        .and_then([&] { return request.command->checkOutput(request); });
}

/// What can be refused once the files have been read. The first has been played already.
Result<> checkScenes(const TunedScenes& scenes, const OutputPaths& paths)
{
    for (const TunedScene& tuned : scenes) {
        if (!tuned.scene)
            continue;
        if (auto safe = checkOutputPaths(paths, {tuned.name, tuned.scene->recordingPath()}); !safe)
            return safe;
        if (const auto played = &tuned == &scenes.front() ? Result<>() : checkBulletMl(tuned.scene); !played)
            return fail(played.error().inFile(tuned.name));
    }
    return {};
}

/// An option that does not suit the user's code is no fault of the scene's file.
Error withFile(const Error& error, const Request& request)
{
    return namesCode(request) && error.place.starts_with('-') ? error : error.inFile(request.file);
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
        std::cerr << "gridtune: warning: " << forTerminal(warning) << '\n';
}

void note(const std::string& text)
{
    std::cerr << "gridtune: note: " << forTerminal(text) << '\n';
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
    if (code)
        return replayEachFrame(code->adapter, code->current, scene, visitFrame);
    // No subcommand that plays frames prints a time, so a coarse setting need not be slow.
    return forEachFrame(scene, visitFrame, {.isTimed = false});
}

Result<Exit> runCommand(const Request& request)
{
    const OutputPaths paths = outputPathsOf(request);
    if (const auto allowed = checkRequest(request, paths); !allowed)
        return fail(allowed.error());

    const ClosedPipeDelay untilFilesAreWritten;
    const bool hasScene = request.command->input != Input::Points && !request.file.empty();
    const auto opened = hasScene ? sceneFor(request) : OpenedScene();
    if (!opened)
        return fail(opened.error());
    const SceneSnapshot& scene = opened->scene;
    const auto scenes = withOtherScenes(request, scene);
    if (const auto safe = scenes.and_then([&](const auto& all) { return checkScenes(all, paths); }); !safe)
        return fail(safe.error());

    Outputs outputs(paths);
    const auto code = outputs.status().and_then([&] { return codeFor(request, *opened); });
    if (!code)
        return fail(code.error());
    const auto exit =
        request.command->run({request.file, scene, *scenes, *code, request.options, outputs, request});
    if (!exit)
        return fail(withFile(exit.error(), request));
    return outputs.commit().map([&] { return *exit; });
}

} // namespace gridtune::app
