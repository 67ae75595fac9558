#include "core/formats/points/point_reader.hpp"

#include "core/formats/file_kind.hpp"
#include "core/formats/points/obj_vertices.hpp"
#include "core/formats/points/point_list.hpp"
#include "core/formats/text/table.hpp"
#include "core/formats/text/text_file.hpp"

namespace gridtune {

Result<PointSet> readPoints(const std::filesystem::path& path)
{
    const auto text = readText(path);
    if (!text)
        return fail(text.error());
    const bool isMesh = extensionOf(path) == ".obj" || hasObjVertex(*text);
    return checkLineLengths(*text)
        .and_then([&] { return isMesh ? parseObjVertices(*text) : parsePointList(*text); })
        .map_error([&](const Error& error) { return error.inFile(path.string()); });
}

} // namespace gridtune
