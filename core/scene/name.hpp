#pragma once

#include <string>

namespace gridtune {

/// The id that a file gives to an object, an emitter or a query.
struct Name {
    std::string text;
    bool isNumber = false; ///< So that it is saved as it was written.

    bool operator==(const Name&) const = default;
};

} // namespace gridtune
