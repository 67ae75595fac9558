#include "core/formats/output_file.hpp"

#include "core/formats/file_kind.hpp"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

#include <algorithm>
#include <cstdio>

namespace gridtune {
namespace {

/// The cases in which QSaveFile would write to the wrong file or over a protected one, or would not explain.
std::optional<std::string> reasonNotToWrite(const std::filesystem::path& destination)
{
    using std::filesystem::perms;
    if (QFileInfo(destination).filesystemFilePath() != destination)
        return "its full path is not valid UTF-8";
    std::error_code problem;
    const std::filesystem::file_status status = std::filesystem::status(destination, problem);
    if (!status_known(status)) // A loop of links, for one.
        return problem.message();
    // Root may write to any file, but this one was made read-only on purpose.
    if (is_regular_file(status) && (status.permissions() & perms::owner_write) == perms::none)
        return std::make_error_code(std::errc::permission_denied).message();
    // QSaveFile would fail only at the end, and give no reason. Its temporary name is 7 longer, of at most
    // 255.
    if (is_regular_file(status) && destination.filename().native().size() > 248)
        return std::make_error_code(std::errc::filename_too_long).message();
    // A map names its tilesets and templates, so they are inputs too, and gridtune writes none of the three.
    if (isTiledFile(destination))
        return "it holds a Tiled map, tileset or template, which writing would destroy";
    return std::nullopt;
}

} // namespace

OutputFile::OutputFile(std::filesystem::path path)
    : m_path(std::move(path)), m_descriptor(descriptorOf(m_path))
{
    if (isStream())
        openStream();
    else
        openFile();
}

OutputFile::~OutputFile() = default;

/// Opening the stream again by its name would truncate a file that it is redirected to.
void OutputFile::openStream()
{
    auto file = std::make_unique<QFile>();
    // The C library shows each line at once on a terminal.
    const bool isOpen = isStandardOutput() ? file->open(stdout, QFile::WriteOnly | QFile::Unbuffered)
                                           : file->open(*m_descriptor, QFile::WriteOnly);
    m_file = std::move(file);
    check(isOpen);
}

void OutputFile::openFile()
{
    // QSaveFile follows links too, but misreads ".." in one that lies under a linked folder.
    const std::filesystem::path destination = resolved(m_path);
    m_failure = reasonNotToWrite(destination);
    if (m_failure)
        return;
    const QFileInfo info(destination);
    m_isStaged = info.isFile() || !info.exists();
    if (m_isStaged)
        m_file = std::make_unique<QSaveFile>(info.filePath());
    else
        m_file = std::make_unique<QFile>(info.filePath());
    check(m_file->open(QFile::WriteOnly));
}

void OutputFile::check(bool succeeded)
{
    if (succeeded)
        return;
    // Qt gives no reason for a write that stops part of the way, but does for the next attempt.
    if (m_file->bytesToWrite() > 0)
        m_file->flush();
    m_failure = m_file->errorString().toStdString();
    m_file = nullptr;
}

void OutputFile::write(std::string_view text)
{
    const std::scoped_lock lock(m_mutex);
    while (m_file && !text.empty()) {
        const qint64 count = m_file->write(text.data(), static_cast<qint64>(text.size()));
        check(count > 0);
        text.remove_prefix(std::max<qint64>(count, 0));
    }
    m_written = true;
}

Result<> OutputFile::status() const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_failure)
        return {};
    return fail(Error{"cannot be written: " + *m_failure}.inFile(isStandardOutput() ? "standard output"
                                                                                    : m_path.string()));
}

Result<> OutputFile::commit()
{
    std::unique_lock lock(m_mutex);
    // QSaveFile::commit would replace the file even if its own last flush failed, as on a full disk.
    if (m_file)
        check(m_file->flush());
    if (auto* staged = qobject_cast<QSaveFile*>(m_file.get()))
        check(staged->commit());
    m_file = nullptr;
    lock.unlock();
    return status();
}

void OutputFile::discard()
{
    // A write to a pipe may hold the lock for ever.
    if (!m_isStaged)
        return;
    const std::scoped_lock lock(m_mutex);
    if (m_file)
        m_failure = cancelled().value().cause;
    m_file = nullptr;
}

Result<> writeText(const std::filesystem::path& path, std::string_view text)
{
    OutputFile file(path);
    file.write(text);
    return file.commit();
}

} // namespace gridtune
