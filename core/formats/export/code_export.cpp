#include "core/formats/export/code_export.hpp"

#include "core/formats/export/code_text.hpp"
#include "core/formats/scene_keys.hpp"
#include "core/targets/library/grid_frame.hpp"

#include <QString>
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

/// What the setting means, in the lines of a comment.
std::string assumptionOf(const TargetKind& target, std::string_view comment)
{
    if (target.structure == Structure::Tree)
        return fmt::format("It assumes that a cell\n{} splits when {}.", comment, splitCondition);
    if (target.structure == Structure::Hash)
        return fmt::format(
            "It assumes that an object is in\n{} every cell from floor(min / size) to floor(max / size).",
            comment);
    return "It tests every pair.";
}

/// What a language calls the types of a whole number, a real one and a text. One that never divides as
/// integers needs none.
struct TypeNames {
    std::string_view whole{};
    std::string_view real{};
    std::string_view text{};
};

/// A length is real even where it is whole, so that a game does not divide integers by mistake.
std::pair<std::string_view, std::string>
typedLiteralOf(const Parameter& parameter, const ParameterValue& value, Quote quote, const TypeNames& types)
{
    if (!value.isNumber())
        return {types.text, quote(value.text())};
    if (parameter.scale == Parameter::Scale::Length && !types.real.empty())
        return {types.real, realLiteral(value.number())};
    return {types.whole, value.text()};
}

/// A file's text with named gaps, and the values that all the languages write alike.
class Form {
public:
    Form(const Config& config, std::string_view comment)
        : m_config(config), m_world(config.world), m_layers(config.layers)
    {
        set("heading", fmt::format("{} Written by gridtune, and tuned for the target {}. {}", comment,
                                   config.target.name, assumptionOf(config.target, comment)));
        set("target", std::string(config.target.name));
        set("numbers", std::string(numbersNames.of(config.numbers)));
        set("dimensions", std::to_string(dimensionsOf(m_world)));
        setAxes("min", "{min}").setAxes("max", "{max}");
        set("masks", eachLayer(m_layers, ", ", [&](Layer a) {
                return maskOf(m_layers, [&](Layer b) { return m_layers.collide(a, b); });
            }));
        set("queries", maskOf(m_layers, [&](Layer layer) { return m_layers.isQuery(layer); }));
        set("onMasks", "Bit b of the mask of layer a is set if a collides with b.");
        set("onQueries", "A bit for each layer whose objects only query, and are not stored.");
        set("passives", maskOf(m_layers, [&](Layer layer) { return m_layers.isPassive(layer); }));
        set("onPassives", "A bit for each layer whose objects are stored, and never query.");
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

    /// Sets `parameters` to a `line` for each. That is given its `type`, its `value`, and its name as
    /// `snake_name`, `SNAKE_NAME`, `camelName` and `CamelName`.
    Form& setParameters(std::string_view line, Quote quote, TypeNames types = {})
    {
        std::string lines;
        for (const Parameter& parameter : m_config.target.parameters) {
            const ParameterValue* value = m_config.setting.find(parameter.name);
            if (!value)
                continue;
            const auto [type, literal] = typedLiteralOf(parameter, *value, quote, types);
            const std::string camel = camelCase(parameter.name);
            lines += fmt::format(fmt::runtime(line), fmt::arg("type", type), fmt::arg("value", literal),
                                 fmt::arg("snake_name", parameter.name),
                                 fmt::arg("SNAKE_NAME",
                                          QString::fromStdString(parameter.name).toUpper().toStdString()),
                                 fmt::arg("camelName", parameter.name.front() + camel.substr(1)),
                                 fmt::arg("CamelName", camel)) +
                     '\n';
        }
        return set("parameters", lines);
    }

    std::string fill(std::string_view text) const { return fmt::vformat(text, m_values); }

private:
    const Config& m_config;
    Bounds m_world;
    const Layers& m_layers;
    fmt::dynamic_format_arg_store<fmt::format_context> m_values;
};

constexpr std::string_view ifLibraryIsThere =
    "#if __has_include(<gridtune/grid.hpp>) && defined(__cpp_impl_three_way_comparison)";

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
    return Form(config, "//")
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
    return Form(config, "//")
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
    return Form(config, "#")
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
    // Written plainly, this one key would set the object's prototype.
    const Quote key = [](std::string_view name) {
        return name == "__proto__" ? '[' + utf16String(name) + ']' : utf16String(name);
    };
    std::string text = Form(config, "//")
                           .setParameters("export const {camelName} = {value};", utf16String)
                           .setLayers("  {name}: {index},", key)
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
    return Form(config, "--")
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
