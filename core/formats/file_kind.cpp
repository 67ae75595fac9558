#include "core/formats/file_kind.hpp"

#include "core/formats/json/json_scan.hpp"
#include "core/formats/recording/json_rows.hpp"
#include "core/formats/recording/table_head.hpp"
#include "core/formats/text/columns.hpp"
#include "core/formats/xml/xml_text.hpp"

namespace gridtune {
namespace {

/// A scene is one JSON object, and has no x and y of its own.
bool objectsAreRows(std::string_view start)
{
    const auto head = readHead(start);
    if (!head || std::ranges::count(head->names, "format") > 0)
        return false;
    return Columns::isHeader(head->names) || std::ranges::count(head->rows, "", &TextRow::problem) > 1;
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::count(words, word) > 0;
}

/// Tiled also saves as .xml and .json. It sorts its keys, so the start of a large map shows only a few.
bool holdsTiledData(std::string_view start)
{
    if (isXml(start))
        return isOneOf(xmlRootName(start), {"map", "tileset", "template"});
    const std::set<std::string> keys = jsonRootKeys(afterComments(start));
    const auto isTiledsOwn = [](const std::string& key) {
        return isOneOf(key, {"compressionlevel", "tiledversion", "tilesets", "tilewidth"});
    };
    const auto isOfTemplate = [](const std::string& key) {
        return isOneOf(key, {"object", "tileset", "type"});
    };
    if (keys.contains("format") || keys.contains("x"))
        return false;
    return std::ranges::any_of(keys, isTiledsOwn) || (keys.contains("infinite") && keys.contains("layers")) ||
           (keys.contains("object") && std::ranges::all_of(keys, isOfTemplate));
}

} // namespace

FileKind kindOfFile(const std::filesystem::path& path, std::string_view start)
{
    const std::string extension = extensionOf(path);
    if (extension == ".gridtune" || extension == ".lesson")
        return FileKind::Scene;
    if (isOneOf(extension, {".tmx", ".tmj"}) || holdsTiledData(start))
        return FileKind::Map;
    if (extension == ".xml" || (isXml(start) && extension != ".csv" && extension != ".tsv"))
        return FileKind::Pattern;
    if (extension == ".jsonl" || extension == ".ndjson" || !afterComments(start).starts_with('{'))
        return FileKind::Recording;
    if (!startsAsJson(start))
        return extension == ".json" ? FileKind::Scene : FileKind::Recording;
    return objectsAreRows(start) ? FileKind::Recording : FileKind::Scene;
}

bool isTiledFile(const std::filesystem::path& path)
{
    if (std::error_code ignored; !is_regular_file(path, ignored))
        return false;
    const auto text = TextStream::open(path);
    return kindOfFile(path, text ? text->ahead() : "") == FileKind::Map;
}

Result<> checkNotAForeignLevel(const std::filesystem::path& path, std::string_view start)
{
    const std::string extension = extensionOf(path);
    if (isOneOf(extension, {".ldtk", ".ldtkl"}) ||
        (extension == ".json" && jsonRootKeys(start).contains("__header__")))
        return fail(
            "this is an LDtk project, which gridtune does not read; LDtk can export it as Tiled maps");
    if (isOneOf(extension, {".tscn", ".escn", ".scn"}) || start.starts_with("[gd_scene"))
        return fail("this is a Godot scene, which gridtune does not read; record the running game instead");
    return {};
}

std::string extensionOf(const std::filesystem::path& path)
{
    std::string extension = path.extension().string();
    for (char& character : extension)
        character =
            character >= 'A' && character <= 'Z' ? static_cast<char>(character - 'A' + 'a') : character;
    return extension;
}

} // namespace gridtune
