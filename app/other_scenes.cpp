#include "app/other_scenes.hpp"

#include "app/scene_code.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/output_path.hpp"

#include <fmt/format.h>

#include <set>

namespace gridtune::app {
namespace {

std::vector<std::string> otherFilesOf(const Request& request, const Scene& first)
{
    std::vector<std::string> named = request.moreFiles;
    std::error_code ignored;
    const std::filesystem::path here = std::filesystem::current_path(ignored);
    for (const std::filesystem::path& path : first.otherScenes)
        named.push_back(path.lexically_proximate(here).string());

    std::set<std::filesystem::path> seen{resolved(request.file)};
    std::erase_if(named, [&](const std::string& file) { return !seen.insert(resolved(file)).second; });
    return named;
}

/// A calm scene may have no bullets, so it borrows the layers of the first scene that an option mentions.
Overrides overridesForOthers(const Request& request, const Scene& first)
{
    Overrides overrides = request.overrides;
    overrides.target.reset();
    overrides.parameters.clear();
    for (Layer layer = 0; layer < first.layers.count(); ++layer) {
        const auto mentions = [name = inLowerCase(first.layers.name(layer))](const auto& option) {
            return (option.first == "--collide" || option.first.ends_with("-layer")) &&
                   inLowerCase(option.second).find(name) != std::string::npos;
        };
        if (std::ranges::any_of(request.sceneOptions, mentions))
            overrides.sharedLayers.push_back(first.layers.name(layer));
    }
    return overrides;
}

/// If an option has not settled it, the user may expect each file to keep what it says.
void noteIfChoiceDiffers(const Request& request, const Scene& first, const Scene& other,
                         const std::string& file)
{
    if (request.overrides.target || namesAdapter(request) || other.grid.target.empty() ||
        first.grid.target.empty())
        return;
    if (&kindOf(other.grid) != &kindOf(first.grid))
        note(fmt::format("{} is for {}, but it is tuned for {}, as {} is", file, other.grid.target,
                         first.grid.target, request.file));
    else if (request.overrides.parameters.empty() && settingOf(other.grid) != settingOf(first.grid))
        note(fmt::format("{} has a setting of its own, but the current one is that of {}", file,
                         request.file));
}

Result<SceneSnapshot> loadOtherScene(const std::string& file, const Request& request, const Scene& first)
{
    auto loaded = loadScene(file, overridesForOthers(request, first));
    if (const auto fits =
            loaded.and_then([&](const LoadedScene& other) { return checkCanJoin(other, first); });
        !fits)
        return fail(fits.error().inFile(file));
    warn(loaded->warnings);
    noteIfChoiceDiffers(request, first, loaded->scene, file);
    return std::make_shared<const Scene>(std::move(loaded->scene));
}

} // namespace

Result<TunedScenes> withOtherScenes(const Request& request, const SceneSnapshot& first)
{
    TunedScenes scenes{TunedScene{first, request.file}};
    if (!first || !request.command->takesSeveralScenes)
        return scenes;
    const std::vector<std::string> files = otherFilesOf(request, *first);
    if (files.size() >= limits::tunedScenes)
        return fail(overLimit(limits::tunedScenes, "scenes in one tuning"));
    for (const std::string& file : files) {
        auto scene = loadOtherScene(file, request, *first);
        if (!scene && std::ranges::count(request.moreFiles, file) == 0)
            return fail(Error{scene.error().message(), "other_scenes"}.inFile(request.file));
        if (!scene)
            return fail(scene.error());
        scenes.push_back({std::move(*scene), file});
    }
    return scenes;
}

} // namespace gridtune::app
