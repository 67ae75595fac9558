#pragma once

#include "core/teaching/lesson.hpp"

#include <QString>

namespace gridtune::ui {

struct LessonFile {
    QString path;
    std::string text{};
    /// The error names the file.
    Result<std::shared_ptr<const Lesson>> lesson{};

    bool isBuiltIn() const { return path.startsWith(':'); }
};

LessonFile readLessonFile(const QString& path);
/// Where a teacher's own lessons go, to be listed after the others. It may not exist.
QString lessonFolder();
/// Those that come with gridtune, and then those of the folder. Each list is in the order of the files'
/// names.
std::vector<LessonFile> lessonFiles();

} // namespace gridtune::ui
