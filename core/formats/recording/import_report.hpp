#pragma once

#include "core/base/error.hpp"

namespace gridtune {

/// What the user should know about a recording that was read.
struct ImportReport {
    /// On what may have been lost. Each has a cause, and perhaps a remedy.
    std::vector<Error> notes{};
    /// Notes on how the file is understood. A scene that was saved with it does not repeat them.
    std::vector<Error> remarks{};
    /// On values in the first line that the target refuses. They do not hold for an adapter, which has its
    /// own.
    std::vector<Error> refusedValues{};
    /// Whether a remark says that the file may well be meant another way.
    bool isInDoubt = false;
    std::vector<Error> badRows{}; ///< The first of those that were skipped, by line.
    std::size_t badRowCount = 0;

    void note(std::string cause, std::string remedy = {})
    {
        notes.push_back({.cause = std::move(cause), .remedy = std::move(remedy)});
    }
    void remark(std::string cause, std::string remedy = {})
    {
        remarks.push_back({.cause = std::move(cause), .remedy = std::move(remedy)});
    }
    void doubt(std::string cause, std::string remedy)
    {
        remark(std::move(cause), std::move(remedy));
        isInDoubt = true;
    }

    std::vector<Error> notesAndRemarks() const
    {
        std::vector<Error> all = refusedValues;
        all.insert(all.end(), notes.begin(), notes.end());
        all.insert(all.end(), remarks.begin(), remarks.end());
        return all;
    }

    /// With one that counts the bad rows.
    std::vector<Error> allNotes() const
    {
        std::vector<Error> all = notesAndRemarks();
        if (badRowCount > 0)
            all.push_back(
                {"bad rows skipped: " + withCommas(badRowCount) + ", such as " + badRows.front().message()});
        return all;
    }
};

} // namespace gridtune
