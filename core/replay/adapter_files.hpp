#pragma once

// The code that gridtune supplies itself: a built-in adapter, or a drop-in with its adapter.

#include "core/replay/adapter_source.hpp"

namespace gridtune {

struct SourceFile {
    std::string name; ///< Without a folder.
    std::string text;
};

/// The adapter comes first, and then what it imports. The list is empty for a file of the user's.
std::vector<SourceFile> suppliedFilesOf(const AdapterSource& source, const Scene& scene);

} // namespace gridtune
