#include "core/formats/tiled/linked_files.hpp"

#include "core/base/limits.hpp"
#include "core/formats/json/json_scan.hpp"
#include "core/formats/tiled/object_reader.hpp"
#include "core/formats/tiled/tileset_reader.hpp"
#include "core/formats/xml/xml_text.hpp"

#include <fmt/format.h>

namespace gridtune::tiled {

Result<std::string> readLinkedFile(const std::filesystem::path& path)
{
    if (std::error_code ignored; std::filesystem::is_other(path, ignored))
        return fail("this is a pipe or a device, not a file");
    return TextStream::open(path).and_then([&](TextStream text) { return takeXml(std::move(text), path); });
}

LinkedFiles::LinkedFiles(Map& map, std::filesystem::path folder, TextSource source)
    : m_map(map), m_folder(std::move(folder)), m_source(std::move(source))
{
}

Result<const Tileset*> LinkedFiles::tileset(const std::string& name)
{
    const std::filesystem::path path = pathOf(name);
    if (const auto known = m_tilesets.find(path); known != m_tilesets.end())
        return known->second;
    const Tileset* found = nullptr;
    return read(path, "tileset", [&](const Node& root) { found = keep(readTileset(root, *this)); }).map([&] {
        return m_tilesets[path] = found;
    });
}

Result<MapObject> LinkedFiles::objectTemplate(const std::string& name)
{
    const std::filesystem::path path = pathOf(name);
    if (const auto known = m_templates.find(path); known != m_templates.end())
        return known->second;
    std::optional<MapObject> found;
    const auto readTemplate = [&](const Node& root) {
        const TilesetList tilesets = readTilesetList(root, *this);
        root.forEach(Part::Objects, [&](const Node& node) { found = readObject(node, tilesets, *this); });
        if (!found)
            root.reject(nullptr, "the template has no object");
    };
    return read(path, "template", readTemplate).map([&] { return m_templates[path] = *found; });
}

const Tileset* LinkedFiles::keep(Tileset tileset)
{
    return m_map.ownedTilesets.emplace_back(std::make_unique<const Tileset>(std::move(tileset))).get();
}

std::filesystem::path LinkedFiles::pathOf(const std::string& name) const
{
    return ((m_open.empty() ? m_folder : m_open.back().parent_path()) / name).lexically_normal();
}

Result<> LinkedFiles::read(const std::filesystem::path& path, std::string_view kind, const Node::Visit& visit)
{
    const auto parse = [&](const std::string& text) -> Result<> {
        if (std::ranges::count(m_open, path) > 0)
            return fail(fmt::format("this {} refers to itself", kind));
        if (m_open.size() == limits::nesting)
            return fail(tooDeepCause());
        m_bytes += text.size();
        if (m_bytes > limits::fileBytes)
            return fail("the map's tilesets and templates are over the limit of 1 GiB");
        m_open.push_back(path);
        Result<> parsed = readRoot(text, kind, visit);
        m_open.pop_back();
        return parsed;
    };
    return m_source(path).and_then(parse).map_error(
        [&](const Error& error) { return error.inFile(path.string()); });
}

} // namespace gridtune::tiled
