#include "core/replay/scratch_folder.hpp"

#include <QDir>
#include <QTemporaryDir>
#include <fmt/format.h>

#include <thread>

namespace gridtune {

Result<std::unique_ptr<ScratchFolder>> ScratchFolder::make(const std::filesystem::path& parent)
{
    // QDir::temp would give the current folder if TMPDIR names one that is missing.
    std::error_code error;
    const QDir outer(parent.empty() ? std::filesystem::temp_directory_path(error) : parent);
    if (error)
        return fail(scratchError(qgetenv("TMPDIR").toStdString(), error.message()));
    QTemporaryDir folder(outer.absoluteFilePath("gridtune-XXXXXX"));
    if (!folder.isValid())
        return fail(scratchError(outer.filesystemPath(), folder.errorString().toStdString()));
    std::unique_ptr<ScratchFolder> scratch(new ScratchFolder(QDir(folder.path()).filesystemCanonicalPath()));
    folder.setAutoRemove(false);
    return scratch;
}

ScratchFolder::~ScratchFolder()
{
    remove();
}

Result<std::filesystem::path> ScratchFolder::write(const std::string& name, std::string_view text) const
{
    QFile file(m_path / name);
    const QByteArray bytes = QByteArrayView(text).toByteArray();
    if (!file.open(QFile::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush())
        return fail(scratchError(m_path.parent_path(), file.errorString().toStdString()));
    return m_path / name;
}

/// A process that has just been killed, or another thread during an interrupt, may still add a file.
void ScratchFolder::remove() const
{
    for (int attempt = 0; attempt < 10; ++attempt) {
        std::error_code error;
        std::filesystem::remove_all(m_path, error);
        if (!error)
            return;
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
}

Error scratchError(const std::filesystem::path& folder, const std::string& reason)
{
    return {fmt::format("temporary files cannot be written in {} ({}); TMPDIR can name another folder",
                        inQuotes(folder.string()), reason)};
}

} // namespace gridtune
