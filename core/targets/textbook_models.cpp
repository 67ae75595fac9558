#include "core/targets/textbook_models.hpp"

#include "core/grid/src/lattice.hpp"
#include "core/targets/model.hpp"
#include "core/targets/model_rules.hpp"

namespace gridtune {
namespace {

/// The objects on the grid's lattice, stretched along each axis to the world's own rectangle.
template <int Dim>
class OnLattice {
public:
    using Place = detail::Place<Dim>;
    using Span = detail::Span<Dim>;
    static constexpr int dimensions = Dim;

    OnLattice(const Bounds& world, const Roster& roster)
        : m_stored(roster.stored()), m_boxes(roster.size()), m_centers(roster.size())
    {
        for (int axis = 0; axis < Dim; ++axis) {
            Bounds side{world.min, world.min};
            side.max[axis] = world.max[axis];
            const detail::Lattice lattice(side);
            for (Rank rank = 0; rank < roster.size(); ++rank) {
                const Bounds& box = roster.box(rank);
                m_boxes[rank].min[axis] = lattice.stepOf(box.min[axis], axis);
                m_boxes[rank].max[axis] = lattice.stepOf(box.max[axis], axis);
                m_centers[rank].min[axis] = lattice.stepOf(centerOf(box)[axis], axis);
                m_centers[rank].max[axis] = m_centers[rank].min[axis];
            }
        }
    }

    static Place root() { return {}; }

protected:
    bool isStored(Rank rank) const { return rank < m_stored; }
    const Span& box(Rank rank) const { return m_boxes[rank]; }
    unsigned childOfCenter(Rank rank, const Place& place) const
    {
        return place.childrenTouching(m_centers[rank]);
    }

private:
    Rank m_stored;
    std::vector<Span> m_boxes;
    std::vector<Span> m_centers;
};

template <int Dim>
class Classic : public OnLattice<Dim> {
public:
    using OnLattice<Dim>::OnLattice;
    using Place = detail::Place<Dim>;
    static constexpr bool keepsMisfits = false;
    static constexpr bool asksBothWays = true;

    unsigned childrenHolding(Rank rank, const Place& place) const { return this->childOfCenter(rank, place); }
    unsigned childrenAsked(Rank rank, const Place& place) const { return this->childOfCenter(rank, place); }
};

template <int Dim>
class Enclosing : public OnLattice<Dim> {
public:
    using OnLattice<Dim>::OnLattice;
    using Place = detail::Place<Dim>;
    static constexpr bool keepsMisfits = true;
    /// A stored object looks only at the cells on its own path. Those below it come to it.
    static constexpr bool asksBothWays = false;

    unsigned childrenHolding(Rank rank, const Place& place) const
    {
        const detail::Span<Dim>& span = this->box(rank);
        return span.sameCells({span.min, span.min}, place.depth + 1) ? place.childrenTouching(span) : 0;
    }

    unsigned childrenAsked(Rank rank, const Place& place) const
    {
        const unsigned holding = childrenHolding(rank, place);
        return holding != 0 || this->isStored(rank) ? holding : (1U << Place::childCount) - 1;
    }
};

template <int Dim>
class Loose : public OnLattice<Dim> {
public:
    using OnLattice<Dim>::OnLattice;
    using Place = detail::Place<Dim>;
    static constexpr bool keepsMisfits = true;
    static constexpr bool asksBothWays = true;
    static constexpr double growth = 0.5;

    unsigned childrenHolding(Rank rank, const Place& place) const
    {
        const unsigned children = this->childOfCenter(rank, place);
        const Place child = place.child(std::countr_zero(children));
        for (int axis = 0; axis < Dim; ++axis) {
            const auto [first, last] = grownSteps(child, axis);
            if (this->box(rank).min[axis] < first || this->box(rank).max[axis] > last)
                return 0;
        }
        return children;
    }

    unsigned childrenAsked(Rank rank, const Place& place) const
    {
        unsigned children = 0;
        for (unsigned number = 0; number < Place::childCount; ++number) {
            bool touches = true;
            for (int axis = 0; axis < Dim; ++axis) {
                const auto [first, last] = grownSteps(place.child(number), axis);
                touches &= this->box(rank).max[axis] >= first && this->box(rank).min[axis] <= last;
            }
            children |= static_cast<unsigned>(touches) << number;
        }
        return children;
    }

private:
    static std::pair<int, int> grownSteps(const Place& cell, int axis)
    {
        const int size = detail::latticeSteps >> cell.depth;
        const int first = cell.index[axis] * size;
        const auto margin = static_cast<int>(size * growth);
        return {first - margin, first + size - 1 + margin};
    }
};

/// Each object is in one cell, so no partner comes up twice. Where two objects would find each
/// other, the later one tests the earlier.
template <class Rule>
class EachPairOnce {
public:
    EachPairOnce(const Roster& roster, const ModelTree<Rule>& tree) : m_roster(roster), m_tree(tree) {}

    void count(Rank asker, Work& work) const
    {
        std::uint64_t tests = 0;
        work.visits += forEachRun(asker, [&](std::span<const Rank> run) { tests += run.size(); });
        work.askers += static_cast<double>(m_roster.hasPartners(asker));
        work.tests += static_cast<double>(tests);
        work.compared = work.tests;
    }

    template <class Visit>
    void forEachPartner(Rank asker, const Visit& visit) const
    {
        forEachRun(asker, [&](std::span<const Rank> run) { std::ranges::for_each(run, visit); });
    }

private:
    /// Returns how many cells it visited.
    template <class Visit>
    int forEachRun(Rank asker, const Visit& visit) const
    {
        if (!m_roster.hasPartners(asker))
            return 0;
        int visits = 0;
        m_tree.ask(asker, [&](std::span<const Rank> ranks, int /*depth*/, bool isLast) {
            ++visits;
            if (!ranks.empty())
                m_roster.forEachPartnerRun(asker, ranks,
                                           Rule::asksBothWays || isLast ? asker : m_roster.size(), visit);
        });
        return visits;
    }

    const Roster& m_roster;
    const ModelTree<Rule>& m_tree;
};

/// The same rule as a quadtree and as an octree, each for its own frames.
template <template <int> class Rule>
class TextbookModel final : public Target {
public:
    Result<Broadphase> run(const Frame& frame, std::span<const Bounds> boxes, Setting setting,
                           const RunOptions& options) override
    {
        return treeFor(frame).run(frame, boxes, setting, options);
    }

    std::vector<Result<Tally>> survey(const Survey& survey) override
    {
        return treeFor(survey.frame).survey(survey);
    }

private:
    Target& treeFor(const Frame& frame)
    {
        return frame.dimensions() == 3 ? static_cast<Target&>(m_octree) : m_quadtree;
    }

    Model<Rule<2>, EachPairOnce<Rule<2>>> m_quadtree;
    Model<Rule<3>, EachPairOnce<Rule<3>>> m_octree;
};

template <template <int> class Rule>
std::unique_ptr<Rules> makeRules(const Frame& frame, std::span<const Bounds> boxes, const Guest& guest)
{
    if (frame.dimensions() == 3)
        return std::make_unique<ModelRules<Rule<3>>>(frame, boxes, guest);
    return std::make_unique<ModelRules<Rule<2>>>(frame, boxes, guest);
}

} // namespace

std::unique_ptr<Target> makeClassicModel()
{
    return std::make_unique<TextbookModel<Classic>>();
}

std::unique_ptr<Target> makeEnclosingModel()
{
    return std::make_unique<TextbookModel<Enclosing>>();
}

std::unique_ptr<Target> makeLooseModel()
{
    return std::make_unique<TextbookModel<Loose>>();
}

std::unique_ptr<Rules> makeClassicRules(const Frame& frame, std::span<const Bounds> boxes, const Guest& guest)
{
    return makeRules<Classic>(frame, boxes, guest);
}

std::unique_ptr<Rules> makeEnclosingRules(const Frame& frame, std::span<const Bounds> boxes,
                                          const Guest& guest)
{
    return makeRules<Enclosing>(frame, boxes, guest);
}

std::unique_ptr<Rules> makeLooseRules(const Frame& frame, std::span<const Bounds> boxes, const Guest& guest)
{
    return makeRules<Loose>(frame, boxes, guest);
}

} // namespace gridtune
