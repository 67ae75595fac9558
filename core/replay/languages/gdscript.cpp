#include "core/replay/languages/languages.hpp"

#include <fstream>

namespace gridtune {
namespace {

/// The nearest folder above the file that has a project.godot, or else an empty path.
std::filesystem::path godotProjectOf(std::filesystem::path path)
{
    std::error_code ignored;
    while (path.has_relative_path()) {
        path = path.parent_path();
        if (std::filesystem::exists(path / "project.godot", ignored))
            return path;
    }
    return {};
}

Result<ProgramCall> buildGdscript(const BuildContext& context)
{
    std::filesystem::path project = godotProjectOf(context.adapter);
    if (project.empty()) {
        // Without a project that has a name, Godot writes its logs to the folder that it runs in.
        project = context.scratch;
        std::ofstream(project / "project.godot") << "[application]\nconfig/name=\"gridtune\"\n";
    }
    // Each version of Godot passes over the other's option for running without a window.
    ProgramCall call{.words = {context.runtime, "--headless", "--no-window", "--path", project, "--script",
                               context.harness}};
    // Godot makes folders in these for its logs and for user://.
    for (const char* name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"})
        call.environment.emplace_back(name, context.scratch);
    return call;
}

} // namespace

Language gdscriptLanguage()
{
    return {.name = "gdscript",
            .title = "GDScript",
            .extension = ".gd",
            .programs = {"godot", "godot4", "godot3-server", "godot3"},
            .toInstall = "Godot 3 or 4 (on Debian, godot3-server)",
            .build = buildGdscript,
            .errorMark = "SCRIPT ERROR"};
}

} // namespace gridtune
