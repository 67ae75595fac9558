#pragma once

#include "core/scene/scene.hpp"

#include <QDateTime>

namespace gridtune::ui {

struct RecentFile {
    QString path;
    ImportOptions import{};                 ///< How it was read, if it is a recording.
    std::vector<std::string> solidLayers{}; ///< If it is a map.
    QDateTime modified{};                   ///< As it was when the file was remembered.

    /// Such as a recording that has been made again, and may now have other columns.
    bool hasChanged() const;
};

/// Newest first.
std::vector<RecentFile> recentFiles();
void rememberFile(RecentFile file);
/// That of the newest file, or else the current one.
QString recentFolder();

} // namespace gridtune::ui
