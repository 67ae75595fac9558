#pragma once

#include "core/replay/adapter_source.hpp"
#include "core/targets/target_kind.hpp"

namespace gridtune {

/// The frame that a cost stands for.
enum class Objective { Mean, P95 };
inline constexpr Names<Objective, 2> objectiveNames{{"mean", "p95"}};

enum class Unit { Milliseconds, Relative, Reported };
inline constexpr Names<Unit, 3> unitNames{{"ms", "relative", "reported"}};

/// The values to try for one parameter, in place of its own.
struct ListedValues {
    std::string name;
    std::vector<ParameterValue> values; ///< Checked, distinct and not empty. Numbers are rising.

    bool operator==(const ListedValues&) const = default;
};

struct TuneOptions {
    /// Each names a parameter of what is tuned. With any of these, no setting is abandoned.
    std::vector<ListedValues> listed{};
    Objective objective = Objective::Mean;
    double maxMissed = 0;           ///< In percent of the true collisions.
    std::optional<Setting> extra{}; ///< Complete. It is measured too, for comparison, and never recommended.
    bool wantsAlternatives = true;

    bool operator==(const TuneOptions&) const = default;
};

/// Counted as `validate` counts them: pairs and query results alike.
struct Misses {
    std::uint64_t missed = 0;
    std::uint64_t collisions = 0; ///< They are counted only for a target that can miss any.

    double percent() const
    {
        return missed == 0 ? 0 : 100 * static_cast<double>(missed) / static_cast<double>(collisions);
    }
};

/// The counts of `stats`, summed over frames.
struct Totals {
    std::uint64_t cells = 0;
    std::uint64_t entries = 0;
    std::uint64_t tests = 0;
    std::uint64_t queryTests = 0;
};

/// All that is known of one setting.
struct SweepRow {
    Setting setting;
    std::string problem{};    ///< Why it has no figures, such as a limit that it passes.
    bool isAbandoned = false; ///< The problem is only that it costs far more than the best.
    /// Over the frames used. An adapter has none, nor has a program that is tuned with no scene.
    std::optional<Totals> totals{};
    Misses sampledMisses{}; ///< Over the frames used, or for an adapter in one frame.
    /// Over all frames, where only some are used and this setting is current or had a chance of being
    /// recommended.
    std::optional<Misses> missesInAllFrames{};
    int framesUnchecked = 0; ///< That those leave out, to save time. Only an adapter's check does so.
    Warnings warnings{};     ///< What else that check noticed.
    double cost = 0;         ///< In the sweep's unit.
    bool measured = false;   ///< Whether the cost is a time, and no estimate.
    /// It is a front runner, whose cost is as sure as the sweep gets. No other row is recommended.
    bool isFinalist = false;
    /// Its cost with twice as many objects, as a multiple of the best there. Only the front runners have one.
    std::optional<double> busierRatio{};
    /// In a joint sweep: its cost in each scene as a multiple of that scene's own best, or infinity for none.
    std::vector<double> sceneRatios{};

    bool works() const { return problem.empty(); }
    Misses misses() const { return missesInAllFrames.value_or(sampledMisses); }
};

struct SweepAxis {
    Parameter parameter;
    std::vector<ParameterValue> values;
};

/// The user's own implementation or a drop-in, timed through an adapter.
struct TimedCode {
    std::string name;               ///< "my_tree.mjs", "rbush" or "the Lua spatial hash"
    std::string runtime;            ///< "Node.js 20.20.2"
    std::string language{};         ///< "javascript". Any option that is a drop-in is in this one.
    std::optional<DropIn> dropIn{}; ///< If the code is one itself.
    int dimensions = 2;
    Warnings notes{}; ///< Why a drop-in is missing from the alternatives.
};

/// The table of the settings that were tried.
///
/// A joint sweep is of several scenes. There a row's cost is the worst of its `sceneRatios`, whatever the
/// unit, its misses are those of the scene where it misses the greatest share, and frames and totals are
/// summed.
struct Sweep {
    /// Null for an adapter, and for a program whose parameters are its own.
    const TargetKind* target = nullptr;
    std::optional<TimedCode> code{};
    std::vector<Parameter> parameters{};
    std::vector<SweepAxis> axes{}; ///< The swept parameters, in their order. `scan` has none.
    TuneOptions options{};
    Unit unit = Unit::Relative;
    /// A relative cost times this is an estimate in milliseconds, for the machine that the weights are from.
    double millisecondsPerUnit = 1;
    int frameCount = 0;
    int framesUsed = 0;
    std::vector<double> frameLoads{}; ///< From which the frames were chosen. They take long to find.
    /// First the range: each combination of the axes' values, with the last axis changing fastest. Then any
    /// others that were asked about. Settings are complete.
    std::vector<SweepRow> rows{};

    std::vector<Sweep> scenes{}; ///< Only in a joint sweep: that of each scene, with the same settings.
    // Only in one of those.
    std::string sceneName{};
    SweepRow ownBest{}; ///< The cheapest that could be recommended for this scene alone.

    bool isJoint() const { return !scenes.empty(); }
    /// That of the rows' costs.
    Unit costUnit() const { return isJoint() ? Unit::Relative : unit; }
    /// The sweep of each scene, which for one scene is this one.
    std::span<Sweep> parts() { return isJoint() ? std::span(scenes) : std::span(this, 1); }
    std::span<const Sweep> parts() const { return isJoint() ? std::span(scenes) : std::span(this, 1); }

    std::span<const SweepRow> range() const;
    /// Null if there is none.
    const SweepRow* find(const Setting& setting) const;
    SweepRow* find(const Setting& setting);
    /// Whether the row works, and the implementation takes its setting as it is written.
    bool canBeGiven(const SweepRow& row) const;
    /// Whether it can be given, and misses no more than the options allow.
    bool isAllowed(const SweepRow& row) const;
    /// The indices of the rows that are allowed, cheapest first. If none is, those that miss the least.
    std::vector<std::size_t> eligibleRows(const Setting& current) const;
};

} // namespace gridtune
