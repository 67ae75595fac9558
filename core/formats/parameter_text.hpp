#pragma once

// Parameters as users type them: in options, and in a recording's first line.

#include "core/targets/target_kind.hpp"

namespace gridtune {

/// "NAME=TEXT". It can be checked only once the target is known.
struct Assignment {
    std::string name;
    std::string text;
    std::string option = "--set"; ///< The one that gave it, which is the place of an error.

    bool operator==(const Assignment&) const = default;
};

/// The parameter that an option such as `--depth` or `--limits` is short for.
std::optional<std::string_view> parameterBehind(std::string_view option);
/// From the value of `--set` or `--sweep`, or of a short form.
Result<Assignment> parseAssignment(std::string_view option, std::string_view text);

/// The name matches in any style, as "Quadtree_JS" does. The error lists the targets.
Result<const TargetKind*> targetCalled(std::string_view name);
/// The name matches in any style, as "cellSize" does. The error lists the target's own.
Result<const Parameter*> parameterOf(const TargetKind& kind, std::string_view name);

/// An adapter's value as the target would have it. It is refused unless the target has that parameter, takes
/// that value, and reads it as it is written.
Result<Setting::Entry> entryTakenBy(const TargetKind& kind, std::string_view name,
                                    const ParameterValue& value);

/// A number if it reads as one, and otherwise a word.
ParameterValue numberOrWord(std::string_view text);
/// The same, and the parameter checks it.
Result<ParameterValue> parseValue(const Parameter& parameter, std::string_view text);
/// "2-4,8" as "2", "3", "4" and "8". The error is for a range that runs backward, or a list too long to
/// sweep.
Result<std::vector<std::string>> expandList(std::string_view text);

/// For an error in a value: "--set cell_size", or a short form alone.
std::string placeOf(std::string_view option, const Parameter& parameter);
/// Sets one of the target's parameters. An error's place is the option.
Result<> assign(TargetChoice& choice, const Assignment& assignment);

/// "--depth 5 --set strips=8"
std::string optionsFor(const Setting& setting);
/// The options that give this choice to a scene whose setting is `present`: "--target hash --set cell_size=32
/// --set upkeep=update".
std::string optionsFor(const TargetChoice& choice, const Setting& present);

} // namespace gridtune
