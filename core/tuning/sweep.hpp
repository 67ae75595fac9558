#pragma once

#include "core/targets/target.hpp"

namespace gridtune {

/// The frame that a cost stands for.
enum class Objective { Mean, P95 };
inline constexpr Names<Objective, 2> objectiveNames{{"mean", "p95"}};

/// The mean, or the least cost that 95% of the frames are within. `costs[i]` stands for `shares[i]`
/// frames, and some share must be above 0.
double summaryOf(std::span<const double> costs, std::span<const double> shares, Objective objective);
/// Of two in the middle, the lower. There must be a value.
double medianOf(std::vector<double> values);

enum class Unit { Milliseconds, Relative, Reported };
inline constexpr Names<Unit, 3> unitNames{{"ms", "relative", "reported"}};

struct TuneOptions {
    std::vector<int> depths{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};    ///< Rising, and not empty.
    std::vector<int> limits{1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024}; ///< Likewise.
    Objective objective = Objective::Mean;
    double maxMissed = 0;           ///< In percent of the true collisions.
    std::optional<Setting> extra{}; ///< To be counted too, for comparison. It is never advised.

    /// Each depth with each limit, the limit changing fastest.
    std::vector<Setting> settings() const;
    bool operator==(const TuneOptions&) const = default;
};

struct Loss {
    std::uint64_t missed = 0;
    std::uint64_t collisions = 0;

    double percent() const
    {
        return missed == 0 ? 0 : 100 * static_cast<double>(missed) / static_cast<double>(collisions);
    }
};

/// The frames that a sweep uses.
struct FrameSample {
    std::vector<int> frames{};    ///< Rising.
    std::vector<double> shares{}; ///< For each, how many of the scene's frames its cost stands for.
};

/// All that is known of one setting.
struct Row {
    Setting setting;
    std::string problem{}; ///< Why it has no figures, such as a limit that it passes.
    Work total{};          ///< Over the frames used.
    Loss loss{};           ///< Likewise.
    /// Over all frames, where only some are used and this setting had a chance of being advised.
    std::optional<Loss> fullLoss{};
    std::vector<double> estimates{}; ///< Of each frame used, by the target's weights. All are above 0.
    double estimate = 0;             ///< Of the frame that the objective names.
    /// In the sweep's unit. Unless it is measured, this is the estimate on that scale.
    double cost = 0;
    bool measured = false;

    bool works() const { return problem.empty(); }
    const Loss& knownLoss() const { return fullLoss ? *fullLoss : loss; }
};

/// The table of a scene's settings.
struct Sweep {
    const TargetKind* target = nullptr;
    TuneOptions options{};
    Unit unit = Unit::Relative;
    Bounds world{};
    Layers layers{};
    int frameCount = 0;
    FrameSample sample{};
    /// Of a plain loop over all pairs, on the scale of the estimates. 0 if the target has no weight for it.
    double scanEstimate = 0;
    /// First the range, in the order of `options.settings()`, and then any others that were asked about.
    std::vector<Row> rows{};

    std::span<const Row> range() const
    {
        return std::span(rows).first(options.depths.size() * options.limits.size());
    }
    /// Null if there is none.
    const Row* find(Setting setting) const;
    /// Whether the row's cost is as sure as this sweep gets. Only such a row is advised.
    bool isSettled(const Row& row) const { return row.works() && (row.measured || unit == Unit::Relative); }
};

} // namespace gridtune
