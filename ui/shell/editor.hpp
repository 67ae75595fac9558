#pragma once

#include "core/formats/load.hpp"

namespace gridtune::ui {

struct OpenedFile {
    std::filesystem::path path;
    Overrides overrides;
    LoadAttempt attempt; ///< If its recording has failed, the editor asks about that.
};

/// Shows the editor until the user quits. Without a file it starts with the first example.
Result<> runEditor(std::optional<OpenedFile> file, std::string_view version);

} // namespace gridtune::ui
