#pragma once

#include "core/tuning/sweep.hpp"

namespace gridtune {

/// A setting that costs at most this many times the best is as good as the best.
inline constexpr double nearBestRatio = 1.1;

/// In the order of how much they ask a game to change.
enum class OptionKind { Setting, Upkeep, Target, DropIn };
inline constexpr Names<OptionKind, 4> optionKindNames{{"setting", "upkeep", "target", "drop-in"}};

/// Something that a user can apply, at its own best setting.
struct TuningOption {
    OptionKind kind = OptionKind::Setting;
    TargetChoice
        choice{};    ///< With a complete setting. For code that is timed, only a drop-in names a target.
    double cost = 0; ///< In the unit of the current setting's.
    bool measured = false;
    Misses misses{};
    std::vector<double> sceneRatios{}; ///< As in a row.
};

/// `target` is empty for the user's own code.
TuningOption optionOf(OptionKind kind, std::string_view target, const SweepRow& row);

/// Its cost in one of the sweep's parts, in that part's unit. It is infinity if it has none there.
double costIn(const Sweep& sweep, const TuningOption& option, std::size_t scene);

struct Recommendation {
    SweepRow current;
    SweepRow
        recommended; ///< The best that needs no change of code. The current one, unless another is worth it.
    bool keep = false;   ///< No other setting is worth the change, and the current one misses nothing.
    double bestCost = 0; ///< Of the settings that may be recommended.
    std::vector<Setting> nearBest{}; ///< Those of the range that are within `nearBestRatio` of that.
    /// Every other upkeep, target and drop-in whose cost can be compared, cheapest first.
    std::vector<TuningOption> alternatives{};
    /// What is worth doing: at most three options, the first being the one to take. Each later one asks for a
    /// greater change and gains more. It is empty if nothing beats the current setting.
    std::vector<TuningOption> options{};
};

/// The sweep must have a row for `current`. Nothing is run.
Result<Recommendation> recommend(const Sweep& sweep, const Setting& current,
                                 std::vector<TuningOption> alternatives = {});

} // namespace gridtune
