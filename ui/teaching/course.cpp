#include "ui/teaching/course.hpp"

#include "ui/theme/text.hpp"

#include <QSettings>

namespace gridtune::ui {
namespace {

constexpr QStringView completedKey = u"completedLessons";

QStringList completedPaths()
{
    return QSettings().value(completedKey).toStringList();
}

bool differsBeyondSettings(Scene scene, const Scene& first)
{
    // Undoing may leave an equal object in place of the very same one.
    if (std::ranges::equal(scene.objects, first.objects,
                           [](const auto& a, const auto& b) { return *a == *b; }))
        scene.objects = first.objects;
    scene.grid = first.grid;
    scene.comparison = first.comparison;
    scene.volume = first.volume;
    scene.numbers = first.numbers;
    return scene != first;
}

} // namespace

Course::Course(Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace), m_files(lessonFiles())
{
    connect(&workspace.live, &LiveFrame::changed, this, &Course::observe);
    connect(&workspace.inquiry, &Inquiry::changed, this, &Course::observe);
    connect(&workspace.validator, &ValidationRunner::changed, this, &Course::observe);
    connect(&workspace.tuner, &Tuner::changed, this, &Course::observe);
}

void Course::refreshFiles()
{
    std::vector<LessonFile> files = lessonFiles();
    const auto isSame = [](const LessonFile& a, const LessonFile& b) {
        return a.path == b.path && a.text == b.text;
    };
    if (std::ranges::equal(files, m_files, isSame))
        return;
    m_files = std::move(files);
    emit filesChanged();
}

bool Course::isCompleted(const LessonFile& file)
{
    return completedPaths().contains(file.path);
}

Course::OwnWork Course::ownView() const
{
    return {.frame = m_workspace.transport.frame(),
            .showsVolumes = m_workspace.viewpoint.showsVolumes(),
            .showsSphereFits = m_workspace.viewpoint.showsSphereFits(),
            .isPlaying = m_workspace.transport.isPlaying(),
            .activeLayer = m_workspace.layerView.active(),
            .hiddenLayers = m_workspace.sight().hiddenLayers};
}

void Course::restoreOwnView()
{
    m_workspace.transport.seek(m_ownWork.frame);
    m_workspace.transport.setPlaying(m_ownWork.isPlaying);
    m_workspace.viewpoint.setShowsVolumes(m_ownWork.showsVolumes);
    m_workspace.viewpoint.setShowsSphereFits(m_ownWork.showsSphereFits);
    m_workspace.layerView.setActive(m_ownWork.activeLayer);
    for (Layer layer = 0; layer < m_workspace.document.scene().layers.count(); ++layer)
        m_workspace.layerView.setHidden(layer, !Sight{0, m_ownWork.hiddenLayers}.shows(layer));
}

void Course::open(const LessonFile& file)
{
    const auto [place, isNew] = m_progress.try_emplace(file.text);
    Progress& next = place->second;
    next.file = file;
    if (&next == m_open)
        return;
    m_isStaging = true;
    if (isNew)
        next.scene = {std::make_shared<const Scene>((*next.file.lesson)->scene)};
    if (!m_open) {
        m_ownWork = ownView();
        emit settingAside();
    }
    Document::Kept& keeper = m_open ? m_open->scene : m_ownWork.scene;
    keeper = m_workspace.document.exchange(std::move(next.scene));
    m_open = &next;
    emit lessonChanged();
    if (isNew)
        stageScene(lesson()->steps.front().show);
    stageView();
}

void Course::leave()
{
    if (!m_open)
        return;
    Progress* left = std::exchange(m_open, nullptr);
    left->scene = m_workspace.document.exchange(std::move(m_ownWork.scene));
    restoreOwnView();
    emit lessonChanged();
    emit cameBack();
    emit changed();
}

void Course::restart()
{
    // As an edit, so that it can be undone.
    m_workspace.document.applyOrReport(tr("Restart Lesson"), {lesson()->scene});
    m_workspace.transport.setPlaying(false);
    m_workspace.transport.seek(0);
    m_open->praise.clear();
    goTo(0);
}

const LessonFile* Course::following() const
{
    const auto own = m_open ? std::ranges::find(m_files, file()->path, &LessonFile::path) : m_files.end();
    const auto next = std::find_if(own == m_files.end() ? own : std::next(own), m_files.end(),
                                   [](const LessonFile& one) { return one.lesson.has_value(); });
    return next == m_files.end() ? nullptr : &*next;
}

SceneSnapshot Course::unsavedOwnScene() const
{
    if (m_open)
        return m_ownWork.scene.history->isClean() ? nullptr : m_ownWork.scene.scene;
    return m_workspace.document.isModified() ? m_workspace.document.settled() : nullptr;
}

std::vector<std::pair<QString, SceneSnapshot>> Course::unsavedLessons() const
{
    std::vector<std::pair<QString, SceneSnapshot>> unsaved;
    const Document& document = m_workspace.document;
    for (const auto& [text, progress] : m_progress) {
        const bool isOpen = &progress == m_open;
        const Lesson& own = **progress.file.lesson;
        const SceneSnapshot& scene = isOpen ? document.settled() : progress.scene.scene;
        if (!(isOpen ? document.history() : *progress.scene.history).isClean() &&
            differsBeyondSettings(*scene, own.scene))
            unsaved.emplace_back(toText(own.title), scene);
    }
    return unsaved;
}

void Course::goTo(std::size_t step)
{
    m_isStaging = true;
    m_open->step = std::min(step, lesson()->steps.size() - 1);
    stageScene(lesson()->steps[m_open->step].show);
    stageView();
}

void Course::stageScene(const Staging& staging)
{
    Document& document = m_workspace.document;
    const bool wasSaved = !document.isModified();
    Draft draft = document.draft();
    draft.scene.grid = staging.grid.value_or(draft.scene.grid);
    draft.scene.comparison = staging.compare ? std::optional(Comparison{*staging.compare}) : std::nullopt;
    draft.scene.volume = staging.volume.value_or(draft.scene.volume);
    for (const std::string& name : staging.query) {
        // The student may have renamed it.
        if (const auto layer = draft.scene.layers.find(name))
            draft.scene.layers.setQuery(*layer, true);
    }
    document.applyOrReport(tr("Set Up Step"), std::move(draft));
    if (wasSaved)
        document.markSaved();
}

void Course::stageView()
{
    const Staging& staging = lesson()->steps[step()].show;
    Document& document = m_workspace.document;
    m_workspace.inquiry.stepThrough({});
    if (staging.select) {
        m_workspace.inquiry.ask({});
        document.select(selectByIds(document.scene(), *staging.select));
    }
    if (staging.frame || staging.play)
        m_workspace.transport.setPlaying(staging.play.value_or(false));
    if (staging.frame)
        m_workspace.transport.seek(*staging.frame);
    m_workspace.viewpoint.setShowsVolumes(staging.outlines == Outlines::Volumes);
    m_workspace.viewpoint.setShowsSphereFits(staging.outlines == Outlines::SphereFits);
    emit staged(staging);
    m_isStaging = false;
    showTexts(nullptr);
    observe();
}

/// A task is validated only by figures that are of the scene, the frame and the question as they are now.
void Course::observe()
{
    const Inquiry& inquiry = m_workspace.inquiry;
    const Transport& transport = m_workspace.transport;
    const Findings* findings = inquiry.findings().get();
    const std::shared_ptr<const ShownFrame>& shown = findings ? findings->shown : m_workspace.live.shown();
    if (!m_open || m_isStaging || !inquiry.isAnswered() || shown->scene != m_workspace.document.snapshot() ||
        shown->problem || (!transport.isPlaying() && shown->result.frame.index != transport.frame()))
        return;

    Situation now{*shown->scene, shown->result, findings ? &findings->answer.report : nullptr};
    now.verdict = m_workspace.validator.verdictFor(*shown);
    if (m_workspace.tuner.state() == Tuner::State::Done)
        now.tuning = &*m_workspace.tuner.tuning();
    now.pinned = shown->pinnedCounts();
    if (inquiry.trace() && inquiry.step() + 1 == inquiry.trace()->steps.size())
        now.steppedThrough = inquiry.operation();

    const std::vector<LessonStep>& steps = lesson()->steps;
    if (const std::optional<Task>& task = steps[step()].task;
        task && !isMet() && !inquiry.isTentative() && task->isMetIn(now)) {
        m_open->praise[step()] = task->done.empty() ? tr("Done.") : toText(task->done.in(&now));
        const auto tasks =
            std::ranges::count_if(steps, [](const LessonStep& one) { return one.task.has_value(); });
        if (std::cmp_equal(tasks, m_open->praise.size()) && !isCompleted(*file())) {
            QSettings().setValue(completedKey, completedPaths() << file()->path);
            emit filesChanged();
        }
    }
    showTexts(&now);
}

void Course::showTexts(const Situation* situation)
{
    const LessonStep& now = lesson()->steps[step()];
    m_text = toText(now.text.in(situation));
    m_taskText = now.task ? toText(now.task->text.in(situation)) : QString();
    emit changed();
}

} // namespace gridtune::ui
