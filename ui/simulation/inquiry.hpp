#pragma once

#include "core/teaching/question.hpp"
#include "ui/simulation/live_frame.hpp"

namespace gridtune::ui {

/// An answer, with the frame that it is about.
struct Findings {
    std::shared_ptr<const ShownFrame> shown;
    Answer answer;

    /// Null unless there is one to step through.
    const Trace* trace() const { return answer.trace && *answer.trace ? &**answer.trace : nullptr; }
};

/// Whether the target has run the frame, so that there is something to explain.
bool canExplain(const ShownFrame& shown);

/// What the user has asked "why?" about, kept answered as the frame changes, and how far they have stepped
/// through it. It is not saved, and not undone.
class Inquiry : public QObject {
    Q_OBJECT

public:
    Inquiry(Document& document, Transport& transport, const LiveFrame& live);

    const Question& question() const { return m_question; }
    bool hasQuestion() const { return m_question.index() != 0; }
    /// Whether it is about painted objects alone, or a query of the scene. They are then what is selected.
    bool isAboutSelection() const;
    /// Also selects the painted objects or the scene's query that it is about, and nothing else.
    void ask(Question question);
    /// Of the frame that is shown.
    std::size_t queryCount() const { return m_live.shown()->result.frame.queries.size(); }
    /// The one after or before the query that is asked about, going round; or else the first or the last.
    void askAboutNextQuery(bool backward);
    /// For one that is still being dragged out, and so is not yet the user's last word.
    void setTentative(bool tentative);
    bool isTentative() const { return m_isTentative; }
    /// Whether selecting one object, two objects or one query asks about them.
    void setFollowsSelection(bool follows);

    /// Null if there is no question, or the frame has no result. They may be a moment behind.
    const std::shared_ptr<const Findings>& findings() const { return m_findings; }
    /// Whether the findings are for the present question, of whichever frame.
    bool isAnswered() const { return m_answered == m_asked; }

    std::optional<TracedOperation> operation() const { return m_operation; }
    /// Pauses, and starts at the first step. Playing ends it, as another question does.
    void stepThrough(std::optional<TracedOperation> operation);
    /// Null unless a step-through is under way.
    const Trace* trace() const { return m_operation && m_findings ? m_findings->trace() : nullptr; }
    std::size_t step() const { return m_step; }
    void setStep(std::size_t step);
    /// The cells as that step leaves them. Null like the trace.
    const std::shared_ptr<const CellTree>& steppedTree() const { return m_steppedTree; }

signals:
    void changed();
    void queryCountChanged();
    /// After a call of `ask` or `stepThrough` whose outcome the user will want to see.
    void asked();
    /// The question could not be answered, and has been dropped.
    void failed(const QString& message);

private:
    Question questionOnSelection() const;
    void followSelection();
    void setQuestion(Question question);
    void request();
    void giveUp(const Error& error);

    Document& m_document;
    Transport& m_transport;
    const LiveFrame& m_live;
    Question m_question;
    std::optional<TracedOperation> m_operation;
    bool m_isTentative = false;
    bool m_followsSelection = false;
    bool m_isUnasked =
        false; ///< The question only came of a selection, and goes when that is no longer followed.
    std::uint64_t m_asked = 0; ///< Counts the questions.
    std::uint64_t m_answered = 0;
    std::size_t m_lastQueryCount = 0;
    std::shared_ptr<const Findings> m_findings;
    std::size_t m_step = 0;
    std::shared_ptr<const CellTree> m_steppedTree;
    Job m_job{[this](const Error& error) { giveUp(error); }};
};

} // namespace gridtune::ui
