#pragma once

#include "core/base/error.hpp"
#include "core/scene/setting.hpp"

#include <span>

namespace gridtune {

/// Something that a user can set in an implementation. Controls, options, scene keys, exports and the axes of
/// the heat map are all made from a list of these.
struct Parameter {
    enum class Scale {
        Steps,     ///< Whole numbers, where one more is a step, as in a depth.
        Doublings, ///< Whole numbers, where twice as much is a step.
        Length,    ///< Any number in the world's units, where twice as much is a step.
        Words,     ///< One of `words`.
        Any        ///< Any number or word, for a program that gridtune knows nothing of.
    };
    struct Word {
        std::string name;  ///< "update"
        std::string label; ///< "Update what moved"
    };

    std::string name;   ///< In files and options: "max_depth".
    std::string label;  ///< On a control: "Max depth".
    std::string noun;   ///< Before its value in a sentence: "depth".
    std::string help{}; ///< One sentence, for a tooltip.
    Scale scale = Scale::Any;
    double least = 0;
    double most = 0;
    std::vector<Word> words{};
    ParameterValue initial{};
    /// The values that the tuner tries, in order. A length has none, since they depend on the scene.
    std::vector<ParameterValue> sweep{};
    /// Another value needs other code in the game. The tuner offers it as an alternative, and not in its
    /// table.
    bool changesCode = false;
    /// Few games touch it, so a setting leaves it out while it has its initial value.
    bool isOptional = false;
    /// The implementation takes 0 to mean its initial value.
    bool readsZeroAsInitial = false;
    std::string atMost{}; ///< The name of another parameter that it must not exceed, if any.

    bool isSwept() const { return !sweep.empty() || scale == Scale::Length; }
    /// The value in its proper spelling. The error gives the valid choices, and no place.
    Result<ParameterValue> check(const ParameterValue& value) const;
};

using Parameters = std::span<const Parameter>;

/// The name matches in any style, as "cellSize" does. The error lists the names, as those of `owner`.
Result<const Parameter*> findParameter(Parameters parameters, std::string_view name, std::string_view owner);
/// In the order of `parameters`, with the initial values for those that `given` leaves out.
Setting completed(Parameters parameters, const Setting& given);
/// The value that a setting gives to the parameter, or else the initial one.
const ParameterValue& valueOf(const Parameter& parameter, const Setting& setting);
/// Refuses an unknown name, a value out of range, and values that contradict each other. The error's place is
/// the parameter's name.
Result<> checkSetting(Parameters parameters, const Setting& setting, std::string_view owner);

// How a game keeps its structure up to date.
inline constexpr std::string_view upkeepName = "upkeep";
inline constexpr std::string_view rebuildWord = "rebuild"; ///< Clear it and insert everything in each frame.
inline constexpr std::string_view updateWord = "update";   ///< Touch only what appeared, moved or left.
Parameter upkeepParameter(std::string_view initial);
inline bool updatesInPlace(const Setting& setting)
{
    return setting.has(upkeepName, updateWord);
}

} // namespace gridtune
