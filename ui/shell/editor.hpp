#pragma once

#include "core/formats/scene_reader.hpp"

namespace gridtune::ui {

struct OpenedFile {
    std::filesystem::path path;
    LoadedScene loaded;
};

/// Shows the editor until the user quits. Without a file it starts with the first example.
Result<> runEditor(std::optional<OpenedFile> file, std::string_view version);

} // namespace gridtune::ui
