#pragma once

#include "core/base/error.hpp"

namespace gridtune {

/// What the user should know about a recording that was read.
struct ImportReport {
    /// Each has a cause, and perhaps a remedy.
    std::vector<Error> notes{};
    /// Whether a note says that the file may well be meant another way.
    bool isInDoubt = false;
    std::vector<Error> badRows{}; ///< The first of those that were skipped, by line.
    std::size_t badRowCount = 0;

    void note(std::string cause, std::string remedy = {})
    {
        notes.push_back({.cause = std::move(cause), .remedy = std::move(remedy)});
    }
    void doubt(std::string cause, std::string remedy)
    {
        note(std::move(cause), std::move(remedy));
        isInDoubt = true;
    }

    /// With one that counts the bad rows.
    std::vector<Error> allNotes() const
    {
        std::vector<Error> all = notes;
        if (badRowCount > 0)
            all.push_back(
                {"bad rows skipped: " + withCommas(badRowCount) + ", such as " + badRows.front().message()});
        return all;
    }
};

} // namespace gridtune
