#include "core/formats/export/config_file.hpp"

#include "core/formats/export/drop_in_export.hpp"
#include "core/formats/load.hpp"
#include "core/formats/output_path.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace gridtune {
namespace {

struct FileType {
    std::string_view title;      ///< That of the export format, if a config in it may have these extensions.
    std::string_view extensions; ///< Beyond those that `exportFormatOf` knows.
};

constexpr auto otherFileTypes = std::to_array<FileType>({
    {"a recording or a table", ".csv .tsv .jsonl .ndjson"},
    {"a picture", ".png .svg .gif .jpg .jpeg"},
    {"a mesh", ".obj"},
    {"a Tiled map", ".tmx .tmj .tsj"},
    {"a game engine's own data", ".tscn .tres .godot .gdshader .unity .prefab .asset .uasset .umap .ldtk"},
    {"a shader", ".glsl .hlsl .wgsl .shader .vert .frag .metal"},
    {"a shell script", ".sh .bash .zsh .bat .cmd .ps1"},
    {"C", ".c"},
    {"C++", ".cpp .cc .cxx .c++ .h++ .inl .ipp .tpp .cppm .ixx"},
    {"C#", ".csx"},
    {"CMake", ".cmake"},
    {"Clojure", ".clj .cljs"},
    {"CommonJS", ".cjs"},
    {"CSS", ".css"},
    {"D", ".d"},
    {"Dart", ".dart"},
    {"Elixir", ".ex .exs"},
    {"F#", ".fs .fsx"},
    {"GameMaker Language", ".gml"},
    {"Go", ".go"},
    {"Haskell", ".hs"},
    {"Haxe", ".hx"},
    {"HTML", ".html .htm .vue .svelte"},
    {"INI", ".ini"},
    {"Java", ".java .pde"},
    {"JavaScript", ".jsx"},
    {"JSON", ".jsonc .json5"},
    {"Julia", ".jl"},
    {"Kotlin", ".kt .kts"},
    {"Lua", ".luau"},
    {"Markdown", ".md"},
    {"Nim", ".nim"},
    {"Objective-C", ".m .mm"},
    {"OCaml", ".ml"},
    {"Odin", ".odin"},
    {"Pascal", ".pas"},
    {"Perl", ".pl .pm"},
    {"PHP", ".php"},
    {"Python", ".py .pyi .pyw .pyx"},
    {"R", ".r"},
    {"Ruby", ".rb"},
    {"Rust", ".rs"},
    {"Scala", ".scala"},
    {"Swift", ".swift"},
    {"TOML", ".toml"},
    {"TypeScript", ".ts .tsx .mts .cts"},
    {"Visual Basic", ".vb"},
    {"XML", ".xml"},
    {"YAML", ".yaml .yml"},
    {"Zig", ".zig"},
});

/// What a file with that extension holds, or nothing if it could be anything.
std::optional<std::string_view> fileTypeOf(const std::string& extension)
{
    if (const ExportFormat* format = exportFormatOf("name" + extension))
        return format->title;
    for (const FileType& type : otherFileTypes) {
        if (std::ranges::count(splitAt(type.extensions, ' '), extension) > 0)
            return type.title;
    }
    return std::nullopt;
}

/// A scene or a recording may be called "wave.json" or "wave.txt", as a config may.
bool holdsSceneOrRecording(const std::filesystem::path& path)
{
    if (std::error_code ignored; descriptorOf(path) || !is_regular_file(resolved(path), ignored))
        return false;
    const auto loaded = loadScene(resolved(path));
    // `OutputFile` has its own refusal for a map.
    return loaded && loaded->kind != FileKind::Config && loaded->kind != FileKind::Map;
}

/// `noun` is what would be written, and `stem` starts a good name for it.
Result<> checkExportDestination(const std::filesystem::path& destination, const ExportFormat& format,
                                std::string_view noun, std::string_view stem)
{
    const auto refuse = [&](const std::string& cause) {
        return fail(
            Error{fmt::format("{}; choose another name, such as {}.{}", cause, stem, format.extension)}
                .inFile(destination.string()));
    };
    if (const auto named = checkNotASceneName(destination); !named)
        return named;
    for (const std::string& extension : extensionsOf(destination)) {
        if (const auto type = fileTypeOf(extension); type && *type != format.title)
            return refuse(
                fmt::format("a {} file holds {}, but the {} is in {}", extension, *type, noun, format.title));
    }
    if (holdsSceneOrRecording(destination))
        return refuse(
            fmt::format("this file holds a scene or a recording, which the {} would replace", noun));
    return {};
}

} // namespace

Result<> checkConfigDestination(const std::filesystem::path& destination, const ExportFormat& format)
{
    return checkExportDestination(destination, format, "config", "gridtune_config");
}

Result<> checkDropInDestination(const std::filesystem::path& destination, const ExportFormat& language)
{
    return checkExportDestination(destination, language, "drop-in", dropInFileName(language).stem().string());
}

} // namespace gridtune
