#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gridtune {

inline constexpr std::string_view defaultTargetName = "gridtune";

/// The two numbers that gridtune tunes.
struct Setting {
    int maxDepth = 0;
    int cellLimit = 1;

    bool operator==(const Setting&) const = default;
};

/// What a scene asks for. The target's defaults fill in what it leaves out.
struct TargetChoice {
    std::string target{defaultTargetName};
    std::optional<int> maxDepth{};
    std::optional<int> cellLimit{};

    bool operator==(const TargetChoice&) const = default;
};

} // namespace gridtune
