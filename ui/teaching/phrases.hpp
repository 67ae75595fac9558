#pragma once

#include "ui/simulation/inquiry.hpp"

#include <QCoreApplication>

namespace gridtune::ui {

/// The pieces that explanations are made of, as rich text. Names from files are escaped.
class Phrases {
    Q_DECLARE_TR_FUNCTIONS(Phrases)

public:
    static constexpr std::size_t mostBodies = 10; ///< In a list.

    /// `findings` must outlive it.
    explicit Phrases(const Findings& findings) : m_findings(findings) {}

    static QString objects(std::size_t count);
    static QString cells(std::size_t count);
    /// For a count that may be past any integer.
    static QString manyCells(double count);
    /// "Object %1." or "Objects %1.", since a bare id would read as a count.
    static QString objectsForm(std::size_t count);
    /// The first `most` of `count` items, and how many more there are.
    static QString listOf(std::size_t count, std::size_t most,
                          const std::function<QString(std::size_t)>& item);
    static QString number(double value);
    QString point(Point point) const;
    /// "(1, 2) at depth 2", or "the root". In a hash, "cell (1, 2)".
    QString cellName(const Region& cell) const;
    /// "(1, 2)"
    QString indexOf(const Region& cell) const;
    /// "5 objects, over the limit of 4, at depth 2 of 3"
    QString reason(const Region& cell) const;
    QString bodyName(BodyIndex body) const;
    QString layerName(Layer layer) const;
    /// A sentence on why the tree stores that body nowhere.
    QString dropReason(BodyIndex body) const;
    /// A sentence on how the tree grows each query, or nothing if it does not.
    QString growth() const;

    // The first few, as links.
    QString bodyLinks(const std::vector<BodyIndex>& bodies) const;
    QString cellLinks(const std::vector<CellIndex>& cells) const;
    static QString queryLinks(const std::vector<std::uint32_t>& queries);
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
