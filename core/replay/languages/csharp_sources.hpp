#pragma once

#include "core/base/error.hpp"

#include <filesystem>
#include <set>

namespace gridtune {

/// The files that a C# adapter is built from. Their paths are absolute.
struct CsharpSources {
    std::set<std::filesystem::path> code;
    std::set<std::filesystem::path> libraries{};
};

/// The adapter, and what its lines `// gridtune include: PATH` name: source files, folders of them and .dll
/// files, relative to the adapter. An error has the number of the line.
Result<CsharpSources> csharpSourcesOf(const std::filesystem::path& adapter);

} // namespace gridtune
