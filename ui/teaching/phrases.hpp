#pragma once

#include "ui/simulation/inquiry.hpp"

#include <QCoreApplication>

namespace gridtune::ui {

/// The pieces that explanations are made of, as rich text. Names from files are escaped.
class Phrases {
    Q_DECLARE_TR_FUNCTIONS(Phrases)

public:
    /// `findings` must outlive it.
    explicit Phrases(const Findings& findings) : m_findings(findings) {}

    static QString objects(std::size_t count);
    static QString cells(std::size_t count);
    static QString number(double value);
    QString point(Point point) const;
    /// "(1, 2) at depth 2", or "the root".
    QString cellName(const Region& cell) const;
    /// "(1, 2)"
    QString indexOf(const Region& cell) const;
    /// "5 objects, over the limit of 4, at depth 2 of 3"
    QString reason(const Region& cell) const;
    QString bodyName(BodyIndex body) const;
    QString layerName(BodyIndex body) const;

    // The first few, as links.
    QString bodyLinks(const std::vector<BodyIndex>& bodies) const;
    QString cellLinks(const std::vector<CellIndex>& cells) const;
    /// Each leads to the pair that it makes with `subject`.
    QString pairLinks(BodyIndex subject, const std::vector<BodyIndex>& others) const;
    /// What a link asks. It holds all that it needs, since the findings may have moved on before it is
    /// clicked.
    static Question questionOf(const QString& link);

private:
    QString linkTo(std::initializer_list<BodyIndex> bodies) const;

    const Findings& m_findings;
};

} // namespace gridtune::ui
