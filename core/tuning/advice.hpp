#pragma once

#include "core/tuning/sweep.hpp"

namespace gridtune {

/// A setting that costs at most this many times the best is a near-tie.
inline constexpr double nearTie = 1.1;

/// A structure that would serve better than the tree.
enum class Rival { None, PlainScan, UniformGrid };

struct Advice {
    Row current;
    Row recommended;                ///< The current setting, unless another is worth the change.
    bool keep = false;              ///< The current setting is a near-tie, and loses nothing.
    double bestCost = 0;            ///< Of the settings that may be advised.
    std::vector<Setting> plateau{}; ///< The near-ties in the range.
    bool cannotSplit = false;       ///< Every tree that splits loses more than is allowed.
    Rival rival = Rival::None;
    int uniformDepth = 0; ///< That of the cells of the uniform grid, if that is the rival.
};

/// Whether the row may be advised: the target can be given its setting, and it loses no more than is
/// allowed.
bool isAllowed(const Sweep& sweep, const Row& row);

/// The sweep must have a row for `current`, and one that works. Nothing is run.
Result<Advice> advise(const Sweep& sweep, Setting current);

} // namespace gridtune
