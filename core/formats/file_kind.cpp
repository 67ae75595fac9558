#include "core/formats/file_kind.hpp"

#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/formats/recording/json_rows.hpp"
#include "core/formats/recording/table_head.hpp"
#include "core/formats/text/columns.hpp"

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

} // namespace

FileKind kindOfFile(const std::filesystem::path& path, std::string_view start)
{
    const std::string extension = extensionOf(path);
    if (extension == ".gridtune" || extension == ".lesson")
        return FileKind::Scene;
    if (extension == ".xml" || (isXml(start) && extension != ".csv" && extension != ".tsv"))
        return FileKind::Pattern;
    if (extension == ".jsonl" || extension == ".ndjson" || !afterComments(start).starts_with('{'))
        return FileKind::Recording;
    if (!startsAsJson(start))
        return extension == ".json" ? FileKind::Scene : FileKind::Recording;
    return objectsAreRows(start) ? FileKind::Recording : FileKind::Scene;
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
