#include "ui/teaching/lesson_files.hpp"

#include "core/formats/text/text_file.hpp"
#include "ui/teaching/editor_names.hpp"

#include <QDir>
#include <QResource>
#include <QStandardPaths>

namespace gridtune::ui {

LessonFile readLessonFile(const QString& path)
{
    LessonFile file{path};
    const Result<std::string> text =
        file.isBuiltIn() ? QResource(path).uncompressedData().toStdString()
                         : TextStream::open(QFileInfo(path).filesystemFilePath()).and_then(takeUnicode);
    file.text = text.value_or("");
    file.lesson = text.and_then([](const std::string& json) { return readLesson(json, editorNames()); })
                      .map([](Lesson lesson) { return std::make_shared<const Lesson>(std::move(lesson)); })
                      .map_error([&](const Error& error) { return error.inFile(path.toStdString()); });
    return file;
}

QString lessonFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/gridtune/lessons";
}

std::vector<LessonFile> lessonFiles()
{
    std::vector<LessonFile> files;
    for (const QString& folder : {QStringLiteral(":/lessons"), lessonFolder()}) {
        for (const QFileInfo& file : QDir(folder).entryInfoList({"*.lesson"}, QDir::Files, QDir::Name))
            files.push_back(readLessonFile(file.filePath()));
    }
    return files;
}

} // namespace gridtune::ui
