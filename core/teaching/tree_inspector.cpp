#include "core/teaching/tree_inspector.hpp"

#include <bit>

namespace gridtune {
namespace {

StructureTraits traitsOfTree(const TreeSetting& setting, const TreeRules& rules)
{
    return {.structure = Structure::Tree,
            .setting = setting,
            .keepsMisfits = rules.keepsMisfits(),
            .countsAll = rules.countsAll(),
            .followsRays = rules.followsRays(),
            .cellGrowth = rules.cellGrowth(),
            .queryGrowth = rules.queryGrowth()};
}

} // namespace

bool staysIn(const TreeRules& rules, BodyIndex body, const Region& cell)
{
    return cell.leaf || (rules.keepsMisfits() && rules.childrenHolding(body, cell) == 0);
}

unsigned childrenVisited(const TreeRules& rules, const Searcher& searcher, const Region& cell)
{
    return cell.leaf
               ? 0
               : std::visit([&](const auto& own) { return rules.childrenVisited(own, cell); }, searcher);
}

TreeInspector::TreeInspector(const FrameResult& result, const TreeSetting& setting,
                             std::unique_ptr<const TreeRules> rules)
    : StructureInspector(result, traitsOfTree(setting, *rules)), m_rules(std::move(rules))
{
}

template <class Visit>
void TreeInspector::descend(const Visit& visit, CellIndex cell) const
{
    for (unsigned rest = visit(cell); rest != 0; rest &= rest - 1)
        descend(visit, cells().child(cell, std::countr_zero(rest)));
}

std::vector<BodyIndex> TreeInspector::bodiesReaching(CellIndex cell) const
{
    const CellTree& tree = cells();
    if (m_descent.empty())
        m_descent.push_back({0, storedBodies()});
    while (cell < m_descent.back().cell || cell >= tree.endOf(m_descent.back().cell))
        m_descent.pop_back();
    while (m_descent.back().cell != cell) {
        const auto& [parent, bodies] = m_descent.back();
        const unsigned number = childToward(tree[cell], tree[parent].depth);
        Level next{tree.child(parent, number)};
        for (const BodyIndex body : bodies) {
            if ((m_rules->childrenHolding(body, tree[parent]) >> number & 1U) != 0)
                next.bodies.push_back(body);
        }
        m_descent.push_back(std::move(next));
    }
    return m_descent.back().bodies;
}

std::vector<CellIndex> TreeInspector::cellsHolding(BodyIndex body) const
{
    std::vector<CellIndex> holding;
    if (!frame().bodies[body].isStored())
        return holding;
    descend([&](CellIndex cell) {
        if (!staysIn(*m_rules, body, cells()[cell]))
            return m_rules->childrenHolding(body, cells()[cell]);
        holding.push_back(cell);
        return 0U;
    });
    return holding;
}

std::vector<CellIndex> TreeInspector::cellsVisited(const Searcher& searcher) const
{
    std::vector<CellIndex> visited;
    descend([&](CellIndex cell) {
        visited.push_back(cell);
        return childrenVisited(*m_rules, searcher, cells()[cell]);
    });
    return visited;
}

std::vector<CellIndex> TreeInspector::cellsShared(const Searcher& searcher, BodyIndex other,
                                                  std::size_t most) const
{
    std::vector<CellIndex> shared;
    descend([&](CellIndex cell) {
        if (shared.size() == most)
            return 0U;
        const Region& own = cells()[cell];
        if (!staysIn(*m_rules, other, own))
            return m_rules->childrenHolding(other, own) & childrenVisited(*m_rules, searcher, own);
        shared.push_back(cell);
        return 0U;
    });
    return shared;
}

} // namespace gridtune
