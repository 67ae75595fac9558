#include "core/formats/export/code_export.hpp"

#include "core/formats/export/code_form.hpp"
#include "core/formats/export/code_text.hpp"
#include "core/targets/library/grid_frame.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

constexpr std::string_view ifLibraryIsThere =
    "#if __has_include(<gridtune/grid.hpp>) && defined(__cpp_impl_three_way_comparison)";

/// The library knows no passive layers, so the matrix keeps those from pairing with each other.
std::string cppMatrix(Layers layers)
{
    for (const auto& [a, b] : layers.collisions())
        layers.setCollide(a, b, !layers.isPassive(a) || !layers.isPassive(b));
    if (layers.allCollide())
        return "::gridtune::LayerMatrix()";
    const std::vector<std::string> words = layerWords(layers);
    std::string matrix = "::gridtune::LayerMatrix::none()";
    for (const auto& [a, b] : layers.collisions())
        matrix += fmt::format("\n        .set(layer{}, layer{})", words[a], words[b]);
    return matrix;
}

std::string cppLiteral(float value)
{
    return floatLiteral(value);
}

std::string cppLiteral(Fixed value)
{
    return fmt::format("::gridtune::Fixed::fromRaw({})", value.raw());
}

/// Rounded as it was for tuning.
template <int Dim, class Scalar>
std::string cppWorld(GridType<Dim, Scalar> /*type*/, const Bounds& world)
{
    const auto [min, max] = GridType<Dim, Scalar>::boxOf(world);
    const auto listOf = [](const Vec<Dim, Scalar>& corner) {
        std::string list = cppLiteral(corner.x);
        for (int axis = 1; axis < Dim; ++axis)
            list += ", " + cppLiteral(corner[axis]);
        return list;
    };
    return fmt::format("{{{{{}}},{}{{{}}}}}", listOf(min),
                       std::is_same_v<Scalar, Fixed> ? "\n              " : " ", listOf(max));
}

/// The library's own settings. Only a tree's config has what they need.
std::string cppGrid(const Config& config)
{
    if (config.target.structure != Structure::Tree)
        return {};
    const int dimensions = dimensionsOf(config.world);
    const std::string type = config.numbers == Numbers::Fixed
                                 ? fmt::format("Grid<{}, ::gridtune::Fixed>", dimensions)
                                 : fmt::format("Grid{}", dimensions);
    const std::string world = std::visit([&](auto grid) { return cppWorld(grid, config.world); },
                                         gridTypeOf(dimensions, config.numbers));
    return fmt::format(R"({0}
// For the constructor: gridtune::{1} grid(gridtune_config::grid);
constexpr ::gridtune::{1}::Settings grid{{
    .world = {2},
    .maxDepth = maxDepth,
    .cellLimit = cellLimit,
    .layers = {3},
}};
#endif

)",
                       ifLibraryIsThere, type, world, cppMatrix(config.layers));
}

} // namespace

std::string cppConfig(const Config& config)
{
    const std::string grid = cppGrid(config);
    return CodeForm(config, "//")
        .setParameters("constexpr {type} {camelName} = {value};", cppString, {"int", "double", "const char*"})
        .setLayers("constexpr unsigned layer{word} = {index};", cppString)
        .set("count", std::to_string(config.layers.count()))
        .set("include", grid.empty()
                            ? ""
                            : fmt::format("{}\n#include <gridtune/grid.hpp>\n#endif\n\n", ifLibraryIsThere))
        .set("grid", grid)
        .fill(R"({heading}
#pragma once

{include}// Not inline, so that each source file keeps the config that it includes.
namespace gridtune_config {{

constexpr const char* target = "{target}";
constexpr const char* numbers = "{numbers}";
{parameters}constexpr double worldMin[] = {{{min}}};
constexpr double worldMax[] = {{{max}}};

{layers}
constexpr unsigned numberOfLayers = {count};
constexpr const char* namesOfLayers[] = {{{names}}};
// {onMasks}
constexpr unsigned collisionMasks[] = {{{masks}}};
// {onQueries}
constexpr unsigned queryLayers = {queries};
// {onPassives}
constexpr unsigned passiveLayers = {passives};

{grid}}} // namespace gridtune_config
)");
}

std::string csharpConfig(const Config& config)
{
    return CodeForm(config, "//")
        .setParameters("    public const {type} {CamelName} = {value};", utf16String,
                       {"int", "double", "string"})
        .setLayers("    public const int Layer{word} = {index};", utf16String)
        .setAxes("worldMin", "WorldMin{X} = {min}")
        .setAxes("worldMax", "WorldMax{X} = {max}")
        .fill(R"({heading}
public static class GridtuneConfig
{{
    public const string Target = "{target}";
    public const string Numbers = "{numbers}";
{parameters}    public const double {worldMin};
    public const double {worldMax};

{layers}
    public static readonly string[] NamesOfLayers = {{ {names} }};
    // {onMasks}
    public static readonly uint[] CollisionMasks = {{ {masks} }};
    // {onQueries}
    public const uint QueryLayers = {queries};
    // {onPassives}
    public const uint PassiveLayers = {passives};
}}
)");
}

std::string gdscriptConfig(const Config& config)
{
    return CodeForm(config, "#")
        .setParameters("const {SNAKE_NAME} = {value}", gdscriptString, {"int", "float", "String"})
        .setLayers("\t{name}: {index},", gdscriptString)
        .fill(R"({heading}

const TARGET = "{target}"
const NUMBERS = "{numbers}"
{parameters}const WORLD_MIN = Vector{dimensions}({min})
const WORLD_MAX = Vector{dimensions}({max})

const LAYERS = {{
{layers}
}}
# {onMasks}
const COLLISION_MASKS = [{masks}]
# {onQueries}
const QUERY_LAYERS = {queries}
# {onPassives}
const PASSIVE_LAYERS = {passives}
)");
}

std::string javascriptConfig(const Config& config)
{
    std::string text = CodeForm(config, "//")
                           .setParameters("export const {camelName} = {value};", utf16String)
                           .setLayers("  {name}: {index},", javascriptKey)
                           .setAxes("corner", "{x}: {min}")
                           .setAxes("size", "{side}: {size}")
                           .fill(R"({heading}

export const target = "{target}";
export const numbers = "{numbers}";
{parameters}export const world = {{ {corner}, {size} }};

export const layers = {{
{layers}
}};
// {onMasks}
export const collisionMasks = [{masks}];
// {onQueries}
export const queryLayers = {queries};
// {onPassives}
export const passiveLayers = {passives};
)");
    if (config.target.javascriptCall)
        text +=
            fmt::format("\n// Pass the Quadtree class of {}.\nexport function createQuadtree(Quadtree) {{\n"
                        "  return {};\n}}\n",
                        config.target.name, config.target.javascriptCall(config.setting));
    return text;
}

std::string luaConfig(const Config& config)
{
    return CodeForm(config, "--")
        .setParameters("  {snake_name} = {value},", luaString)
        .setLayers("    [{name}] = {index},", luaString)
        .setAxes("worldMin", "min_{x} = {min}")
        .setAxes("worldMax", "max_{x} = {max}")
        .fill(R"({heading}
return {{
  target = "{target}",
  numbers = "{numbers}",
{parameters}  world = {{ {worldMin}, {worldMax} }},

  -- These count from 0, and so do the masks.
  layers = {{
{layers}
  }},
  -- {onMasks}
  collision_masks = {{ [0] = {masks} }},
  -- {onQueries}
  query_layers = {queries},
  -- {onPassives}
  passive_layers = {passives},
}}
)");
}

} // namespace gridtune
