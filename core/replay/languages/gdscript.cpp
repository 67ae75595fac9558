#include "core/replay/languages/languages.hpp"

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
    // Each version of Godot passes over the other's option for running without a window.
    ProgramCall call{.words = {context.runtime, "--headless", "--no-window", "--script", context.harness}};
    if (const std::filesystem::path project = godotProjectOf(context.adapter); !project.empty())
        call.words.insert(call.words.end(), {"--path", project});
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
