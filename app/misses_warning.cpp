#include "app/misses_warning.hpp"

#include "app/command.hpp"
#include "app/progress_line.hpp"
#include "core/tuning/misses.hpp"
#include "core/tuning/wording.hpp"

#include <fmt/format.h>

namespace gridtune::app {
namespace {

Result<Misses> missesWithProgress(const SceneSnapshot& scene)
{
    ProgressLine line;
    return missesOf(scene, {[&](Progress progress) { line.show(progressText(progress)); }});
}

} // namespace

void warnOfMisses(const std::string& implementation, const std::string& setting, const Misses& misses)
{
    if (misses.missed > 0)
        warn({fmt::format("at {}, {} misses {} in this scene; validate lists them", setting, implementation,
                          missesText(misses))});
}

void warnOfMisses(const SceneSnapshot& scene)
{
    const TargetKind& kind = kindOf(scene->grid);
    if (scene->isEmpty() || !kind.canMiss)
        return;
    if (const auto misses = missesWithProgress(scene))
        warnOfMisses(std::string(kind.name), settingText(kind.parameters, settingOf(scene->grid)), *misses);
    else
        warn({"the setting could not be checked for missed collisions: " + misses.error().message()});
}

} // namespace gridtune::app
