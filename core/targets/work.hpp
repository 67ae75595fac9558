#pragma once

#include <array>
#include <string_view>

namespace gridtune {

/// What a target does in a frame, counted. Each target fills in the counts that its time depends on.
struct Work {
    double cells = 0;      ///< As in `stats`.
    double entries = 0;    ///< As in `stats`.
    double tests = 0;      ///< As in `stats`.
    double queryTests = 0; ///< As in `stats`.
    double insertions = 0; ///< An object is put into the structure.
    double removals = 0;   ///< An object is taken out of it.
    double newCells = 0;   ///< A cell is made.
    /// New cells past the first 1,000. A tree so large outlives a collection of young garbage, and is copied
    /// by it.
    double lateCells = 0;
    double newEntries = 0; ///< An object is added to a cell's list, and stays there.
    double placements = 0; ///< A cell that has children decides where an inserted object goes.
    double searches = 0;   ///< A body or a query looks for candidates.
    double visits = 0;     ///< A search steps into a cell.
    double shapeTests = 0; ///< A circle or a line is tested against a cell's children, which a box is not.
    double scanned = 0;    ///< Entries that searches go through, with repeats and other layers.
    double copied = 0;     ///< Entries that are copied from list to list.
    double compared = 0;   ///< Candidates that the game compares with its query.
    double walked = 0;     ///< A removal steps into a cell to look for its object.
    double searched = 0;   ///< Entries that removals go through.
    double joined = 0;     ///< Entries that are gathered to see whether cells can merge.
    double joins = 0;      ///< Cells for which that is done.

    Work& operator+=(const Work& other);
    bool operator==(const Work&) const = default;
};

struct WorkCount {
    std::string_view name;
    double Work::* member;
};

inline constexpr auto workCounts = std::to_array<WorkCount>({
    {"cells", &Work::cells},           {"entries", &Work::entries},       {"tests", &Work::tests},
    {"queryTests", &Work::queryTests}, {"insertions", &Work::insertions}, {"removals", &Work::removals},
    {"newCells", &Work::newCells},     {"lateCells", &Work::lateCells},   {"newEntries", &Work::newEntries},
    {"placements", &Work::placements}, {"searches", &Work::searches},     {"visits", &Work::visits},
    {"shapeTests", &Work::shapeTests}, {"scanned", &Work::scanned},       {"copied", &Work::copied},
    {"compared", &Work::compared},     {"walked", &Work::walked},         {"searched", &Work::searched},
    {"joined", &Work::joined},         {"joins", &Work::joins},
});

inline Work& Work::operator+=(const Work& other)
{
    for (const WorkCount& count : workCounts)
        this->*count.member += other.*count.member;
    return *this;
}

/// What each count costs an implementation, in nanoseconds on the machine that they were fitted on.
struct Weights {
    Work each;

    double milliseconds(const Work& work) const
    {
        double nanoseconds = 0;
        for (const WorkCount& count : workCounts)
            nanoseconds += each.*count.member * work.*count.member;
        return nanoseconds / 1e6;
    }
};

} // namespace gridtune
