#include "core/formats/export/code_export.hpp"

#include "core/formats/export/code_text.hpp"
#include "core/formats/scene_keys.hpp"
#include "core/targets/grid_frame.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

namespace gridtune {
namespace {

using Quote = std::string (*)(std::string_view);

/// Bit n is set for each layer n that passes.
template <class Test>
std::string maskOf(const Layers& layers, const Test& passes)
{
    std::uint32_t mask = 0;
    for (Layer layer = 0; layer < layers.count(); ++layer)
        mask |= static_cast<std::uint32_t>(passes(layer)) << layer;
    return fmt::format("0x{:X}", mask);
}

/// What `textOf` gives for each layer, with `separator` between.
template <class Text>
std::string eachLayer(const Layers& layers, std::string_view separator, const Text& textOf)
{
    std::string text;
    for (Layer layer = 0; layer < layers.count(); ++layer)
        text.append(layer == 0 ? "" : separator).append(textOf(layer));
    return text;
}

/// A file's text with named gaps, and the values that all the languages write alike.
class Form {
public:
    Form(const Config& config, std::string_view comment) : m_world(config.world), m_layers(config.layers)
    {
        set("heading",
            fmt::format("{0} Written by gridtune, and tuned for the target {1}. It assumes that a cell\n"
                        "{0} splits when {2}.",
                        comment, config.target.name, splitCondition));
        set("target", std::string(config.target.name));
        set("depth", std::to_string(config.setting.maxDepth));
        set("limit", std::to_string(config.setting.cellLimit));
        set("numbers", std::string(numbersNames.of(config.numbers)));
        set("dimensions", std::to_string(dimensionsOf(m_world)));
        setAxes("min", "{min}").setAxes("max", "{max}");
        set("masks", eachLayer(m_layers, ", ", [&](Layer a) {
                return maskOf(m_layers, [&](Layer b) { return m_layers.collide(a, b); });
            }));
        set("queries", maskOf(m_layers, [&](Layer layer) { return m_layers.isQuery(layer); }));
        set("onMasks", "Bit b of the mask of layer a is set if a collides with b.");
        set("onQueries", "A bit for each layer whose objects only ask the tree, and are not stored in it.");
    }

    Form& set(const char* name, const std::string& value)
    {
        m_values.push_back(fmt::arg(name, value));
        return *this;
    }

    /// Sets `name` to a list with an `item` for each axis of the world. That is given the axis as `x`
    /// and `X`, the world's `min`, `max` and `size` along it, and the word for that size as `side`.
    Form& setAxes(const char* name, std::string_view item)
    {
        constexpr std::array sides{"width", "height", "depth"};
        std::string list;
        for (int axis = 0; axis < dimensionsOf(m_world); ++axis)
            list.append(axis == 0 ? "" : ", ")
                .append(fmt::format(
                    fmt::runtime(item), fmt::arg("x", axisNames[axis]), fmt::arg("X", "XYZ"[axis]),
                    fmt::arg("min", realLiteral(m_world.min[axis])),
                    fmt::arg("max", realLiteral(m_world.max[axis])),
                    fmt::arg("size", realLiteral(sizeOf(m_world)[axis])), fmt::arg("side", sides[axis])));
        return set(name, list);
    }

    /// Sets `layers` to a `line` for each, which is given its `word`, its quoted `name` and its `index`.
    Form& setLayers(std::string_view line, Quote quote)
    {
        const std::vector<std::string> words = layerWords(m_layers);
        set("names", eachLayer(m_layers, ", ", [&](Layer layer) { return quote(m_layers.name(layer)); }));
        return set("layers", eachLayer(m_layers, "\n", [&](Layer layer) {
                       return fmt::format(fmt::runtime(line), fmt::arg("word", words[layer]),
                                          fmt::arg("name", quote(m_layers.name(layer))),
                                          fmt::arg("index", layer));
                   }));
    }

    std::string fill(std::string_view text) const { return fmt::vformat(text, m_values); }

private:
    Bounds m_world;
    const Layers& m_layers;
    fmt::dynamic_format_arg_store<fmt::format_context> m_values;
};

std::string cppMatrix(const Layers& layers)
{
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

} // namespace

std::string cppConfig(const Config& config)
{
    const int dimensions = dimensionsOf(config.world);
    const std::string type = config.numbers == Numbers::Fixed
                                 ? fmt::format("Grid<{}, ::gridtune::Fixed>", dimensions)
                                 : fmt::format("Grid{}", dimensions);
    return Form(config, "//")
        .setLayers("constexpr unsigned layer{word} = {index};", cppString)
        .set("count", std::to_string(config.layers.count()))
        .set("type", type)
        .set("gridWorld", std::visit([&](auto grid) { return cppWorld(grid, config.world); },
                                     gridTypeOf(dimensions, config.numbers)))
        .set("matrix", cppMatrix(config.layers))
        .fill(R"({heading}
#pragma once

#if __has_include(<gridtune/grid.hpp>) && defined(__cpp_impl_three_way_comparison)
#include <gridtune/grid.hpp>
#endif

// Not inline, so that each source file keeps the config that it includes.
namespace gridtune_config {{

constexpr const char* target = "{target}";
constexpr const char* numbers = "{numbers}";
constexpr int maxDepth = {depth};
constexpr int cellLimit = {limit};
constexpr double worldMin[] = {{{min}}};
constexpr double worldMax[] = {{{max}}};

{layers}
constexpr unsigned numberOfLayers = {count};
constexpr const char* namesOfLayers[] = {{{names}}};
// {onMasks}
constexpr unsigned collisionMasks[] = {{{masks}}};
// {onQueries}
constexpr unsigned queryLayers = {queries};

#if __has_include(<gridtune/grid.hpp>) && defined(__cpp_impl_three_way_comparison)
// For the constructor: gridtune::{type} grid(gridtune_config::grid);
constexpr ::gridtune::{type}::Settings grid{{
    .world = {gridWorld},
    .maxDepth = maxDepth,
    .cellLimit = cellLimit,
    .layers = {matrix},
}};
#endif

}} // namespace gridtune_config
)");
}

std::string csharpConfig(const Config& config)
{
    return Form(config, "//")
        .setLayers("    public const int Layer{word} = {index};", utf16String)
        .setAxes("worldMin", "WorldMin{X} = {min}")
        .setAxes("worldMax", "WorldMax{X} = {max}")
        .fill(R"({heading}
public static class GridtuneConfig
{{
    public const string Target = "{target}";
    public const string Numbers = "{numbers}";
    public const int MaxDepth = {depth};
    public const int CellLimit = {limit};
    public const double {worldMin};
    public const double {worldMax};

{layers}
    public static readonly string[] NamesOfLayers = {{ {names} }};
    // {onMasks}
    public static readonly uint[] CollisionMasks = {{ {masks} }};
    // {onQueries}
    public const uint QueryLayers = {queries};
}}
)");
}

std::string gdscriptConfig(const Config& config)
{
    return Form(config, "#").setLayers("\t{name}: {index},", gdscriptString).fill(R"({heading}

const TARGET = "{target}"
const NUMBERS = "{numbers}"
const MAX_DEPTH = {depth}
const CELL_LIMIT = {limit}
const WORLD_MIN = Vector{dimensions}({min})
const WORLD_MAX = Vector{dimensions}({max})

const LAYERS = {{
{layers}
}}
# {onMasks}
const COLLISION_MASKS = [{masks}]
# {onQueries}
const QUERY_LAYERS = {queries}
)");
}

std::string javascriptConfig(const Config& config)
{
    // Written plainly, this one key would set the object's prototype.
    const Quote key = [](std::string_view name) {
        return name == "__proto__" ? '[' + utf16String(name) + ']' : utf16String(name);
    };
    std::string text = Form(config, "//")
                           .setLayers("  {name}: {index},", key)
                           .setAxes("corner", "{x}: {min}")
                           .setAxes("size", "{side}: {size}")
                           .fill(R"({heading}

export const target = "{target}";
export const numbers = "{numbers}";
export const maxDepth = {depth};
export const cellLimit = {limit};
export const world = {{ {corner}, {size} }};

export const layers = {{
{layers}
}};
// {onMasks}
export const collisionMasks = [{masks}];
// {onQueries}
export const queryLayers = {queries};
)");
    if (const std::string_view call = config.target.javascriptCall; !call.empty())
        text +=
            fmt::format("\n// Pass the Quadtree class of {}.\nexport function createQuadtree(Quadtree) {{\n"
                        "  return {};\n}}\n",
                        config.target.name, call);
    return text;
}

std::string luaConfig(const Config& config)
{
    return Form(config, "--")
        .setLayers("    [{name}] = {index},", luaString)
        .setAxes("worldMin", "min_{x} = {min}")
        .setAxes("worldMax", "max_{x} = {max}")
        .fill(R"({heading}
return {{
  target = "{target}",
  numbers = "{numbers}",
  max_depth = {depth},
  cell_limit = {limit},
  world = {{ {worldMin}, {worldMax} }},

  -- These count from 0, and so do the masks.
  layers = {{
{layers}
  }},
  -- {onMasks}
  collision_masks = {{ [0] = {masks} }},
  -- {onQueries}
  query_layers = {queries},
}}
)");
}

} // namespace gridtune
