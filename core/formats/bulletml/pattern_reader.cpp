#include "core/formats/bulletml/pattern_reader.hpp"

#include "core/base/limits.hpp"
#include "core/formats/bulletml/compiler.hpp"
#include "core/formats/bulletml/grammar.hpp"

namespace gridtune {
namespace {

using namespace bulletml;

constexpr Point worldSize{480, 640};
constexpr double playerRadius = 8;
constexpr int pauseBetweenRuns = 60;

struct Places {
    Point gun;
    Point player;
};
// The enemy is at the top of a game that scrolls vertically, and on the right of one that scrolls sideways.
constexpr Places verticalPlaces{{240, 160}, {240, 560}};
constexpr Places horizontalPlaces{{380, 320}, {60, 320}};

bool hasRelativeSpeed(const Fire& fire, const Program& program)
{
    const auto& speed =
        fire.launch.speed ? fire.launch.speed : program.bullets[fire.bullet.index].launch.speed;
    return speed && speed->basis == Basis::Relative;
}

/// Looks through the top actions and all that they call, but not into the actions of bullets.
bool needsMovingGun(const Program& program)
{
    std::vector<bool> seen(program.actions.size());
    std::vector<std::size_t> pending;
    std::ranges::transform(program.tops, std::back_inserter(pending), &Use::index);
    while (!pending.empty()) {
        const std::size_t index = pending.back();
        pending.pop_back();
        if (seen[index])
            continue;
        seen[index] = true;
        for (const Command& command : program.actions[index].commands) {
            const auto* shoot = std::get_if<Shoot>(&command);
            if (shoot && hasRelativeSpeed(program.fires[shoot->fire.index], program))
                return true;
            if (const auto* repeat = std::get_if<Repeat>(&command))
                pending.push_back(repeat->action.index);
        }
    }
    return false;
}

Scene sceneAround(std::shared_ptr<const Program> program)
{
    const Places places = program->isHorizontal ? horizontalPlaces : verticalPlaces;
    Scene scene{.world = {{}, worldSize}};
    // First, since that is the layer which the editor paints into.
    const Layer bullets = *scene.layers.findOrAdd("bullets");
    scene.add({.id = {"player"},
               .shape = {.kind = ShapeKind::Circle, .radius = playerRadius},
               .at = places.player,
               .layer = *scene.layers.findOrAdd("player")});
    scene.emitters.push_back({.id = {"gun"},
                              .pattern = Pattern::BulletMl,
                              .at = places.gun,
                              .layer = bullets,
                              .direction = degreesOf(places.player - places.gun),
                              .toward = places.player,
                              .interval = pauseBetweenRuns,
                              .program = std::move(program)});
    return scene;
}

} // namespace

Result<std::shared_ptr<const Program>> readPattern(std::string_view text)
{
    if (text.size() > limits::patternBytes)
        return fail("the pattern is over the limit of 4 MiB");
    const auto root = parseXml(text);
    if (!root)
        return fail(root.error());
    return checkGrammar(*root).and_then([&] { return compile(*root); }).map([&](Program program) {
        program.source = text;
        program.needsMovingGun = needsMovingGun(program);
        return std::make_shared<const Program>(std::move(program));
    });
}

Result<std::shared_ptr<const bulletml::Program>> readPatternFile(const std::filesystem::path& path)
{
    return TextStream::open(path)
        .and_then([&](TextStream text) { return takeXml(std::move(text), path); })
        .and_then(readPattern);
}

Result<Scene> sceneOfPattern(std::string_view text)
{
    return readPattern(text).map(sceneAround);
}

} // namespace gridtune
