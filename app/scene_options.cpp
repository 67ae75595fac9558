#include "app/scene_options.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_checks.hpp"
#include "core/formats/text/columns.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/text_file.hpp"
#include "core/scene/scene_check.hpp"

#include <limits>

namespace gridtune::app {
namespace {

template <std::optional<int> Overrides::* Member, int Min, int Max>
Result<> setWhole(Overrides& overrides, const std::string& text)
{
    return parseWholeBetween(text, Min, Max).map([&](int value) { overrides.*Member = value; });
}

template <std::vector<std::string> Overrides::* Member>
Result<> addTo(Overrides& overrides, const std::string& text)
{
    (overrides.*Member).push_back(text);
    return {};
}

template <auto Member, const auto& Words>
Result<> setNamed(Overrides& overrides, const std::string& text)
{
    return Words.parse(text).map([&](auto value) { overrides.*Member = value; });
}

Result<> setTarget(Overrides& overrides, const std::string& text)
{
    return targetCalled(text).map([&](const TargetKind* kind) { overrides.target = kind->name; });
}

constexpr std::string_view setOption = "--set";
constexpr std::string_view depthOption = "--depth";
constexpr std::string_view limitOption = "--limit";

template <const std::string_view& Name>
Result<> setParameter(Overrides& overrides, const std::string& text)
{
    return parseAssignment(Name, text).map([&](const Assignment& assignment) {
        overrides.parameters.push_back(assignment);
    });
}

Result<> setConfig(Overrides& overrides, const std::string& text)
{
    overrides.config = text;
    return text.empty() ? fail("needs a file") : Result<>();
}

Result<> setWorld(Overrides& overrides, const std::string& text)
{
    return parseWorld(text).map([&](const Bounds& world) { overrides.world = world; });
}

Result<> setRank(Overrides& overrides, const std::string& text)
{
    return parseAmount(text).and_then([&](double rank) {
        overrides.rank = rank;
        return checkRank(rank);
    });
}

Result<> setColumns(Overrides& overrides, const std::string& text)
{
    return Columns::fromList(text).map([&](const Columns&) { overrides.import.columns = text; });
}

Result<> setRadius(Overrides& overrides, const std::string& text)
{
    return parseAmount(text).and_then([&](double radius) {
        overrides.import.radius = radius;
        return checkExtent(radius);
    });
}

template <auto Member, const auto& Words>
Result<> setNamedImport(Overrides& overrides, const std::string& text)
{
    return Words.parse(text).map([&](auto value) { overrides.import.*Member = value; });
}

Result<> setEncoding(Overrides& overrides, const std::string& text)
{
    return checkEncoding(text).map([&] { overrides.import.encoding = text; });
}

template <bool ImportOptions::* Member>
Result<> setFlag(Overrides& overrides, const std::string& /*text*/)
{
    overrides.import.*Member = true;
    return {};
}

} // namespace

std::span<const SceneOption> sceneOptions()
{
    static constexpr auto options = std::to_array<SceneOption>({
        {"--target", "NAME", "Your game's implementation, such as points, hash or quadtree-js", setTarget},
        {setOption, "NAME=VALUE", "A parameter of the target or adapter; repeat for more",
         setParameter<setOption>, true},
        {depthOption, "N", "Short for --set max_depth=N", setParameter<depthOption>},
        {limitOption, "N", "Short for --set cell_limit=N", setParameter<limitOption>},
        {"--config", "FILE", "Take the world, setting and layers from an exported config", setConfig},
        {"--world", "X0,Y0,X1,Y1", "The world's corners; six numbers in 3D", setWorld},
        {"--numbers", "float|fixed", "What the grid computes in; fixed is Q48.16",
         setNamed<&Overrides::numbers, numbersNames>},
        {"--volume", "NAME", "Tested before the shapes: aabb, sphere, obb, kdop or hull",
         setNamed<&Overrides::volume, volumeNames>},
        {"--frames", "N", "Only the first N frames", setWhole<&Overrides::frames, 1, limits::frames>},
        {"--seed", "N", "The seed of the emitters",
         setWhole<&Overrides::seed, 0, std::numeric_limits<int>::max()>},
        {"--rank", "R", "BulletML's $rank, 0 to 1", setRank},
        {"--collide", "A:B", "Two layers that collide; repeat for more", addTo<&Overrides::collisions>, true},
        {"--query-layer", "NAME", "A layer that queries and is not stored; repeat for more",
         addTo<&Overrides::queryLayers>, true},
        {"--passive-layer", "NAME", "A layer that is stored and never queries; repeat for more",
         addTo<&Overrides::passiveLayers>, true},
        {"--swept-layer", "NAME", "A layer that collides along its path between frames; repeat for more",
         addTo<&Overrides::sweptLayers>, true},
        {"--solid", "NAME", "A map's layer whose tiles without shapes are boxes; repeat for more",
         addTo<&Overrides::solidLayers>, true},
        {"--columns", "LIST", "A recording's columns in order, such as frame,id,x,_,y", setColumns},
        {"--radius", "R", "The radius of recorded objects that have no size", setRadius},
        {"--origin", "center|corner", "What a recording's x and y mark",
         setNamedImport<&ImportOptions::origin, anchorNames>},
        {"--decimal", "point|comma", "A recording's decimal mark; the other groups thousands",
         setNamedImport<&ImportOptions::decimal, decimalMarkNames>},
        {"--encoding", "NAME", "A recording's encoding if not UTF-8, such as windows-1252 or GBK",
         setEncoding},
        {"--plane", "xy|xz", "The two axes of a recording that a 2D scene shows",
         setNamedImport<&ImportOptions::plane, planeNames>},
        {"--angles", "degrees|radians", "The unit of a recording's angles",
         setNamedImport<&ImportOptions::angles, angleUnitNames>},
        {"--3d", "", "Read a recording's z too", setFlag<&ImportOptions::is3d>},
        {"--skip-bad-rows", "", "Drop a recording's bad rows, and count them",
         setFlag<&ImportOptions::skipBadRows>},
    });
    return options;
}

} // namespace gridtune::app
