#include "app/drop_in_option.hpp"

#include "app/scene_options.hpp"
#include "core/formats/export/config_file.hpp"

#include <QRegularExpression>
#include <fmt/format.h>

namespace gridtune::app {
namespace {

constexpr const char* dropInOptionName = "--drop-in";

Error atDropInOption(Error error)
{
    error.place = dropInOptionName;
    return error;
}

std::string shellWordOf(const std::string& text)
{
    static const QRegularExpression plain(R"(\A[\w./,:+=@%-]+\z)");
    QString word = QString::fromStdString(text);
    return plain.match(word).hasMatch() ? text : '\'' + word.replace("'", "'\\''").toStdString() + '\'';
}

/// The scene options that were given, but for those that choose the target and its setting.
std::string worldAndLayerOptionsOf(const Request& request)
{
    std::string text;
    for (const auto& [name, value] : request.sceneOptions) {
        if (name == "--target" || name == "--set" || parameterBehind(name))
            continue;
        text += ' ' + name;
        if (!std::ranges::find(sceneOptions(), name, &SceneOption::name)->valueName.empty())
            text += (value.starts_with('-') ? '=' : ' ') + shellWordOf(value);
    }
    return text;
}

/// A game may well keep its own structure under the first of these names.
std::string unusedDropInName(const ExportFormat& language)
{
    const std::filesystem::path usual = dropInFileName(language);
    std::string name = usual.string();
    std::error_code ignored;
    for (int number = 2; std::filesystem::exists(name, ignored); ++number)
        name = fmt::format("{}{}.{}", usual.stem().string(), number, language.extension);
    return name;
}

} // namespace

Option dropInOption(const std::string& action)
{
    std::string help = action + ", a hash or a quadtree in one file. One of:";
    for (const ExportFormat* language : dropInLanguages())
        help.append(" ").append(language->name);
    return {dropInOptionName, help, "LANGUAGE"};
}

bool namesDropIn(const Request& request)
{
    return request.options.contains(dropInOptionName);
}

Result<const ExportFormat*> dropInLanguageOf(const Request& request)
{
    return findDropIn(request.options.at(dropInOptionName), defaultTargetName, 2)
        .map([](const DropIn& dropIn) { return dropIn.language; })
        .map_error(atDropInOption);
}

Result<> checkDropInOutput(const Request& request)
{
    return dropInLanguageOf(request).and_then(
        [&](const ExportFormat* language) { return checkDropInDestination(request.output, *language); });
}

Result<DropIn> dropInFor(const Request& request, const Scene& scene)
{
    const TargetKind& kind = kindOf(scene.grid);
    auto dropIn = findDropIn(request.options.at(dropInOptionName), kind.name, scene.dimensions())
                      .map_error(atDropInOption);
    if (!dropIn && std::ranges::count(dropInTargets(), &kind) == 0)
        dropIn.error().remedy = "name one with --target";
    if (dropIn && scene.numbers == Numbers::Fixed)
        warn({"the scene's numbers are fixed, but a drop-in computes in floating point"});
    return dropIn;
}

std::string exportCommandFor(const Request& request, const ExportFormat& language, const TargetChoice& choice)
{
    return fmt::format("gridtune export {}{} {} {} {} -o {}",
                       shellWordOf(request.file.starts_with('-') ? "./" + request.file : request.file),
                       worldAndLayerOptionsOf(request), dropInOptionName, language.name,
                       optionsFor(choice, {}), unusedDropInName(language));
}

void noteIfLibraryIsOutOfReach(const Scene& scene, const ExportFormat& format)
{
    if (!kindOf(scene.grid).isTimed() || std::ranges::count(dropInLanguages(), &format) == 0)
        return;
    const auto dropIn = findDropIn(format.name, defaultTargetName, scene.dimensions());
    note(fmt::format("a setting of the target gridtune is timed on the C++ library; {}",
                     dropIn ? fmt::format("--drop-in {} gives the same tree in {}, and tune times it there",
                                          format.name, format.title)
                            : "--drop-in has that tree in other languages, but " + dropIn.error().cause));
}

} // namespace gridtune::app
