#include "core/formats/output_path.hpp"

#include "core/formats/file_kind.hpp"
#include "core/formats/text/field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

namespace gridtune {
namespace {

/// The absolute path, and then the target of each link in turn. A loop of links is cut short.
std::vector<std::filesystem::path> linkChain(const std::filesystem::path& path)
{
    constexpr std::size_t mostLinks = 40;
    std::vector<std::filesystem::path> chain;
    std::error_code problem;
    std::filesystem::path next = std::filesystem::absolute(path, problem);
    while (!problem && chain.size() <= mostLinks) {
        const auto folder = std::filesystem::weakly_canonical(next.parent_path(), problem);
        if (problem)
            break;
        chain.push_back(folder / next.filename());
        next = folder / std::filesystem::read_symlink(chain.back(), problem);
    }
    return chain;
}

bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b)
{
    std::error_code ignored;
    return std::filesystem::equivalent(resolved(a), resolved(b), ignored);
}

} // namespace

std::filesystem::path resolved(const std::filesystem::path& path)
{
    std::error_code problem;
    // A pipe's name, such as /dev/fd/63, is a link to nothing that has a path.
    if (std::filesystem::is_other(path, problem))
        return std::filesystem::absolute(path, problem);
    const auto chain = linkChain(path);
    if (chain.empty())
        return path;
    const auto full = std::filesystem::weakly_canonical(chain.back(), problem);
    return problem ? chain.back() : full;
}

std::optional<int> descriptorOf(const std::filesystem::path& path)
{
    if (path.empty() || path == "-" || path == "/dev/stdout")
        return standardOutput;
    const std::filesystem::path descriptors = resolved("/dev/fd");
    for (const std::filesystem::path& name : linkChain(path)) {
        if (std::error_code ignored; name.parent_path() != descriptors || !exists(name, ignored))
            continue;
        if (const auto number =
                parseWholeBetween(name.filename().string(), 0, std::numeric_limits<int>::max()))
            return *number;
    }
    for (const int stream : {standardOutput, standardError}) {
        if (std::error_code ignored;
            is_regular_file(path, ignored) && isSameFile(path, descriptors / std::to_string(stream)))
            return stream;
    }
    return std::nullopt;
}

bool isSameOutput(const std::filesystem::path& a, const std::filesystem::path& b)
{
    if (const auto stream = descriptorOf(a); stream && stream == descriptorOf(b))
        return true;
    return resolved(a) == resolved(b) || isSameFile(a, b);
}

std::vector<std::string> extensionsOf(const std::filesystem::path& destination)
{
    const auto extension = [](const std::filesystem::path& path) {
        return extensionOf(std::filesystem::path("name").concat(path.filename().native()));
    };
    if (descriptorOf(destination))
        return {extension(destination)};
    return {extension(destination), extension(resolved(destination))};
}

Result<> checkNotAnInput(const std::filesystem::path& destination,
                         const std::vector<std::filesystem::path>& inputs)
{
    const std::filesystem::path written = destination == "-" ? "/dev/stdout" : destination;
    if (std::error_code ignored;
        is_regular_file(resolved(written), ignored) &&
        std::ranges::any_of(inputs, [&](const auto& input) { return isSameFile(input, written); }))
        return fail(Error{"the scene is read from this file, which writing would destroy"}.inFile(
            destination.string()));
    return {};
}

Result<> checkNotASceneName(const std::filesystem::path& destination)
{
    for (const std::string& extension : extensionsOf(destination)) {
        if (extension == ".gridtune" || extension == ".lesson")
            return fail(
                Error{fmt::format("a {} file holds a {}, which this output is not; choose another name",
                                  extension, extension == ".lesson" ? "lesson" : "scene")}
                    .inFile(destination.string()));
    }
    return {};
}

} // namespace gridtune
