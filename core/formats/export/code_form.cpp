#include "core/formats/export/code_form.hpp"

#include "core/formats/export/code_text.hpp"
#include "core/formats/scene_keys.hpp"

#include <QString>

namespace gridtune {
namespace {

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

/// A length is real even where it is whole, so that a game does not divide integers by mistake.
std::pair<std::string_view, std::string> typedLiteralOf(const Parameter& parameter,
                                                        const ParameterValue& value, CodeForm::Quote quote,
                                                        const TypeNames& types)
{
    if (!value.isNumber())
        return {types.text, quote(value.text())};
    if (parameter.scale == Parameter::Scale::Length && !types.real.empty())
        return {types.real, realLiteral(value.number())};
    return {types.whole, value.text()};
}

} // namespace

CodeForm::CodeForm(const Config& config, std::string_view comment)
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

CodeForm& CodeForm::set(const char* name, const std::string& value)
{
    m_values.push_back(fmt::arg(name, value));
    return *this;
}

CodeForm& CodeForm::setAxes(const char* name, std::string_view item)
{
    constexpr std::array sides{"width", "height", "depth"};
    std::string list;
    for (int axis = 0; axis < dimensionsOf(m_world); ++axis)
        list.append(axis == 0 ? "" : ", ")
            .append(fmt::format(fmt::runtime(item), fmt::arg("x", axisNames[axis]),
                                fmt::arg("X", "XYZ"[axis]), fmt::arg("min", realLiteral(m_world.min[axis])),
                                fmt::arg("max", realLiteral(m_world.max[axis])),
                                fmt::arg("size", realLiteral(sizeOf(m_world)[axis])),
                                fmt::arg("side", sides[axis])));
    return set(name, list);
}

CodeForm& CodeForm::setLayers(std::string_view line, Quote quote)
{
    const std::vector<std::string> words = layerWords(m_layers);
    set("names", eachLayer(m_layers, ", ", [&](Layer layer) { return quote(m_layers.name(layer)); }));
    return set("layers", eachLayer(m_layers, "\n", [&](Layer layer) {
                   return fmt::format(fmt::runtime(line), fmt::arg("word", words[layer]),
                                      fmt::arg("name", quote(m_layers.name(layer))),
                                      fmt::arg("index", layer));
               }));
}

CodeForm& CodeForm::setParameters(std::string_view line, Quote quote, TypeNames types)
{
    std::string lines;
    for (const Parameter& parameter : m_config.target.parameters) {
        const ParameterValue* value = m_config.setting.find(parameter.name);
        if (!value)
            continue;
        const auto [type, literal] = typedLiteralOf(parameter, *value, quote, types);
        const std::string camel = camelCase(parameter.name);
        lines += fmt::format(
                     fmt::runtime(line), fmt::arg("type", type), fmt::arg("value", literal),
                     fmt::arg("snake_name", parameter.name),
                     fmt::arg("SNAKE_NAME", QString::fromStdString(parameter.name).toUpper().toStdString()),
                     fmt::arg("camelName", parameter.name.front() + camel.substr(1)),
                     fmt::arg("CamelName", camel)) +
                 '\n';
    }
    return set("parameters", lines);
}

} // namespace gridtune
