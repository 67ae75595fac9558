#pragma once

#include "core/targets/frame_limits.hpp"
#include "core/targets/model.hpp"
#include "core/targets/tree_rules.hpp"
#include "core/targets/trees/model_tree.hpp"

namespace gridtune {

/// What all models of trees share. A subclass adds how the tree is searched, and what a removal takes.
template <PlacementRule Rule>
class TreeModel : public Model {
public:
    explicit TreeModel(const BodiesByLayer& bodies) : m_bodies(bodies), m_tree(bodies) {}

    Result<Work> build(const Setting& setting, Upkeep upkeep, CostBudget budget) final
    {
        m_setting = setting;
        m_isFinished = m_tree.build(TreeSetting::of(setting), [&](const TreeSize& size) {
            const Work soFar = upkeepOf(size, upkeep);
            return !checkSize(soFar, coarserTree) || budget.isSpent(soFar);
        });
        const Work work = upkeepOf(m_tree.size(), upkeep);
        return checkSize(work, coarserTree).map([&] { return work; });
    }

    SettingTest buildsAlike() const final
    {
        return m_isFinished ? m_tree.shape().settingsLike(m_setting) : settingsAsFineAs(m_setting);
    }

    Bounds root() const final { return m_bodies.frame().world; }
    std::vector<Region> regions() const final { return m_tree.regions(); }

    bool canMiss() const final { return Rule::canMiss; }
    bool finds(Rank querying, Rank stored) const final
    {
        return m_tree.finds(m_tree.keyOf(querying), stored);
    }
    bool finds(const SearchArea& area, Rank stored) const final
    {
        return m_tree.finds(m_tree.rule().keyOf(area), stored);
    }

protected:
    const BodiesByLayer& bodies() const { return m_bodies; }
    const ModelTree<Rule>& tree() const { return m_tree; }

private:
    /// Adds what `work.removals` take. They are that `share` of the stored bodies.
    virtual void countRemovals(const Setting& setting, const TreeSize& size, double share,
                               Work& work) const = 0;

    /// A body that is updated is taken to be a typical one.
    Work upkeepOf(const TreeSize& size, Upkeep upkeep) const
    {
        const bool updates = updatesInPlace(m_setting);
        if (!updates)
            upkeep = {.insertions = m_bodies.stored()};
        const double stored = std::max<double>(m_bodies.stored(), 1);
        const double inserted = static_cast<double>(upkeep.insertions) / stored;
        Work work{.cells = size.cells,
                  .entries = size.entries,
                  .insertions = static_cast<double>(upkeep.insertions),
                  .removals = static_cast<double>(upkeep.removals),
                  .newCells = updates ? 0 : size.cells,
                  .lateCells = updates ? 0 : std::max(0.0, size.cells - 1000),
                  .newEntries = inserted * size.entries,
                  .placements = inserted * size.placements,
                  .shapeTests = inserted * size.shapeTests};
        countRemovals(m_setting, size, work.removals / stored, work);
        return work;
    }

    const BodiesByLayer& m_bodies;
    ModelTree<Rule> m_tree;
    Setting m_setting;
    bool m_isFinished = false;
};

/// The very rule that builds a model's tree, one decision at a time.
template <PlacementRule Rule>
class ModelRules final : public TreeRules {
public:
    ModelRules(const Frame& frame, std::span<const Bounds> boxes) : m_bodies(frame, boxes), m_tree(m_bodies)
    {
    }

    unsigned childrenHolding(BodyIndex body, const Region& cell) const override
    {
        return m_tree.rule().childrenHolding(keyOf(body), placeOf(cell));
    }

    unsigned childrenVisited(BodyIndex body, const Region& cell) const override
    {
        const bool keepsToItsPath =
            !Rule::findsBothWays && m_bodies.rankOf(body) < m_bodies.stored() && m_bodies.passive() == 0;
        return keepsToItsPath ? childrenHolding(body, cell)
                              : m_tree.rule().childrenVisited(keyOf(body), placeOf(cell));
    }

    unsigned childrenVisited(const SearchArea& area, const Region& cell) const override
    {
        return m_tree.rule().childrenVisited(m_tree.rule().keyOf(area), placeOf(cell));
    }

    bool keepsMisfits() const override { return Rule::keepsMisfits; }
    double cellGrowth() const override { return Rule::cellGrowth; }
    Point queryGrowth() const override { return m_tree.rule().queryGrowth(); }
    bool followsRays() const override { return Rule::followsRays; }

    bool leavesTo(BodyIndex querying, BodyIndex other) const override
    {
        const Rank own = m_bodies.rankOf(querying);
        const Rank theirs = m_bodies.rankOf(other);
        if (Rule::findsBothWays)
            return own < theirs;
        return own < m_bodies.stored() && theirs >= m_bodies.passive() && fitsDeeper(other, querying);
    }

private:
    const Rule::Key& keyOf(BodyIndex body) const { return m_tree.keyOf(m_bodies.rankOf(body)); }

    Rule::Place placeOf(const Region& cell) const
    {
        typename Rule::Place place = m_tree.rule().root();
        for (std::uint8_t depth = 0; depth < cell.depth; ++depth)
            place = place.child(childToward(cell, depth));
        return place;
    }

    /// Whether `other` goes on to a child of the cell in which `querying` fits no child.
    bool fitsDeeper(BodyIndex other, BodyIndex querying) const
    {
        typename Rule::Place place = m_tree.rule().root();
        for (int depth = 0; depth < largestDepth; ++depth) {
            const unsigned children = m_tree.rule().childrenHolding(keyOf(other), place);
            if (const unsigned own = m_tree.rule().childrenHolding(keyOf(querying), place);
                children == 0 || children != own)
                return children != 0 && own == 0;
            place = place.child(std::countr_zero(children));
        }
        return false;
    }

    BodiesByLayer m_bodies;
    ModelTree<Rule> m_tree;
};

} // namespace gridtune
