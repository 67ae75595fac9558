#include "core/replay/languages/csharp_sources.hpp"

#include <QDir>
#include <QRegularExpression>
#include <QTextStream>

namespace gridtune {
namespace {

/// The folders bin and obj are left out, since a build fills them with generated code.
void addCsharpFolder(const QDir& folder, CsharpSources& sources)
{
    for (const QFileInfo& file : folder.entryInfoList({"*.cs"}, QDir::Files))
        sources.code.insert(file.filesystemCanonicalFilePath());
    for (const QFileInfo& inner : folder.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks))
        if (inner.fileName() != "bin" && inner.fileName() != "obj")
            addCsharpFolder(inner.filePath(), sources);
}

bool addCsharpPath(const QFileInfo& path, CsharpSources& sources)
{
    const QString suffix = path.suffix().toLower();
    if (path.isDir())
        addCsharpFolder(path.filePath(), sources);
    else if (path.isFile() && (suffix == "cs" || suffix == "dll"))
        (suffix == "cs" ? sources.code : sources.libraries).insert(path.filesystemCanonicalFilePath());
    else
        return false;
    return true;
}

} // namespace

Result<CsharpSources> csharpSourcesOf(const std::filesystem::path& adapter)
{
    const QRegularExpression include(R"(^\s*//+\s*gridtune[\s:]+include(?:\s*:|\s)\s*("?)(.+?)\1\s*$)",
                                     QRegularExpression::CaseInsensitiveOption);
    QFile file(adapter);
    if (!file.open(QIODevice::ReadOnly))
        return fail("it cannot be read: " + file.errorString().toStdString());

    const QFileInfo place(file);
    CsharpSources sources{.code = {place.filesystemCanonicalFilePath()}};
    QTextStream text(&file);
    for (std::size_t line = 1; !text.atEnd(); ++line) {
        const QString path = include.match(text.readLine()).captured(2).replace('\\', '/');
        if (!path.isEmpty() && !addCsharpPath(QFileInfo(place.dir(), path), sources))
            return fail(inQuotes(path.toStdString()) +
                            " is not a .cs file, a .dll file or a folder, relative to the adapter",
                        "include", line);
    }
    return sources;
}

} // namespace gridtune
