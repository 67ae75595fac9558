#pragma once

#include "core/formats/tiled/node.hpp"

#include <filesystem>
#include <map>

namespace gridtune::tiled {

/// Gives the text of a tileset or a template.
using TextSource = std::function<Result<std::string>(const std::filesystem::path&)>;

/// Refuses a pipe or a device, which might never end.
Result<std::string> readLinkedFile(const std::filesystem::path& path);

/// The tilesets and templates that a map names, and those that they name in turn. Each is read once.
class LinkedFiles {
public:
    /// `folder` is the map's. Tilesets are kept in `map`.
    LinkedFiles(Map& map, std::filesystem::path folder, TextSource source);

    // `name` is relative to the file that is being read. An error names the linked file.
    Result<const Tileset*> tileset(const std::string& name);
    Result<MapObject> objectTemplate(const std::string& name);

    /// Keeps a tileset for as long as the map.
    const Tileset* keep(Tileset tileset);

private:
    std::filesystem::path pathOf(const std::string& name) const;
    Result<> read(const std::filesystem::path& path, std::string_view kind, const Node::Visit& visit);

    Map& m_map;
    std::filesystem::path m_folder;
    TextSource m_source;
    std::vector<std::filesystem::path> m_open; ///< Each is named by the one before it.
    std::size_t m_bytes = 0;
    std::map<std::filesystem::path, const Tileset*> m_tilesets;
    std::map<std::filesystem::path, MapObject> m_templates;
};

} // namespace gridtune::tiled
