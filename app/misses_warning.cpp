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

void warnOfMisses(const TargetChoice& choice, const Misses& misses)
{
    if (misses.missed == 0)
        return;
    const TargetKind& kind = kindOf(choice);
    warn({fmt::format("at {}, {} misses {} in this scene; validate lists them",
                      settingText(kind.parameters, settingOf(choice)), kind.name, missesText(misses))});
}

void warnOfMisses(const SceneSnapshot& scene)
{
    if (scene->isEmpty() || !kindOf(scene->grid).canMiss)
        return;
    if (const auto misses = missesWithProgress(scene))
        warnOfMisses(scene->grid, *misses);
    else
        warn({"the setting could not be checked for missed collisions: " + misses.error().message()});
}

} // namespace gridtune::app
