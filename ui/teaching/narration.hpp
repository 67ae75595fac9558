#pragma once

#include "ui/teaching/phrases.hpp"

namespace gridtune::ui {

/// A step-through in words, as rich text.
class Narration {
    Q_DECLARE_TR_FUNCTIONS(Narration)

public:
    /// The findings must have a trace, and outlive the narration.
    explicit Narration(const Findings& findings);

    QString title() const;
    QString sentenceAt(std::size_t step) const;

private:
    /// The object or the query.
    QString subject() const;
    QString beginning() const;
    QString ending() const;
    QString storing(const TraceStep& step) const;
    QString takingOut(const TraceStep& step) const;
    QString descent(const TraceStep& step) const;
    QString widening(std::size_t attempt) const;
    QString visiting(const TraceStep& step) const;
    QString hit(const TraceStep& step) const;

    const Trace& m_trace;
    const StructureTraits& m_traits;
    const Frame& m_frame;
    const QueryReport* m_query; ///< Null if the trace is of an object.
    Phrases m_say;
};

} // namespace gridtune::ui
