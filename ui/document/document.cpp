#include "ui/document/document.hpp"

#include "core/scene/editing/object_changes.hpp"
#include "core/scene/scene_check.hpp"
#include "core/targets/new_scene.hpp"
#include "core/targets/target_kind.hpp"

namespace gridtune::ui {
namespace {

bool differOnlyInComparison(const Scene& a, const Scene& b)
{
    if (a.comparison == b.comparison)
        return false;
    Scene rest = withoutObjects(a);
    rest.comparison = b.comparison;
    return rest == withoutObjects(b) && a.objects == b.objects;
}

} // namespace

/// Holds both states, but of their objects only the difference. Whole lists would cost 1.6 MB a step at
/// 100,000 objects.
class Document::Step final : public QUndoCommand {
public:
    Step(Document& document, const QString& text, const State& before, const State& after,
         ObjectChanges changes, std::optional<OutsideChange> outside)
        : QUndoCommand(text),
          m_document(document),
          m_before(before),
          m_after(after),
          m_changes(std::move(changes)),
          m_outside(std::move(outside)),
          m_changesScene(before.scene != after.scene)
    {
    }

    bool changesScene() const { return m_changesScene; }

    void undo() override
    {
        if (m_changesScene)
            show(m_before, &ObjectChanges::reverted);
        if (m_outside)
            m_outside->undo();
    }

    void redo() override
    {
        if (m_changesScene)
            show(m_after, &ObjectChanges::applied);
        if (m_outside)
            m_outside->redo();
    }

private:
    struct Side {
        explicit Side(const State& state)
            : rest(withoutObjects(*state.scene)), selection(state.selection), whole(state.scene)
        {
        }

        Scene rest;
        Selection selection;
        /// Saves putting it together while something else holds it, as the document does when the step is
        /// pushed.
        std::weak_ptr<const Scene> whole;
    };

    void show(const Side& side, decltype(&ObjectChanges::applied) objectsFrom)
    {
        SceneSnapshot scene = side.whole.lock();
        if (!scene) {
            Scene built = side.rest;
            built.objects = (m_changes.*objectsFrom)(m_document.scene().objects);
            scene = std::make_shared<const Scene>(std::move(built));
        }
        m_document.show({std::move(scene), side.selection});
    }

    Document& m_document;
    Side m_before;
    Side m_after;
    ObjectChanges m_changes;
    std::optional<OutsideChange> m_outside;
    bool m_changesScene;
};

Document::Document() : m_history(std::make_unique<QUndoStack>())
{
    reset(newScene());
}

/// A stack that is destroyed clears itself, and says so.
Document::~Document()
{
    m_history->disconnect(this);
}

const SceneSnapshot& Document::settled() const
{
    return m_gesture ? m_gesture->m_start.scene : m_state.scene;
}

void Document::reset(Scene scene)
{
    m_gesture = nullptr;
    exchange({std::make_shared<const Scene>(std::move(scene))});
}

Document::Kept Document::exchange(Kept kept)
{
    finishGesture();
    m_history->disconnect(this);
    std::swap(m_state.scene, kept.scene);
    std::swap(m_state.selection, kept.selection);
    std::swap(m_history, kept.history);
    connect(m_history.get(), &QUndoStack::indexChanged, this, &Document::historyChanged);
    connect(m_history.get(), &QUndoStack::cleanChanged, this, &Document::historyChanged);
    emit replaced();
    emit sceneChanged();
    emit simulationChanged();
    emit selectionChanged();
    emit historyChanged();
    return kept;
}

void Document::select(Selection selection)
{
    show({m_state.scene, std::move(selection)});
}

Result<> Document::apply(const QString& text, Draft draft, std::optional<OutsideChange> outside)
{
    finishGesture();
    return record(text, m_state,
                  {std::make_shared<const Scene>(std::move(draft.scene)), std::move(draft.selection)},
                  std::move(outside));
}

void Document::applyOrReport(const QString& text, Draft draft)
{
    if (const auto applied = apply(text, std::move(draft)); !applied)
        emit refused(messageOf(applied.error()));
}

void Document::undo()
{
    if (m_gesture)
        m_gesture->cancel();
    else
        m_history->undo();
}

void Document::redo()
{
    if (!m_gesture)
        m_history->redo();
}

bool Document::isModified() const
{
    const int saved = m_history->cleanIndex();
    if (saved < 0)
        return true;
    for (int step = std::min(saved, m_history->index()); step < std::max(saved, m_history->index()); ++step) {
        if (static_cast<const Step*>(m_history->command(step))->changesScene())
            return true;
    }
    return false;
}

void Document::markSaved()
{
    finishGesture();
    m_history->setClean();
}

void Document::show(State state)
{
    const State before = std::exchange(m_state, std::move(state));
    if (m_state.scene != before.scene) {
        emit sceneChanged();
        if (!differOnlyInComparison(*before.scene, *m_state.scene))
            emit simulationChanged();
    }
    if (m_state.selection != before.selection)
        emit selectionChanged();
}

void Document::finishGesture()
{
    if (m_gesture)
        m_gesture->finish();
}

Result<> Document::record(const QString& text, const State& before, const State& after,
                          std::optional<OutsideChange> outside)
{
    if (after.scene->dimensions() != before.scene->dimensions())
        return checkWorld(after.scene->world, before.scene->dimensions()).and_then([] {
            return Result<>(fail("a 2D scene has no z"));
        });
    ObjectChanges changes(before.scene->objects, after.scene->objects);
    if (auto checked = checkEditedScene(*after.scene, changes.added()).and_then([&] {
            return checkTarget(*after.scene);
        });
        !checked)
        return checked;
    if (const bool differs = *after.scene != *before.scene; differs || outside)
        m_history->push(
            new Step(*this, text, before, differs ? after : before, std::move(changes), std::move(outside)));
    return {};
}

Gesture::Gesture(Document& document, QString text) : m_document(document), m_text(std::move(text))
{
    document.finishGesture();
    document.m_gesture = this;
    m_start = document.m_state;
}

void Gesture::show(Draft draft)
{
    if (isOpen())
        m_document.show({std::make_shared<const Scene>(std::move(draft.scene)), std::move(draft.selection)});
}

void Gesture::finish()
{
    if (!isOpen())
        return;
    m_document.m_gesture = nullptr;
    if (const auto recorded = m_document.record(m_text, m_start, m_document.m_state); !recorded) {
        m_document.show(m_start);
        emit m_document.refused(messageOf(recorded.error()));
    }
}

void Gesture::cancel()
{
    if (!isOpen())
        return;
    m_document.m_gesture = nullptr;
    m_document.show(m_start);
}

QString sentenceOf(const Error& error)
{
    const QString text =
        messageOf({error.cause, error.place.starts_with("--") ? "" : error.place, error.line});
    return text.left(1).toUpper() + text.mid(1) + '.';
}

} // namespace gridtune::ui
