#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/formats/text_file.hpp"
#include "core/scene/bulletml/barrage.hpp"
#include "core/scene/scene_check.hpp"

#include <cmath>
#include <cstdlib>

using namespace gridtune;

namespace {

/// Far below the real limits, so that a runaway pattern does not slow the search.
constexpr bulletml::Allowance allowance{.bullets = 300, .calls = 2000, .steps = 5000};
constexpr int frames = 80;

bool isSound(const bulletml::Bullet& bullet)
{
    return std::isfinite(lengthOf(bullet.actor.at)) && bullet.slot < allowance.bullets;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    const auto scene = decodeText(std::string(data, data + size)).and_then(sceneOfPattern);
    if (!scene)
        return 0;
    if (!checkScene(*scene))
        std::abort();
    const bulletml::Stage stage(*scene);
    bulletml::Barrage barrage(stage, allowance);
    while (barrage.frame() < frames && barrage.advance()) {
        if (!std::ranges::all_of(barrage.bulletsOf(0), isSound))
            std::abort();
    }
    return 0;
}
