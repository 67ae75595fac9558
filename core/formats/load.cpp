#include "core/formats/load.hpp"

#include "core/base/limits.hpp"
#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/formats/file_kind.hpp"
#include "core/formats/migration.hpp"
#include "core/formats/output_file.hpp"
#include "core/formats/recording/recorded_scene.hpp"
#include "core/formats/recording/recording_reader.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/tiled/map_reader.hpp"
#include "core/formats/tiled/map_scene.hpp"
#include "core/formats/xml/xml_text.hpp"
#include "core/scene/scene_warnings.hpp"

#include <utility>

namespace gridtune {
namespace {

namespace fs = std::filesystem;

class Loader {
public:
    Loader(const fs::path& path, const Overrides& overrides, const std::stop_token& stop,
           LoadAttempt& attempt)
        : m_path(path), m_overrides(overrides), m_stop(stop), m_attempt(attempt)
    {
    }

    Result<LoadedScene> load()
    {
        m_attempt.fileStamp = FileStamp::of(m_path);
        auto opened = TextStream::open(m_path, importOptions().encoding);
        if (const auto known = checkNotAForeignLevel(m_path, opened ? opened->ahead() : ""); !known)
            return fail(known.error());
        auto loaded = std::move(opened).and_then([&](TextStream text) { return read(std::move(text)); });
        if (const auto adjusted = loaded ? adjust(*loaded) : Result<>(); !adjusted)
            return fail(adjusted.error());
        return loaded;
    }

private:
    const ImportOptions& importOptions() const
    {
        return m_overrides.recording ? m_overrides.recording->options : m_overrides.import;
    }

    Result<LoadedScene> read(TextStream text)
    {
        if (trimmed(text.ahead()).empty() && text.ahead().size() <= limits::lineBytes)
            return fail("the file is empty");
        const FileKind kind = kindOfFile(m_path, text.ahead());
        if (kind == FileKind::Recording)
            return readOwnRecording(std::move(text));
        if (kind == FileKind::Map)
            return readAsMap(std::move(text));
        if (kind == FileKind::Pattern)
            return takeXml(std::move(text), m_path).and_then(sceneOfPattern).map([](Scene scene) {
                return LoadedScene{std::move(scene), FileKind::Pattern};
            });
        // The encoding was meant for the recording that the scene links to.
        auto own = importOptions().encoding.empty() ? std::move(text) : TextStream::open(m_path);
        return std::move(own).and_then(takeUnicode).and_then([&](const std::string& whole) {
            return readAsScene(whole);
        });
    }

    Result<LoadedScene> readAsScene(const std::string& text)
    {
        auto loaded =
            readScene(text, [&](RecordingLink& link, int version) { return complete(link, version); });
        if (!loaded && extensionOf(m_path) != ".gridtune" && text.find("\"format\"") == std::string::npos)
            loaded.error().remedy =
                "a recording in JSON must be a list of rows, or have one row on each line";
        if (loaded)
            locate(loaded->scene.otherScenes);
        return loaded;
    }

    Result<LoadedScene> readAsMap(TextStream text)
    {
        MapReport& report = m_attempt.map.emplace();
        // The files that a map names lie beside the map itself, and not beside a link to it.
        std::error_code ignored;
        const fs::path folder = (fs::is_symlink(m_path, ignored) ? resolved(m_path) : m_path).parent_path();
        return takeXml(std::move(text), m_path)
            .and_then([&](const std::string& whole) { return tiled::readMap(whole, folder, m_stop); })
            .and_then([&](const tiled::Map& map) {
                return tiled::sceneOfMap(map, m_overrides.solidLayers, report, m_stop);
            });
    }

    /// Makes the paths absolute, and drops repeats and the file itself.
    void locate(std::vector<fs::path>& otherScenes) const
    {
        const fs::path own = resolved(m_path);
        for (const fs::path& written : std::exchange(otherScenes, {})) {
            const fs::path path = resolved(own.parent_path() / written);
            if (path != own && std::ranges::count(otherScenes, path) == 0)
                otherScenes.push_back(path);
        }
    }

    /// From the stream that is open already, since a pipe cannot be opened twice.
    Result<LoadedScene> readOwnRecording(TextStream text)
    {
        RecordingLink& link = m_attempt.recording.emplace(
            m_overrides.recording.value_or(RecordingLink{resolved(m_path), m_overrides.import}));
        m_attempt.recordingStamp = {link.path, m_attempt.fileStamp.revision};
        const auto source = link.source
                                ? link.source
                                : readRecording(std::move(text), link.options, m_attempt.report, m_stop);
        if (!source)
            return fail(source.error());
        link.source = *source;
        return LoadedScene{sceneOfRecording(link), FileKind::Recording};
    }

    Result<> complete(RecordingLink& link, int version)
    {
        if (!link.rows)
            link.path = resolved(resolved(m_path).parent_path() / link.path);
        ImportOptions given = m_overrides.import;
        given.is3d = link.options.is3d;
        link.options = withFallback(given, link.options);
        link = m_overrides.recording.value_or(link);
        if (version == 1 && !link.source)
            migrateFromVersion1(link);
        m_attempt.recordingStamp = FileStamp::of(link.path);
        auto read = link.source ? Result<>() : readLinked(link, m_attempt.report, m_stop);
        m_attempt.report.remarks.clear();
        m_attempt.recording = link;
        return read;
    }

    Result<> adjust(LoadedScene& loaded) const
    {
        const ImportOptions& import = m_overrides.import;
        if (import.is3d && !m_overrides.recording && loaded.scene.dimensions() == 2)
            return fail("the file's world is 2D", "--3d");
        if (import.plane && !m_overrides.recording && loaded.scene.dimensions() == 3)
            return fail("a 3D scene has all three axes", "--plane");
        const bool isDecoded = loaded.kind == FileKind::Pattern || loaded.kind == FileKind::Map;
        const ImportOptions ofAnyFile{.is3d = import.is3d, .encoding = isDecoded ? import.encoding : ""};
        if (!loaded.scene.recording && import != ofAnyFile)
            loaded.warnings.emplace_back("--columns, --radius, --origin, --decimal, --encoding, --plane, "
                                         "--angles and --skip-bad-rows apply only to recordings");
        if (!m_overrides.solidLayers.empty() && loaded.kind != FileKind::Map)
            loaded.warnings.emplace_back("--solid applies only to Tiled maps");
        if (m_overrides.rank &&
            std::ranges::count(loaded.scene.emitters, Pattern::BulletMl, &Emitter::pattern) == 0)
            loaded.warnings.emplace_back("--rank applies only to BulletML");
        if (auto applied = m_overrides.config.empty() ? Result<>() : applyConfig(loaded, m_overrides.config);
            !applied)
            return applied;
        return applyOverrides(loaded.scene, m_overrides).map([&](Warnings warnings) {
            std::ranges::move(warnings, std::back_inserter(loaded.warnings));
            for (const auto& warningsOf : {idleLayerWarnings, sharedIdWarnings, outsideWorldWarnings})
                std::ranges::move(warningsOf(loaded.scene), std::back_inserter(loaded.warnings));
        });
    }

    const fs::path& m_path;
    const Overrides& m_overrides;
    const std::stop_token& m_stop;
    LoadAttempt& m_attempt;
};

} // namespace

Warnings LoadAttempt::allWarnings(const fs::path& path) const
{
    Warnings all = loaded->warnings;
    for (const Error& note : report.allNotes())
        all.push_back(note.inFile(path.string()).message());
    if (map && map->note)
        all.push_back(map->note->inFile(path.string()).message());
    return all;
}

LoadAttempt attemptLoad(const fs::path& path, const Overrides& overrides, const std::stop_token& stop)
{
    LoadAttempt attempt;
    attempt.loaded = Loader(path, overrides, stop, attempt).load().map_error([&](const Error& error) {
        return error.inFile(path.string());
    });
    if (attempt.loaded) {
        for (std::string& warning : attempt.loaded->warnings)
            warning = Error{warning}.inFile(path.string()).message();
    }
    return attempt;
}

Result<LoadedScene> loadScene(const fs::path& path, const Overrides& overrides, const std::stop_token& stop)
{
    LoadAttempt attempt = attemptLoad(path, overrides, stop);
    if (attempt.loaded)
        attempt.loaded->warnings = attempt.allWarnings(path);
    return std::move(attempt.loaded);
}

Result<> applyConfig(LoadedScene& loaded, const fs::path& path)
{
    const auto config = loadScene(path);
    if (!config)
        return fail(config.error());
    if (config->kind != FileKind::Config)
        return fail(Error{"this is no config; one is written by exporting to JSON"}.inFile(path.string()));
    for (const std::string& warning : config->warnings)
        loaded.warnings.push_back("config " + warning);
    loaded.fromConfig = config->scene.grid.setting;
    return takeOverConfig(loaded.scene, config->scene, path).map([&](Warnings warnings) {
        std::ranges::move(warnings, std::back_inserter(loaded.warnings));
    });
}

} // namespace gridtune
