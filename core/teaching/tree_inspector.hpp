#pragma once

#include "core/teaching/structure_inspector.hpp"

namespace gridtune {

class TreeInspector final : public StructureInspector {
public:
    TreeInspector(const FrameResult& result, const TreeSetting& setting,
                  std::unique_ptr<const TreeRules> rules);

    const TreeRules* rules() const override { return m_rules.get(); }
    std::optional<CellIndex> find(const Region& wanted) const override
    {
        return cells().pathTo(wanted).back();
    }
    std::vector<BodyIndex> bodiesReaching(CellIndex cell) const override;
    std::vector<CellIndex> cellsHolding(BodyIndex body) const override;
    std::vector<CellIndex> cellsVisited(const Searcher& searcher) const override;

private:
    struct Level {
        CellIndex cell = 0;
        std::vector<BodyIndex> bodies{}; ///< That reach it.
    };

    std::vector<CellIndex> cellsShared(const Searcher& searcher, BodyIndex other,
                                       std::size_t most) const override;
    /// Visits the root, and then in turn the children whose mask `visit` returns for a cell.
    template <class Visit>
    void descend(const Visit& visit, CellIndex cell = 0) const;

    std::unique_ptr<const TreeRules> m_rules;
    /// From the root to the cell last asked about, so that a walk through the tree need not start afresh.
    mutable std::vector<Level> m_descent;
};

/// Whether a stored body that reaches the cell is stored in the cell itself.
bool staysIn(const TreeRules& rules, BodyIndex body, const Region& cell);
/// None for a leaf.
unsigned childrenVisited(const TreeRules& rules, const Searcher& searcher, const Region& cell);

} // namespace gridtune
