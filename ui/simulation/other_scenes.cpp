#include "ui/simulation/other_scenes.hpp"

#include "core/base/limits.hpp"
#include "core/formats/output_path.hpp"
#include "core/tuning/sampling.hpp"

#include <utility>

namespace gridtune::ui {
namespace {

bool isUnread(const OtherScenes::Entry& entry)
{
    return !entry.outcome;
}

/// Weighing plays every frame, so a scene that cannot be tuned fails here, and does not take the others
/// along.
Result<TunedScene> weighed(Scene scene, const std::filesystem::path& path, const std::stop_token& stop)
{
    const auto snapshot = std::make_shared<const Scene>(std::move(scene));
    return frameLoadsOf(Playback(snapshot), {.stop = stop, .cores = 1}).map([&](std::vector<double>&& loads) {
        return TunedScene{snapshot, path.filename().string(), std::move(loads)};
    });
}

OtherScenes::Entry readOtherScene(const std::filesystem::path& path, const Scene& first,
                                  const std::stop_token& stop)
{
    OtherScenes::Entry entry{.path = path, .stamps = {FileStamp::of(path)}};
    if (!entry.stamps.front().exists()) {
        entry.outcome = fail(OtherScenes::tr("the file has been moved or deleted").toStdString());
        return entry;
    }
    LoadAttempt attempt = attemptLoad(path, {}, stop);
    entry.stamps.push_back(attempt.recordingStamp);
    entry.outcome = attempt.loaded.and_then([&](LoadedScene& loaded) {
        return checkCanJoin(loaded, first).and_then([&] {
            return weighed(std::move(loaded.scene), path, stop);
        });
    });
    return entry;
}

} // namespace

OtherScenes::OtherScenes(Document& document)
    : m_document(document),
      m_job(
          [this](const Error& error) {
              const std::filesystem::path path = std::ranges::find_if(m_entries, isUnread)->path;
              take({path, fail(error), {FileStamp::of(path)}});
          },
          Job::Urgency::Background)
{
    connect(&document, &Document::simulationChanged, this, &OtherScenes::followScene);
    // Whether a scene can join depends on the one that is open.
    connect(&document, &Document::replaced, this, [this] {
        if (!std::exchange(m_entries, {}).empty())
            readNext();
    });
    connect(&m_watch, &QTimer::timeout, this, &OtherScenes::poll);
    m_watch.start(400);
}

bool OtherScenes::isLoading() const
{
    return std::ranges::any_of(m_entries, isUnread);
}

TunedScenes OtherScenes::after(SceneSnapshot first) const
{
    TunedScenes scenes{TunedScene{std::move(first), tr("this scene").toStdString()}};
    for (const Entry& entry : m_entries) {
        if (entry.isReady())
            scenes.push_back(**entry.outcome);
    }
    return scenes;
}

std::vector<std::filesystem::path> OtherScenes::allInputs(const std::filesystem::path& ownFile) const
{
    std::vector<std::filesystem::path> paths = m_document.scene().otherScenes;
    paths.push_back(ownFile);
    for (const TunedScene& tuned : after(m_document.snapshot()))
        paths.push_back(tuned.scene->recordingPath());
    return paths;
}

Result<> OtherScenes::add(const std::vector<std::filesystem::path>& paths)
{
    Draft draft = m_document.draft();
    std::vector<std::filesystem::path>& listed = draft.scene.otherScenes;
    for (const std::filesystem::path& path : paths) {
        if (std::ranges::count(listed, resolved(path)) == 0)
            listed.push_back(resolved(path));
    }
    if (listed.size() >= limits::tunedScenes)
        return fail(overLimit(limits::tunedScenes, "scenes in one tuning"));
    return m_document.apply(tr("Add Scenes to Tuning"), std::move(draft));
}

void OtherScenes::remove(const std::filesystem::path& path)
{
    Draft draft = m_document.draft();
    std::erase(draft.scene.otherScenes, path);
    m_document.applyOrReport(tr("Remove Scene from Tuning"), std::move(draft));
}

void OtherScenes::followScene()
{
    const std::vector<std::filesystem::path>& listed = m_document.scene().otherScenes;
    if (std::ranges::equal(listed, m_entries, {}, {}, &Entry::path))
        return;
    std::vector<Entry> before = std::exchange(m_entries, {});
    for (const std::filesystem::path& path : listed) {
        const auto known = std::ranges::find(before, path, &Entry::path);
        m_entries.push_back(known == before.end() ? Entry{path} : std::move(*known));
    }
    readNext();
}

/// Unlike a watcher, polling works across a rename, and tells when a game has finished writing.
void OtherScenes::poll()
{
    if (isLoading())
        return;
    for (Entry& entry : m_entries) {
        std::vector<FileStamp> now;
        now.reserve(entry.stamps.size());
        for (const FileStamp& stamp : entry.stamps)
            now.push_back(FileStamp::of(stamp.path));
        if (std::exchange(entry.lastSeen, now) == now && now != entry.stamps)
            entry.outcome.reset();
    }
    if (isLoading())
        readNext();
}

void OtherScenes::readNext()
{
    m_job.cancel();
    if (const auto next = std::ranges::find_if(m_entries, isUnread); next != m_entries.end()) {
        m_job.replace([this, path = next->path, first = m_document.snapshot()](const Job::Link& link) {
            link.post([this, read = readOtherScene(path, *first, link.stopToken())] { take(read); });
        });
    }
    emit changed();
}

void OtherScenes::take(Entry read)
{
    Entry& entry = *std::ranges::find(m_entries, read.path, &Entry::path);
    entry = std::move(read);
    readNext();
}

} // namespace gridtune::ui
