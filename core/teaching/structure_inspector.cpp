#include "core/teaching/structure_inspector.hpp"

namespace gridtune {

StructureInspector::StructureInspector(const FrameResult& result, const StructureTraits& traits)
    : m_result(result),
      m_traits(traits),
      m_cells(std::make_shared<const CellTree>(result.regions, result.frame.dimensions()))
{
}

std::vector<BodyIndex> StructureInspector::storedBodies() const
{
    std::vector<BodyIndex> stored;
    for (BodyIndex body = 0; body < bodyCount(); ++body) {
        if (frame().bodies[body].isStored())
            stored.push_back(body);
    }
    return stored;
}

CellBlock StructureInspector::blockOf(const Searcher& searcher) const
{
    const auto* body = std::get_if<BodyIndex>(&searcher);
    return cellsTouching(body ? boundsOf(frame().bodies[*body]) : std::get<SearchArea>(searcher).box,
                         m_traits.cellSize, frame().dimensions());
}

std::vector<CellIndex> StructureInspector::cellsFinding(const Searcher& searcher, BodyIndex other,
                                                        std::size_t most) const
{
    const auto* body = std::get_if<BodyIndex>(&searcher);
    if (!frame().bodies[other].isStored() || (body && (*body == other || !frame().bodies[*body].queries())))
        return {};
    return cellsShared(searcher, other, most);
}

std::vector<CellIndex> StructureInspector::cellsTesting(BodyIndex a, BodyIndex b, std::size_t most) const
{
    std::vector<CellIndex> shared;
    for (const auto& [querying, other] : {std::pair(a, b), std::pair(b, a)}) {
        if (shared.empty() && (!rules() || !rules()->leavesTo(querying, other)))
            shared = cellsFinding(querying, other, most);
    }
    return shared;
}

} // namespace gridtune
