#include "core/formats/migration.hpp"

#include "core/formats/text/text_file.hpp"

#include <fstream>

namespace gridtune {
namespace {

/// A file that cannot be read gets none, and fails when it is read as a recording.
std::string version1Encoding(const std::filesystem::path& path)
{
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
        return {};
    std::string start(4, ' ');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    if (start[1] == 0 && start[3] == 0)
        return "UTF-16LE";
    if (start[0] == 0 && start[2] == 0)
        return "UTF-16BE";

    auto text = TextStream::open(path);
    while (text && !text->hasUndecodedBytes() && !text->ahead().empty()) {
        text->skip(text->ahead().size());
        if (!text->refill())
            break;
    }
    return text && text->hasUndecodedBytes() ? "windows-1252" : "";
}

} // namespace

void migrateFromVersion1(RecordingLink& link)
{
    link.options =
        withFallback(link.options, {.encoding = version1Encoding(link.path),
                                    .plane = link.options.is3d ? std::nullopt : std::optional(Plane::Xy)});
}

} // namespace gridtune
