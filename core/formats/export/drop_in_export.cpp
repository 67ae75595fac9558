#include "core/formats/export/drop_in_export.hpp"

#include "core/base/text.hpp"
#include "core/formats/export/drop_in_language.hpp"

#include <QFile>

#include <tuple>

namespace gridtune {
namespace {

constexpr std::string_view sceneBlockBegins = "gridtune: begin scene";
constexpr std::string_view sceneBlockEnds = "gridtune: end scene";

const DropInLanguage* rowOf(const ExportFormat& format)
{
    const auto row = std::ranges::find(dropInLanguageTable(), format.name, &DropInLanguage::name);
    return row == dropInLanguageTable().end() ? nullptr : &*row;
}

/// By its name, its title or its extension, in any letter case: "csharp", "C#" or "cs".
const ExportFormat* formatCalled(std::string_view word)
{
    const std::string lower = inLowerCase(trimmed(word));
    for (const ExportFormat& format : exportFormats()) {
        if (lower == format.name || lower == inLowerCase(format.title))
            return &format;
    }
    return std::ranges::all_of(lower, [](char c) { return c >= 'a' && c <= 'z'; })
               ? exportFormatOf("name." + lower)
               : nullptr;
}

Result<const ExportFormat*> findDropInLanguage(std::string_view word)
{
    const ExportFormat* format = formatCalled(word);
    if (format && rowOf(*format))
        return format;
    std::string names;
    for (const DropInLanguage& row : dropInLanguageTable())
        names.append(names.empty() ? "" : ", ").append(row.name);
    const bool isCpp = format && format->name == "cpp";
    return fail(fmt::format("there is no drop-in for {}{}; the languages are: {}", inQuotes(word),
                            isCpp ? ", since a C++ game links the gridtune library" : "", names));
}

/// A drop-in has at least one layer, since each object is in one.
Layers dropInLayersOf(const Scene& scene)
{
    Layers layers = scene.layers;
    if (layers.count() == 0)
        layers.findOrAdd(defaultLayerName).value();
    return layers;
}

/// The first of the layers that suit an example best: one that is stored, has objects, queries, and meets the
/// most layers.
Layer exampleLayerOf(const Scene& scene, const Layers& layers)
{
    const auto rankOf = [&](Layer n) {
        const auto meetings = std::ranges::count_if(
            layers.collisions(), [&](const auto& pair) { return pair.first == n || pair.second == n; });
        return std::tuple(!layers.isQuery(n), scene.uses(n), !layers.isPassive(n), meetings);
    };
    Layer best = 0;
    for (Layer layer = 1; layer < layers.count(); ++layer)
        best = rankOf(layer) > rankOf(best) ? layer : best;
    return best;
}

/// The first query layer, or else that of the first query. It is `anyLayer` if that has none.
std::optional<Layer> exampleQueryLayerOf(const Scene& scene)
{
    for (Layer layer = 0; layer < scene.layers.count(); ++layer) {
        if (scene.layers.isQuery(layer))
            return layer;
    }
    if (!scene.queries.empty())
        return scene.queries.front().layer;
    if (!scene.recording || !scene.recording->source->hasQueryColumn())
        return std::nullopt;
    const RecordingLink& recording = *scene.recording;
    for (int frame = 0; frame < recording.source->frameCount(); ++frame) {
        if (const std::vector<Query> queries = recording.source->queriesIn(frame); !queries.empty()) {
            const Layer own = queries.front().layer;
            return own < recording.layers.size() ? scene.layers.find(recording.layers[own]).value_or(anyLayer)
                                                 : anyLayer;
        }
    }
    return std::nullopt;
}

std::string shippedFileOf(const DropIn& dropIn)
{
    const bool isHash = dropIn.target->structure == Structure::Hash;
    QFile file(QString::fromStdString(
        fmt::format(":/dropins/{}.{}", isHash ? "spatial_hash" : "quadtree", dropIn.language->extension)));
    return file.open(QFile::ReadOnly | QFile::Text) ? file.readAll().toStdString() : std::string();
}

/// Those that end with a line break, which is left out.
std::vector<std::string_view> wholeLinesOf(std::string_view text)
{
    std::vector<std::string_view> lines;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1))
        lines.push_back(text.substr(0, end));
    return lines;
}

/// Without the lines for the other dimension, nor the directives around them.
std::string inDimensions(std::string_view code, int dimensions)
{
    std::string kept;
    std::optional<int> only;
    for (const std::string_view line : wholeLinesOf(code)) {
        const std::string_view words = trimmed(line);
        if (words == "#if BROADPHASE_3D")
            only = 3;
        else if (only && words == "#else")
            only = 2;
        else if (only && words == "#endif")
            only.reset();
        else if (only.value_or(dimensions) == dimensions)
            kept.append(line) += '\n';
    }
    return kept;
}

/// `margin` and `gap` stand before each line, but an empty line has no gap.
std::string withMargin(std::string_view text, std::string_view margin, std::string_view gap)
{
    std::string result;
    for (const std::string_view line : wholeLinesOf(text))
        result.append(margin).append(line.empty() ? "" : gap).append(line) += '\n';
    return result;
}

std::string sceneBlockOf(const DropIn& dropIn, const Scene& scene, const Setting& setting,
                         const std::filesystem::path& path)
{
    const DropInLanguage& language = *rowOf(*dropIn.language);
    const Layers layers = dropInLayersOf(scene);
    Config config{*dropIn.target, scene.world, completed(dropIn.target->parameters, setting), layers,
                  scene.numbers};
    // The upkeep is a matter of which calls the game makes.
    config.setting.erase(upkeepName);
    CodeForm form(config, language.comment);
    return fmt::format(
        "{0} A game uses it like this:\n{0}\n{1}\n{2}", language.comment,
        withMargin(dropInUsage(dropIn, scene, setting, path), language.comment, language.sampleIndent),
        language.constants(form, config));
}

} // namespace

std::vector<const ExportFormat*> dropInLanguages()
{
    std::vector<const ExportFormat*> formats;
    for (const DropInLanguage& row : dropInLanguageTable())
        formats.push_back(findExportFormat(row.name).value());
    return formats;
}

std::vector<const TargetKind*> dropInTargets()
{
    return {findTarget("hash").value(), findTarget(defaultTargetName).value()};
}

Result<DropIn> findDropIn(std::string_view language, std::string_view target, int dimensions)
{
    const auto format = findDropInLanguage(language);
    if (!format)
        return fail(format.error());
    if (dimensions > rowOf(**format)->mostDimensions)
        return fail(fmt::format("the {} drop-ins are 2D only, and this scene is 3D; those for csharp do 3D",
                                (*format)->title));
    const std::string_view name = target.empty() ? defaultTargetName : target;
    const std::vector<const TargetKind*> kinds = dropInTargets();
    if (const auto kind = std::ranges::find(kinds, name, &TargetKind::name); kind != kinds.end())
        return DropIn{*format, *kind};
    return fail(fmt::format("the target {} has no drop-in; the targets that have one are: {} ({}), {} ({})",
                            inQuotes(name), kinds[0]->name, structureNameOf(*kinds[0], dimensions),
                            kinds[1]->name, structureNameOf(*kinds[1], dimensions)));
}

std::string_view structureNameOf(const TargetKind& target, int dimensions)
{
    if (target.structure == Structure::Hash)
        return "spatial hash";
    return dimensions == 3 ? "octree" : "quadtree";
}

std::filesystem::path dropInFileName(const ExportFormat& language)
{
    return fmt::format("{}.{}", rowOf(language)->stem, language.extension);
}

std::string dropInSource(const DropIn& dropIn, const Scene& scene, const Setting& setting,
                         const std::filesystem::path& path)
{
    // The scene's text goes in last, so that no layer's name is read as a marker or a directive.
    const std::string code = inDimensions(shippedFileOf(dropIn), scene.dimensions());
    const std::size_t begin = code.rfind('\n', code.find(sceneBlockBegins)) + 1;
    const std::size_t end = code.find('\n', code.find(sceneBlockEnds)) + 1;
    const std::string indent = code.substr(begin, code.find_first_not_of(" \t", begin) - begin);
    return code.substr(0, begin) + withMargin(sceneBlockOf(dropIn, scene, setting, path), "", indent) +
           code.substr(end);
}

std::string dropInUsage(const DropIn& dropIn, const Scene& scene, const Setting& setting,
                        const std::filesystem::path& path)
{
    const DropInLanguage& language = *rowOf(*dropIn.language);
    const GameLoop& loop = language.loop;
    const Layers layers = dropInLayersOf(scene);
    const Layer stored = exampleLayerOf(scene, layers);
    const std::optional<Layer> querying = exampleQueryLayerOf(scene);
    const bool updates = updatesInPlace(completed(dropIn.target->parameters, setting));
    const std::string text = fmt::format("{}{}{}{}", loop.start, updates ? loop.update : loop.rebuild,
                                         loop.pairs, querying ? loop.query : "");
    const Layer masked = querying.value_or(anyLayer) == anyLayer ? stored : *querying;
    const bool isNamed = exportFormatOf(path) == dropIn.language;
    return fmt::format(
        fmt::runtime(text),
        fmt::arg("module", language.moduleOf(isNamed ? path : dropInFileName(*dropIn.language))),
        fmt::arg("layer", language.layerOf(layers, stored)),
        fmt::arg("queryLayer", language.layerOf(layers, masked)));
}

} // namespace gridtune
