#pragma once

// Scenes and made-up programs for the tests of the tuner.

#include "core/tuning/wording.hpp"
#include "tests/support/support.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gridtune::test::tunings {

using Cost = tl::expected<double, RunFailure>;

inline TuneOptions rangeOf(std::vector<ParameterValue> depths, std::vector<ParameterValue> limits)
{
    return {.listed = {{"max_depth", std::move(depths)}, {"cell_limit", std::move(limits)}}};
}

inline TuneOptions smallRange()
{
    return rangeOf({0, 1, 2, 3, 4, 5}, {1, 2, 4, 8, 16});
}

inline SceneSnapshot sceneOn(const char* target, const Setting& setting, const std::string& members)
{
    Scene scene = *sceneOf(members);
    scene.grid = {target, completed(kindOf({target}).parameters, setting)};
    return std::make_shared<const Scene>(std::move(scene));
}

inline SceneSnapshot swarm(const char* target, const Setting& setting, int count = 150, double size = 3)
{
    return sceneOn(target, setting,
                   fmt::format(R"("frames": 3, "emitters": [{{"pattern": "scatter",
        "at": [50, 50], "area": [100, 100], "count": {}, "size": {}, "shots": 1}}])",
                               count, size));
}

/// Tunes the scene's tree with costs that a test makes up.
inline Result<Tuning> tuneTo(const SceneSnapshot& scene, const TuneOptions& options,
                             const std::function<Cost(TreeSetting)>& costOf)
{
    const UserProgram program{kindOf(scene->grid).parameters, settingOf(scene->grid),
                              [&](const Setting& setting, const std::string& /*file*/) {
                                  return costOf(TreeSetting::of(setting));
                              }};
    return tuneProgram(program, scene, options);
}

inline TreeSetting recommendedIn(const Result<Tuning>& tuning)
{
    return TreeSetting::of(tuning.value().recommendation.recommended.setting);
}

inline std::string wordsOf(const Result<Tuning>& tuning)
{
    return fmt::format("{} {}", headlineOf(tuning.value()), fmt::join(notesOn(*tuning), " "));
}

} // namespace gridtune::test::tunings
