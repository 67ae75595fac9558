#pragma once

#include "core/teaching/trace.hpp"
#include "core/tuning/tune.hpp"

namespace gridtune {

/// The editor's state, as far as a lesson can ask about it. What is null is not known, or not yet.
struct Situation {
    const Scene& scene;
    const FrameResult& result;
    const Report* report = nullptr;
    const Verdict* verdict = nullptr;
    const Tuning* tuning = nullptr;
    const FrameCounts* pinned = nullptr;
    std::optional<TracedOperation> steppedThrough{}; ///< While a step-through is at its last step.
};

using FactValue = std::variant<double, std::string>;

/// Something that a task can check, and a lesson's text can show.
struct Fact {
    std::string_view name;
    /// Nothing if it has no value now, as those of a pair have none until one is chosen.
    std::function<std::optional<FactValue>(const Situation&)> read;
    bool isNumber = true;
    std::vector<std::string_view> choices{}; ///< The values that it can have, if they are few.
};

std::span<const Fact> facts();

} // namespace gridtune
