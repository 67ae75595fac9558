#include "ui/teaching/pair_explanation.hpp"

#include "core/scene/swept_contact.hpp"
#include "ui/canvas/volume_titles.hpp"
#include "ui/teaching/phrases.hpp"
#include "ui/theme/text.hpp"

namespace gridtune::ui {
namespace {

using Mark = Explanation::Mark;

class PairExplainer {
    Q_DECLARE_TR_FUNCTIONS(PairExplainer)

public:
    PairExplainer(const Findings& findings, const PairReport& report)
        : m_scene(*findings.shown->scene),
          m_frame(findings.shown->result.frame),
          m_pair(report),
          m_say(findings),
          m_traits(findings.answer.traits)
    {
    }

    Explanation explain() const
    {
        using enum PairStage;
        const auto [a, b] = m_pair.bodies;
        return {tr("Objects %1 and %2").arg(m_say.bodyLinks({a}), m_say.bodyLinks({b})),
                {stage(Layers, rolesAllow() ? tr("Layers") : tr("Roles"), layers()),
                 stage(Cells, m_traits.isList() ? tr("No cells") : tr("A shared cell"), cells()),
                 stage(Boxes, tr("AABBs"), boxes()),
                 stage(Volumes, tr("Volume: %1").arg(VolumeTitles::of(m_scene.volume, m_scene.dimensions())),
                       volumes()),
                 stage(Shapes, tr("Exact test"), shapes()), verdict()}};
    }

private:
    Explanation::Paragraph stage(PairStage stage, const QString& heading, const QString& text) const
    {
        if (stage > m_pair.stage())
            return {tr("%1 (not reached)").arg(heading), text, Mark::NotReached};
        return {heading, text, m_pair.passes(stage) ? Mark::Passed : Mark::Failed};
    }

    const Body& body(int which) const { return m_frame.bodies[m_pair.bodies[which]]; }
    bool isSwept() const { return body(0).isSwept() || body(1).isSwept(); }
    bool rolesAllow() const { return body(0).role != body(1).role || body(0).role == Role::Active; }

    QString layers() const
    {
        if (!rolesAllow())
            return body(0).isStored()
                       ? tr("Both are passive. Neither queries, so neither finds the other.")
                       : tr("Both are in query layers, so neither is stored for the other to find.");
        if (body(0).layer == body(1).layer)
            return (m_pair.canPair ? tr("Both are in “%1”, which collides with itself.")
                                   : tr("Both are in “%1”, which does not collide with itself."))
                .arg(m_say.layerName(body(0).layer));
        return (m_pair.canPair ? tr("“%1” collides with “%2”.") : tr("“%1” does not collide with “%2”."))
            .arg(m_say.layerName(body(0).layer), m_say.layerName(body(1).layer));
    }

    QString cells() const
    {
        if (m_traits.isList())
            return tr("A scan rules out no pair by its place.");
        if (m_pair.shared.empty())
            return tr("Neither visits a cell that stores the other.");
        if (m_traits.queryGrowth != Point())
            return tr("One is stored in %1, which the other visits.").arg(m_say.cellLinks(m_pair.shared)) +
                   ' ' + m_say.growth();
        const bool isGrown = m_traits.cellGrowth > 0 && m_pair.shared.front() != 0;
        return (isGrown ? tr("One is stored in %1, and the other reaches that cell's grown bounds, which are "
                             "dashed.")
                        : tr("They meet in %1."))
            .arg(m_say.cellLinks(m_pair.shared));
    }

    QString boxes() const
    {
        const auto& [a, b] = m_pair.boxes;
        // To a few digits of the boxes' sizes. The gap beside them has its own.
        const double size = std::max(longestSideOf(a), longestSideOf(b));
        const auto rounded = [&](double value) { return coordinateText(value, size / 300); };
        QStringList lines;
        if (isSwept())
            lines.append(tr("A swept object's AABB is the box around its path."));
        for (int axis = 0; axis < m_scene.dimensions(); ++axis) {
            const double overlap = std::min(a.max[axis], b.max[axis]) - std::max(a.min[axis], b.min[axis]);
            QString outcome =
                (overlap > 0 ? tr("overlap by %1") : tr("%1 apart")).arg(roughText(std::abs(overlap)));
            if (overlap == 0)
                outcome = tr("just touch");
            lines.append(tr("%1: %2 to %3 and %4 to %5, %6.")
                             .arg(QChar::fromLatin1(axisNames[axis]), rounded(a.min[axis]),
                                  rounded(a.max[axis]), rounded(b.min[axis]), rounded(b.max[axis]), outcome));
        }
        return lines.join(QStringLiteral("<br>"));
    }

    QString volumes() const
    {
        if (m_scene.volume == Volume::Aabb)
            return tr("The boxes are the volumes, so there is no further test.");
        const QString sizes =
            (m_scene.dimensions() == 3 ? tr("Volumes %1 and %2") : tr("Areas %1 and %2"))
                .arg(roughText(m_pair.volumeMeasures[0]), roughText(m_pair.volumeMeasures[1]));
        if (m_pair.volumesOverlap)
            return tr("%1. They overlap.").arg(sizes);
        return m_pair.volumeGap > 0 ? tr("%1. They are %2 apart.").arg(sizes, roughText(*m_pair.volumeGap))
                                    : tr("%1. They are apart.").arg(sizes);
    }

    QString sweptShapes() const
    {
        const QString motion = body(0).isSwept() && body(1).isSwept()
                                   ? tr("Both are swept, so they move together from the frame before.")
                                   : tr("%1 moves along its path, and the other stands where it is now.")
                                         .arg(m_say.bodyLinks({m_pair.bodies[body(0).isSwept() ? 0 : 1]}));
        if (m_pair.shapesTouch)
            return motion + ' ' +
                   tr("They first touch %1% of the way along.")
                       .arg(qRound(100 * timeOfImpact(body(0), body(1))));
        return motion + ' ' +
               (m_pair.gap > 0 ? tr("At their nearest they are %1 apart.").arg(roughText(m_pair.gap))
                               : tr("The shapes stay apart."));
    }

    QString shapes() const
    {
        if (isSwept())
            return sweptShapes();
        const QString outcome = m_pair.shapesTouch ? tr("The shapes touch.") : tr("The shapes are apart.");
        const auto* a = std::get_if<Ball>(&body(0).geometry);
        const auto* b = std::get_if<Ball>(&body(1).geometry);
        if (!a || !b)
            return m_pair.shapesTouch || m_pair.gap <= 0
                       ? outcome
                       : tr("The shapes are %1 apart.").arg(roughText(m_pair.gap));
        return tr("Centres %1 apart, and radii that add up to %2. %3")
            .arg(Phrases::number(lengthOf(a->center - b->center)), Phrases::number(a->radius + b->radius),
                 outcome);
    }

    Explanation::Paragraph verdict() const
    {
        const Verdict& verdict = m_pair.verdict;
        if (!verdict.missed.empty())
            return {tr("Boost.Geometry disagrees"), tr("They collide, and the implementation misses it."),
                    Mark::Failed};
        if (!verdict.extra.empty())
            return {tr("Boost.Geometry disagrees"),
                    tr("They are apart, and the implementation reports a collision."), Mark::Failed};
        if (verdict.ties > 0)
            return {tr("Boost.Geometry calls it a tie"), tr("They only just touch, or only just miss."),
                    Mark::Passed};
        QString text = verdict.pairs > 0 ? tr("They collide.")
                                         : tr("No collision: a gap of %1.").arg(roughText(m_pair.gap));
        if (verdict.pairs == 0 && m_pair.gap <= 0)
            text = rolesAllow() ? tr("No collision: they touch, but their layers ignore each other.")
                                : tr("No collision: they touch, but neither can find the other.");
        return {tr("Boost.Geometry agrees"), text, Mark::Passed};
    }

    const Scene& m_scene;
    const Frame& m_frame;
    const PairReport& m_pair;
    Phrases m_say;
    const StructureTraits& m_traits;
};

} // namespace

Explanation explanationOf(const Findings& findings, const PairReport& report)
{
    return PairExplainer(findings, report).explain();
}

} // namespace gridtune::ui
