#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/formats/text/text_file.hpp"
#include "core/scene/bulletml/barrage.hpp"
#include "core/scene/scene_check.hpp"
#include "tests/fuzz/harness.hpp"

#include <cmath>

namespace gridtune::test {
namespace {

/// Far below the real limits, so that a runaway pattern does not slow the search.
constexpr bulletml::Allowance allowance{.bullets = 300, .calls = 2000, .steps = 5000};
constexpr int frames = 80;

bool isSound(const bulletml::Bullet& bullet)
{
    return std::isfinite(lengthOf(bullet.actor.at)) && bullet.slot < allowance.bullets;
}

} // namespace

void fuzz(std::string_view bytes)
{
    const auto scene = decodeText(bytes).and_then(sceneOfPattern);
    if (!scene)
        return;
    require(checkScene(*scene).has_value(), "a pattern makes a valid scene");
    const bulletml::Stage stage(*scene);
    bulletml::Barrage barrage(stage, allowance);
    while (barrage.frame() < frames && barrage.advance())
        require(std::ranges::all_of(barrage.bulletsOf(0), isSound), "every bullet is finite, and has a slot");
}

} // namespace gridtune::test
