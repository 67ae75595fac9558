#include "core/formats/output_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <random>
#include <utility>

#if __has_include(<unistd.h>)
#include <fcntl.h>
#include <unistd.h>
#endif

namespace gridtune {
namespace {

namespace fs = std::filesystem;

/// Without this, a power cut just after the rename can leave an empty file.
bool reachesDisk([[maybe_unused]] std::FILE* file)
{
#if __has_include(<unistd.h>)
    return fsync(fileno(file)) == 0;
#else
    return true;
#endif
}

/// Makes a rename outlast a power cut, where the file system allows. Either way the file is whole.
void flushFolder([[maybe_unused]] const fs::path& folder)
{
#if __has_include(<unistd.h>)
    if (const int handle = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC); handle >= 0) {
        fsync(handle);
        close(handle);
    }
#endif
}

/// A rename asks only for the folder's permission, and would replace such a file all the same.
bool isProtected([[maybe_unused]] const fs::path& path, const fs::file_status& status)
{
#if __has_include(<unistd.h>)
    if (faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0 && errno == EACCES)
        return true;
#endif
    return (status.permissions() & fs::perms::owner_write) == fs::perms::none;
}

} // namespace

OutputFile::OutputFile(fs::path path) : m_path(std::move(path))
{
    std::error_code ignored;
    const fs::file_status status = fs::status(m_path, ignored);
    if (m_path.empty())
        m_file = stdout;
    else if (fs::exists(status) && !fs::is_regular_file(status))
        m_file = std::fopen(m_path.string().c_str(), "wb");
    else
        openBeside(status);
    check(m_file != nullptr);
}

void OutputFile::openBeside(const fs::file_status& status)
{
    if (fs::exists(status) && isProtected(m_path, status)) {
        m_error = std::make_error_code(std::errc::permission_denied);
        return;
    }
    m_destination = fs::weakly_canonical(m_path, m_error);
    if (m_error)
        return;
    const fs::path temporary =
        m_destination.parent_path() / fmt::format(".gridtune-{:08x}", std::random_device()());
    m_file = std::fopen(temporary.string().c_str(), "wbx");
    if (!m_file)
        return;
    m_temporary = temporary;
    std::error_code ignored; // Some file systems have no permissions to keep.
    if (fs::exists(status))
        fs::permissions(m_temporary, status.permissions(), ignored);
}

OutputFile::~OutputFile()
{
    if (m_file && m_file != stdout)
        std::fclose(m_file);
    std::error_code ignored;
    if (!m_temporary.empty())
        fs::remove(m_temporary, ignored);
}

void OutputFile::check(bool succeeded)
{
    if (!succeeded && !m_error)
        m_error = {errno, std::generic_category()};
}

void OutputFile::write(std::string_view text)
{
    if (!m_error && !text.empty())
        check(std::fwrite(text.data(), 1, text.size(), m_file) == text.size());
    m_written = true;
}

Result<> OutputFile::commit()
{
    if (!m_error)
        check(std::fflush(m_file) == 0);
    if (!m_error && !m_temporary.empty()) {
        check(reachesDisk(m_file));
        check(std::fclose(std::exchange(m_file, nullptr)) == 0);
        if (!m_error)
            fs::rename(m_temporary, m_destination, m_error);
        flushFolder(m_destination.parent_path());
    }
    if (m_error)
        return fail(Error{"cannot be written: " + m_error.message()}.inFile(
            m_path.empty() ? "standard output" : m_path.string()));
    m_temporary.clear();
    return {};
}

Result<> writeText(const fs::path& path, std::string_view text)
{
    OutputFile file(path);
    file.write(text);
    return file.commit();
}

fs::path resolved(const fs::path& path)
{
    std::error_code problem;
    const fs::path full = fs::weakly_canonical(fs::absolute(path, problem), problem);
    return problem ? path : full;
}

Result<> checkNotAnInput(const fs::path& destination, const std::vector<fs::path>& inputs)
{
    std::error_code ignored;
    if (std::ranges::any_of(
            inputs, [&](const fs::path& input) { return fs::equivalent(input, destination, ignored); }))
        return fail(Error{"the scene is read from this file, which writing would destroy"}.inFile(
            destination.string()));
    return {};
}

} // namespace gridtune
