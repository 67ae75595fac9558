#pragma once

#include <QFileInfo>
#include <QSettings>

namespace gridtune::ui {

/// Newest first.
inline QStringList recentFiles()
{
    return QSettings().value("recentFiles").toStringList();
}

inline void rememberFile(const QString& path)
{
    constexpr int mostFiles = 8;
    QStringList files = QStringList{QFileInfo(path).absoluteFilePath()} + recentFiles();
    files.removeDuplicates();
    QSettings().setValue("recentFiles", files.mid(0, mostFiles));
}

/// That of the newest file, or else the current one.
inline QString recentFolder()
{
    return QFileInfo(recentFiles().value(0, "./file")).absolutePath();
}

} // namespace gridtune::ui
