#pragma once

#include <array>
#include <cmath>
#include <string_view>

namespace gridtune {

/// What a target does in a frame, counted. Each target fills in the counts that its time depends on.
/// They are whole numbers, far below the 2^53 that a double holds exactly.
struct Work {
    double objects = 0;    ///< Stored in the tree.
    double askers = 0;     ///< Objects that look for partners from the root down.
    double cells = 0;      ///< As in `stats`.
    double entries = 0;    ///< As in `stats`.
    double tests = 0;      ///< As in `stats`.
    double placements = 0; ///< An object enters or leaves a cell, at any depth.
    double splits = 0;     ///< Of a tree that lasts. Each stands for its later merge too.
    double visits = 0;     ///< An asker steps into a cell.
    double scanned = 0;    ///< Entries that askers go through, repeats and other layers included.
    double moved = 0;      ///< Entries that are copied or searched to keep lists in order.
    double compared = 0;   ///< Boxes really compared, which vector code and layers make differ from `tests`.

    Work& operator+=(const Work& other);
    Work& operator-=(const Work& other);
    bool operator==(const Work&) const = default;
};

struct WorkCount {
    std::string_view name;
    double Work::* member;
};

inline constexpr auto workCounts = std::to_array<WorkCount>({
    {"objects", &Work::objects},
    {"askers", &Work::askers},
    {"cells", &Work::cells},
    {"entries", &Work::entries},
    {"tests", &Work::tests},
    {"placements", &Work::placements},
    {"splits", &Work::splits},
    {"visits", &Work::visits},
    {"scanned", &Work::scanned},
    {"moved", &Work::moved},
    {"compared", &Work::compared},
});

inline Work& Work::operator+=(const Work& other)
{
    for (const WorkCount& count : workCounts)
        this->*count.member += other.*count.member;
    return *this;
}

inline Work& Work::operator-=(const Work& other)
{
    for (const WorkCount& count : workCounts)
        this->*count.member -= other.*count.member;
    return *this;
}

/// What each count costs an implementation. The unit is the nanosecond of the machine that they were
/// fitted on, so only ratios of estimates mean anything elsewhere.
struct Weights {
    Work each;
    /// Of one pair in a plain double loop. 0 where an unsplit tree is already that loop.
    double scanPair = 0;

    double estimate(const Work& work) const
    {
        double cost = 0;
        for (const WorkCount& count : workCounts)
            cost += each.*count.member * work.*count.member;
        return cost;
    }

    /// What the counts that differ cost, with none making up for another.
    double distance(const Work& a, const Work& b) const
    {
        double cost = 0;
        for (const WorkCount& count : workCounts)
            cost += each.*count.member * std::abs(a.*count.member - b.*count.member);
        return cost;
    }
};

} // namespace gridtune
