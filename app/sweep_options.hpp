#pragma once

// The values that `--sweep`, `--depths` and `--limits` list.

#include "app/command.hpp"
#include "core/tuning/sweep.hpp"

namespace gridtune::app {

/// The values for one name as they were typed, with ranges written out.
struct TypedValues {
    std::string name;
    std::string option; ///< The first that gave some.
    std::vector<std::string> texts;
};

/// In the order of the command line. Lists for one name are joined.
Result<std::vector<TypedValues>> typedValuesOf(const Request& request);

/// Checked and distinct: the numbers rising, and then the words as they were given.
Result<ListedValues> checkValues(const Parameter& parameter, const TypedValues& typed);

/// Refuses a name that is none of the target's, or of the adapter's.
Result<std::vector<ListedValues>> listedValuesFor(const TargetKind& kind, std::span<const TypedValues> typed);
Result<std::vector<ListedValues>> listedValuesFor(const Adapter& adapter, std::span<const TypedValues> typed);

} // namespace gridtune::app
