#pragma once

#include "core/scene/editing/selection.hpp"

#include <QUndoStack>

#include <functional>

namespace gridtune::ui {

/// A copy of what a document holds, to change and hand back.
struct Draft {
    Scene scene;
    Selection selection{};
};

/// A change to something that is not saved with the scene, but is undone in the same history.
struct OutsideChange {
    std::function<void()> undo;
    std::function<void()> redo;
};

class Gesture;

/// The open scene and its selection. Every change to the scene is checked, and can be undone.
class Document : public QObject {
    Q_OBJECT

public:
    /// A scene with its selection and its undo steps, while the document holds another.
    struct Kept {
        SceneSnapshot scene;
        Selection selection{};
        std::unique_ptr<QUndoStack> history = std::make_unique<QUndoStack>();
    };

    Document();
    ~Document() override;

    /// With any gesture in progress.
    const Scene& scene() const { return *m_state.scene; }
    const SceneSnapshot& snapshot() const { return m_state.scene; }
    /// Without it, so that it has been checked.
    const SceneSnapshot& settled() const;
    const Selection& selection() const { return m_state.selection; }
    Draft draft() const { return {scene(), selection()}; }

    /// Starts afresh, with nothing to undo.
    void reset(Scene scene);
    /// The same for a scene that it may have held before. Gives back what it held until now.
    Kept exchange(Kept kept);
    /// Not an undo step, and no modification.
    void select(Selection selection);
    /// One undo step, called `text`. A draft that breaks a rule changes nothing.
    Result<> apply(const QString& text, Draft draft, std::optional<OutsideChange> outside = {});
    /// For a caller with nowhere to show the error: it goes out as `refused`.
    void applyOrReport(const QString& text, Draft draft);

    /// Records the one in progress, as if the drag had ended.
    void finishGesture();
    /// During a gesture, cancels just that.
    void undo();
    void redo();
    const QUndoStack& history() const { return *m_history; }
    /// A step that has only an outside change is no modification.
    bool isModified() const;
    void markSaved();
    /// For a scene that differs from what is stored, even with nothing to undo.
    void markUnsaved() { m_history->resetClean(); }

signals:
    void sceneChanged();
    /// After `sceneChanged`, unless only the comparison changed, which no measurement of the scene depends
    /// on.
    void simulationChanged();
    void selectionChanged();
    /// What can be undone or redone, or whether the scene is modified.
    void historyChanged();
    /// After `reset` or `exchange`, and before its `sceneChanged`.
    void replaced();
    /// An edit broke a rule, and was dropped.
    void refused(const QString& message);

private:
    friend class Gesture;
    class Step;

    struct State {
        SceneSnapshot scene;
        Selection selection;
    };

    void show(State state);
    Result<> record(const QString& text, const State& before, const State& after,
                    std::optional<OutsideChange> outside = {});

    State m_state;
    std::unique_ptr<QUndoStack> m_history;
    Gesture* m_gesture = nullptr;
};

/// A drag: it shows many drafts, and leaves one undo step. Any other edit finishes it first, and
/// destroying it unfinished cancels it.
class Gesture {
public:
    Gesture(Document& document, QString text);
    Gesture(const Gesture&) = delete;
    Gesture& operator=(const Gesture&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): it compares scenes, whose variants always hold a value.
    ~Gesture() { cancel(); }

    /// Once it is closed, the calls below do nothing.
    bool isOpen() const { return m_document.m_gesture == this; }
    Draft start() const { return {*m_start.scene, m_start.selection}; }
    void show(Draft draft);
    void finish();
    void cancel();

private:
    friend class Document;

    Document& m_document;
    QString m_text;
    Document::State m_start;
};

inline QString messageOf(const Error& error)
{
    return QString::fromStdString(error.message());
}

/// An error or a note as a sentence for the editor, with its line but with no file and no option.
QString sentenceOf(const Error& error);

} // namespace gridtune::ui
