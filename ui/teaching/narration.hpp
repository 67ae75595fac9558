#pragma once

#include "ui/simulation/inquiry.hpp"

#include <QCoreApplication>

namespace gridtune::ui {

/// A step-through in words.
class Narration {
    Q_DECLARE_TR_FUNCTIONS(Narration)

public:
    struct Line {
        QString code;
        std::vector<Decision> decisions; ///< Those that are made on this line.
    };

    /// The findings must have a trace, and outlive the narration.
    explicit Narration(const Findings& findings) : m_findings(findings), m_trace(*findings.trace()) {}

    /// Of the frame's own target.
    std::vector<Line> pseudocode() const;
    // These two are rich text.
    QString title() const;
    QString sentenceAt(std::size_t step) const;

private:
    QString beginning() const;
    QString ending() const;
    QString descent(const TraceStep& step) const;

    const Findings& m_findings;
    const Trace& m_trace;
};

} // namespace gridtune::ui
