#include "ui/files/scene_files.hpp"

#include "core/formats/file_kind.hpp"
#include "core/formats/output_path.hpp"
#include "core/formats/recording/recorded_scene.hpp"
#include "core/targets/new_scene.hpp"
#include "ui/files/map_edits.hpp"
#include "ui/panels/inspector/field_keys.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QLocale>

namespace gridtune::ui {
namespace {

DocumentFile fileOf(const OpenRequest& request, const LoadAttempt& attempt)
{
    if (request.recovered)
        return request.recovered->file();
    if (request.path.isEmpty())
        return {SceneFiles::tr("Pasted rows")};
    // A name that is not UTF-8 has changed on its way into a QString, and saving would make another file.
    if (resolved(toPath(request.path)) != resolved(attempt.fileStamp.path))
        return {QFileInfo(request.path).fileName()};
    // The attempt may have come from the command line, with a relative path.
    const FileStamp stamp{toPath(request.path), attempt.fileStamp.revision};
    // Saving must not write a scene over a recording, a map, a pattern or a config.
    const FileKind kind = attempt.loaded->kind;
    return {QFileInfo(request.path).fileName(), kind == FileKind::Scene ? request.path : QString(),
            kind == FileKind::Recording ? FileStamp() : stamp};
}

} // namespace

SceneFiles::SceneFiles(Workspace& workspace, Course& course, NoticeBar& notices, NoticeBar& diskNotices,
                       QWidget* window)
    : QObject(window),
      m_workspace(workspace),
      m_course(course),
      m_notices(notices),
      m_window(window),
      m_dialogs(window),
      m_importOptions(new QAction(tr("Import O&ptions..."), this)),
      m_addMap(new QAction(tr("A&dd Tiled Map..."), this)),
      m_saver(workspace.document, course, window),
      m_reloader(workspace.document, course, m_saver, diskNotices),
      m_opener(window)
{
    connect(&m_opener, &Opener::opened, this, &SceneFiles::adopt);
    connect(&course, &Course::lessonChanged, this, [this] { m_notices.say({}); });
    connect(&m_saver.recovery(), &Recovery::failed, this, [this](const QString& why) {
        m_notices.say(tr("No recovery copy can be kept (%1), so save often.").arg(why));
    });
    connect(&m_reloader, &Reloader::reopeningNeeded, this, &SceneFiles::open);
    m_importOptions->setEnabled(false);
    connect(m_importOptions, &QAction::triggered, this, &SceneFiles::changeImportOptions);
    connect(m_addMap, &QAction::triggered, this, &SceneFiles::chooseMapToAdd);
    connect(&workspace.document, &Document::sceneChanged, this, [this] {
        const Scene& scene = m_workspace.document.scene();
        m_importOptions->setEnabled(scene.recording.has_value());
        m_addMap->setEnabled(scene.dimensions() == 2);
    });
}

void SceneFiles::startNew(int dimensions)
{
    if (m_saver.confirmDiscard())
        replaceScene(newScene(dimensions), {tr("Untitled")});
}

bool SceneFiles::offerRecovery()
{
    const auto offer = [this](const std::shared_ptr<RecoveryCopy>& copy) {
        const DocumentFile& file = copy->file();
        const auto answer = m_dialogs.choose(
            tr("gridtune ended before these changes were saved. Recover them?"),
            tr("%1\nLast changed %2")
                .arg(file.savePath.isEmpty() ? file.name : QDir::toNativeSeparators(file.savePath),
                     QLocale().toString(copy->writtenAt(), QLocale::ShortFormat)),
            {tr("Recover"), tr("Discard")}, tr("Later"));
        if (answer == 0)
            open({.path = copy->scenePath(), .recovered = copy});
        else if (answer == 1)
            copy->discard();
        return answer == 0;
    };
    return std::ranges::any_of(RecoveryCopy::abandoned(), offer);
}

void SceneFiles::adopt(const OpenRequest& request, const LoadAttempt& attempt)
{
    const auto& [scene, kind, warnings, fromConfig] = *attempt.loaded;
    const QString& path = request.path;
    if (request.addsMap) {
        takeMap(*attempt.loaded);
        return;
    }
    if (kind == FileKind::Lesson) {
        openLesson(path);
        return;
    }
    if (path.isEmpty() && isForThisScene(scene)) {
        m_notices.say(summaryOf(sentencesOf(attempt.report)));
        emit objectsArrived(withObjectsOf(*scene.recording));
        return;
    }
    // The window takes edits until the progress dialog shows.
    if (m_released.lock() != m_workspace.document.snapshot() && !m_saver.confirmDiscard())
        return;

    replaceScene(sceneToEdit(*attempt.loaded), fileOf(request, attempt));
    m_reloader.follow(request.overrides, attempt.recordingStamp);
    if (path.isEmpty() || request.recovered || (kind == FileKind::Scene && request.overrides.recording))
        m_workspace.document.markUnsaved();
    if (request.recovered)
        m_saver.recovery().takeOver(request.recovered);
    else if (!path.isEmpty())
        rememberFile({path, kind == FileKind::Recording ? scene.recording->options : ImportOptions{},
                      request.overrides.solidLayers});

    Warnings notes = warnings;
    std::ranges::move(sentencesOf(attempt.report), std::back_inserter(notes));
    m_notices.say(summaryOf(notes), NoticeBar::Tone::Warning,
                  notes.size() > warnings.size() ? m_importOptions : nullptr);
}

void SceneFiles::chooseMapToAdd()
{
    commitTyping(*m_window);
    if (const QString path = m_dialogs.mapToAdd(recentFolder()); !path.isEmpty())
        m_opener.open({.path = path, .addsMap = true});
}

void SceneFiles::takeMap(const LoadedScene& map)
{
    Document& document = m_workspace.document;
    document.finishGesture();
    Draft draft = document.draft();
    const Result<> added = addMap(draft, map.scene).and_then([&](Warnings notes) {
        notes.insert(notes.end(), map.warnings.begin(), map.warnings.end());
        return document.apply(tr("Add Map"), std::move(draft)).map([&] {
            m_notices.say(summaryOf(notes),
                          map.warnings.empty() ? NoticeBar::Tone::Hint : NoticeBar::Tone::Warning);
        });
    });
    if (!added)
        m_dialogs.report(tr("The map could not be added."), messageOf(added.error()));
}

bool SceneFiles::isForThisScene(const Scene& rows) const
{
    const Scene& scene = m_workspace.document.scene();
    return rows.frameCount() == 1 && !rows.recording->source->hasQueryColumn() &&
           rows.dimensions() == scene.dimensions() &&
           countOutside(*rows.recording->source, 1, scene.world).outside == 0;
}

void SceneFiles::openExample(const Example& example)
{
    if (!m_saver.confirmDiscard())
        return;
    auto loaded = example.load();
    if (!loaded) {
        m_dialogs.report(tr("The example could not be opened."), messageOf(loaded.error()));
        return;
    }
    replaceScene(std::move(loaded->scene), {example.title});
    m_notices.say(example.hint, NoticeBar::Tone::Hint);
}

void SceneFiles::replaceScene(Scene scene, DocumentFile file)
{
    m_course.leave();
    m_workspace.document.reset(std::move(scene));
    m_workspace.transport.setPlaying(true);
    m_notices.say({});
    m_saver.setFile(std::move(file));
    m_reloader.follow({}, FileStamp::of(m_workspace.document.scene().recordingPath()));
}

void SceneFiles::open(const OpenRequest& request)
{
    if (extensionOf(toPath(request.path)) == ".lesson") {
        openLesson(request.path);
        return;
    }
    if (request.path.isEmpty() || !m_saver.confirmDiscard())
        return;
    m_released = m_workspace.document.snapshot();
    m_opener.open(request);
}

void SceneFiles::openLesson(const QString& path)
{
    commitTyping(*m_window);
    const LessonFile file = readLessonFile(path);
    if (!file.lesson) {
        m_dialogs.report(tr("The lesson could not be opened."), messageOf(file.lesson.error()));
        return;
    }
    if (!file.isBuiltIn())
        rememberFile({path});
    m_course.open(file);
    m_notices.say(summaryOf((*file.lesson)->warnings));
}

void SceneFiles::resume(const OpenRequest& request, const LoadAttempt& attempt)
{
    m_opener.resolve(request, attempt);
}

bool SceneFiles::openRows(const QString& text)
{
    m_released.reset();
    return m_opener.openRows(text);
}

void SceneFiles::changeImportOptions()
{
    commitTyping(*m_window);
    Document& document = m_workspace.document;
    const SceneSnapshot before = document.snapshot();
    const bool isPainted = !before->objects.empty() || !before->emitters.empty() || !before->queries.empty();
    const auto link = m_opener.askHowToRead(*before->recording, isPainted ? Opener::Freedom::KeepDimension
                                                                          : Opener::Freedom::ChangeDimension);
    if (!link || link->options == before->recording->options)
        return;

    m_notices.say({});
    Draft draft{*before};
    Result<> changed = replaceRecording(draft.scene, *link);
    if (changed && draft.scene.dimensions() == before->dimensions()) {
        changed = document.apply(tr("Change Import Options"), std::move(draft));
    } else if (changed) {
        // No edit can change a scene's dimension, so this is another scene.
        if (!m_saver.confirmDiscard())
            return;
        replaceScene(std::move(draft.scene),
                     {link->rows ? tr("Pasted rows") : pathText(link->path.filename())});
        document.markUnsaved();
    }
    if (!changed)
        m_notices.say(messageOf(changed.error()));
    else if (file().savePath.isEmpty() && !link->rows)
        rememberFile({pathText(link->path), link->options});
}

} // namespace gridtune::ui
