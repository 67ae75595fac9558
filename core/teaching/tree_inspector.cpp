#include "core/teaching/tree_inspector.hpp"

#include <bit>

namespace gridtune {

TreeInspector::TreeInspector(const FrameResult& result, const TargetChoice& choice, const Probe& probe)
    : m_result(result),
      m_probe(probe),
      m_setting(kindOf(choice).asRead(settingOf(choice))),
      m_tree(std::make_shared<const CellTree>(result.cells, result.frame.dimensions())),
      m_rules(kindOf(choice).rules(result.frame, boxesOf(result.frame), guestOf(probe)))
{
}

template <class Visit>
void TreeInspector::descend(const Visit& visit, CellIndex cell) const
{
    for (unsigned rest = visit(cell); rest != 0; rest &= rest - 1)
        descend(visit, tree().child(cell, std::countr_zero(rest)));
}

bool TreeInspector::isStored(BodyIndex body) const
{
    return body != guest() && !frame().layers.isQuery(frame().bodies[body].layer);
}

bool TreeInspector::layersCollide(BodyIndex asker, BodyIndex other) const
{
    return asker == guest() ||
           frame().layers.collide(frame().bodies[asker].layer, frame().bodies[other].layer);
}

const std::vector<BodyIndex>& TreeInspector::bodiesReaching(CellIndex cell) const
{
    if (m_descent.empty()) {
        std::vector<BodyIndex>& stored = m_descent.emplace_back().bodies;
        for (BodyIndex body = 0; body < guest(); ++body) {
            if (isStored(body))
                stored.push_back(body);
        }
    }
    while (cell < m_descent.back().cell || cell >= tree().endOf(m_descent.back().cell))
        m_descent.pop_back();
    while (m_descent.back().cell != cell) {
        const auto& [parent, bodies] = m_descent.back();
        const unsigned number = childToward(tree()[cell], tree()[parent].depth);
        Level next{tree().child(parent, number)};
        for (const BodyIndex body : bodies) {
            if ((m_rules->childrenHolding(body, tree()[parent]) >> number & 1U) != 0)
                next.bodies.push_back(body);
        }
        m_descent.push_back(std::move(next));
    }
    return m_descent.back().bodies;
}

bool TreeInspector::staysIn(BodyIndex body, CellIndex cell) const
{
    return tree()[cell].leaf ||
           (m_rules->keepsMisfits() && m_rules->childrenHolding(body, tree()[cell]) == 0);
}

std::vector<CellIndex> TreeInspector::cellsHolding(BodyIndex body) const
{
    std::vector<CellIndex> cells;
    if (!isStored(body))
        return cells;
    descend([&](CellIndex cell) {
        if (!staysIn(body, cell))
            return m_rules->childrenHolding(body, tree()[cell]);
        cells.push_back(cell);
        return 0U;
    });
    return cells;
}

std::vector<CellIndex> TreeInspector::cellsAsked(BodyIndex asker) const
{
    std::vector<CellIndex> cells;
    descend([&](CellIndex cell) {
        cells.push_back(cell);
        return tree()[cell].leaf ? 0 : m_rules->childrenAsked(asker, tree()[cell]);
    });
    return cells;
}

std::vector<CellIndex> TreeInspector::cellsFinding(BodyIndex asker, BodyIndex other, std::size_t most) const
{
    std::vector<CellIndex> cells;
    if (asker == other || !isStored(other))
        return cells;
    descend([&](CellIndex cell) {
        if (cells.size() == most)
            return 0U;
        if (!staysIn(other, cell))
            return m_rules->childrenHolding(other, tree()[cell]) &
                   m_rules->childrenAsked(asker, tree()[cell]);
        cells.push_back(cell);
        return 0U;
    });
    return cells;
}

std::vector<CellIndex> TreeInspector::cellsTesting(BodyIndex a, BodyIndex b, std::size_t most) const
{
    std::vector<CellIndex> cells;
    for (const auto& [asker, other] : {std::pair(a, b), std::pair(b, a)}) {
        if (cells.empty() && !m_rules->leavesTo(asker, other))
            cells = cellsFinding(asker, other, most);
    }
    return cells;
}

} // namespace gridtune
