#pragma once

// What a harness is told to do, and what it reports. resources/manual/harnesses.md gives the two files.

#include "core/scene/setting.hpp"
#include "core/scene/space.hpp"

#include <cmath>
#include <optional>

namespace gridtune {

/// An instruction to a harness. A shape is seven numbers: the least x, y and z, the greatest, and a radius,
/// which is 0 unless it is round.
enum class Operation {
    Create, ///< Calls the adapter's `create`.
    Clear,  ///< Like the next four, it calls the structure's function of that name.
    Finish,
    Insert, ///< An id follows, as for the next four.
    Remove,
    Move,
    QueryObject, ///< Calls `query` with the object itself.
    NewObject,   ///< Makes an object, in place of any that has the id. Its layer follows the id.
    Place,       ///< An id and a shape follow.
    QueryArea,   ///< A shape follows.
    Ray,         ///< Its box follows as a shape, and then x, y and z of its start and of its end.
    Nearest,     ///< The box of its range follows as a shape, and then x, y, z, the count and the range.
    AreaLayer,   ///< A layer follows, which the later areas have.
    Pairs
};

/// Operations and their operands: as a rule, all that a game does in one frame.
using ReplayStep = std::vector<double>;

/// One run of a step.
struct Play {
    std::size_t step = 0;
    double limit = HUGE_VAL; ///< The milliseconds after which the harness gives up the lap.
    bool wantsAnswers = false;
};

/// Steps that are played in order under one setting. The first must create the structure.
struct Lap {
    Setting setting; ///< Parameters that it leaves out have their declared values.
    std::vector<Play> plays;
    /// The plays from this one on are repeated, all of them each time, until they have taken
    /// `leastMilliseconds`.
    std::size_t repeatFrom = 0;
    double leastMilliseconds = 0;
};

struct ReplayJob {
    Bounds world;
    std::vector<ReplayStep> steps{};
    /// Played first in every process that is started. Its result is dropped, unless it fails: then the job
    /// goes on without it.
    std::optional<Lap> warmUp{};
    std::vector<Lap> laps{};
};

/// The functions that a structure may have besides `insert` and `query`.
struct OptionalCalls {
    bool remove = false;
    bool move = false;
    bool clear = false;
    bool finish = false;
    bool ray = false;
    bool nearest = false;
    bool pairs = false;
};

/// For each search of a step, the ids of the candidates whose boxes touch its area, and then `endOfSearch`.
/// A search for all pairs gives two ids for each.
using FoundIds = std::vector<std::int32_t>;
inline constexpr std::int32_t endOfSearch = -1;

/// Why the user's code stopped.
struct CodeFailure {
    std::string cause;    ///< One line: "it crashed", or the line of `output` that names the error.
    std::string output{}; ///< The runtime's error as it was printed. It may have many lines, or none.
};

struct LapResult {
    std::vector<double> milliseconds{}; ///< Of each play that ended, repeats included.
    std::vector<FoundIds> answers{};    ///< Of those of them that wanted any.
    OptionalCalls calls{};
    bool isOverLimit = false; ///< The next play passed its limit.
    std::optional<CodeFailure> failure{};
};

} // namespace gridtune
