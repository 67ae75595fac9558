#pragma once

#include "core/scene/scene.hpp"

#include <QString>

namespace gridtune::ui {

struct RecentFile {
    QString path;
    ImportOptions import{}; ///< How it was read, if it is a recording.
};

/// Newest first.
std::vector<RecentFile> recentFiles();
void rememberFile(RecentFile file);
/// That of the newest file, or else the current one.
QString recentFolder();

} // namespace gridtune::ui
