#pragma once

#include "core/formats/tiled/linked_files.hpp"

#include <stop_token>

namespace gridtune::tiled {

/// Reads an orthogonal map in XML or JSON, with the tilesets and templates that it names relative to
/// `folder`. No image is opened.
Result<Map> readMap(std::string_view text, const std::filesystem::path& folder,
                    const std::stop_token& stop = {}, const TextSource& source = readLinkedFile);

} // namespace gridtune::tiled
