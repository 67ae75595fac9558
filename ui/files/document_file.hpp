#pragma once

#include "core/formats/file_stamp.hpp"
#include "ui/files/recent_files.hpp"

#include <QDir>

namespace gridtune::ui {

/// What the open document is called, and where it is saved.
struct DocumentFile {
    QString name;
    QString savePath{}; ///< Empty unless the document came from a scene file, or went to one.
    /// The scene, map, pattern or config that it came from or went to, as that was then.
    FileStamp source{};

    bool operator==(const DocumentFile&) const = default;

    /// A path for a file that is made from the document.
    QString suggestion(const QString& extension) const
    {
        const QString folder = savePath.isEmpty() ? recentFolder() : QFileInfo(savePath).absolutePath();
        return QDir(folder).filePath(QFileInfo(name).completeBaseName() + '.' + extension);
    }
};

} // namespace gridtune::ui
