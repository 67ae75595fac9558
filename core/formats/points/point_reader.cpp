#include "core/formats/points/point_reader.hpp"

#include "core/formats/file_kind.hpp"
#include "core/formats/points/obj_vertices.hpp"
#include "core/formats/points/point_list.hpp"
#include "core/formats/text/table.hpp"
#include "core/formats/text/text_file.hpp"

namespace gridtune {

Result<PointSet> readPoints(const std::filesystem::path& path, Warnings& notes)
{
    const auto text = readText(path);
    if (!text)
        return fail(text.error());
    const bool isMesh = extensionOf(path) == ".obj" || hasObjVertex(*text);
    Warnings listNotes;
    auto points = checkLineLengths(*text).and_then(
        [&] { return isMesh ? parseObjVertices(*text) : parsePointList(*text, listNotes); });
    for (const std::string& note : listNotes)
        notes.push_back(Error{note}.inFile(path.string()).message());
    return std::move(points).map_error([&](const Error& error) { return error.inFile(path.string()); });
}

} // namespace gridtune
