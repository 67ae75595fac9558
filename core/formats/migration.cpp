#include "core/formats/migration.hpp"

#include "core/formats/text/text_file.hpp"

#include <fstream>
#include <ranges>

namespace gridtune {
namespace {

/// A file that cannot be read gets none, and fails when it is read as a recording.
std::string version1Encoding(const std::filesystem::path& path)
{
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored))
        return {};
    std::string start(4, ' ');
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    if (start[1] == 0 && start[3] == 0)
        return "UTF-16LE";
    if (start[0] == 0 && start[2] == 0)
        return "UTF-16BE";

    auto text = TextStream::open(path);
    while (text && !text->hasUndecodedBytes() && !text->ahead().empty()) {
        text->skip(text->ahead().size());
        if (!text->refill())
            break;
    }
    return text && text->hasUndecodedBytes() ? "windows-1252" : "";
}

UnknownKeys renamed(const UnknownKeys& keys, std::initializer_list<std::string_view> taken)
{
    std::vector<UnknownKeys::Member> members(keys.members().begin(), keys.members().end());
    for (std::string& key : members | std::views::keys) {
        if (std::ranges::count(taken, key) == 0)
            continue;
        while (std::ranges::count(keys.members(), key, &UnknownKeys::Member::first) > 0)
            key.insert(0, "own_");
    }
    return UnknownKeys(std::move(members));
}

} // namespace

void migrateFromVersion1(Scene& scene)
{
    scene.unknownKeys.top = renamed(scene.unknownKeys.top, {"queries", "other_scenes"});
    for (Layer layer = 0; layer < scene.layers.count(); ++layer)
        scene.layers.setUnknownKeys(layer, renamed(scene.layers.unknownKeys(layer), {"swept", "vanishes"}));
    for (Emitter& emitter : scene.emitters)
        emitter.unknownKeys = renamed(emitter.unknownKeys, {"swept", "attach_to", "aim_at", "chase"});
    for (auto& object : scene.objects) {
        UnknownKeys keys = renamed(object->unknownKeys, {"waypoints", "attach_to", "chase"});
        if (keys != object->unknownKeys) {
            Object migrated = *object;
            migrated.unknownKeys = std::move(keys);
            object = std::make_shared<const Object>(std::move(migrated));
        }
    }
}

void migrateFromVersion1(RecordingLink& link)
{
    link.options =
        withFallback(link.options, {.encoding = version1Encoding(link.path),
                                    .plane = link.options.is3d ? std::nullopt : std::optional(Plane::Xy)});
}

} // namespace gridtune
