#include "core/formats/file_stamp.hpp"

#include <fmt/format.h>

namespace gridtune {

FileStamp FileStamp::of(const std::filesystem::path& path)
{
    std::error_code problem;
    const std::uintmax_t size = std::filesystem::file_size(path, problem);
    if (problem)
        return {path};
    const auto time = std::filesystem::last_write_time(path, problem);
    return {path, fmt::format("{} {}", size, time.time_since_epoch().count())};
}

} // namespace gridtune
