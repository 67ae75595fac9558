#pragma once

#include "core/teaching/structure_inspector.hpp"

namespace gridtune {

class HashInspector final : public StructureInspector {
public:
    HashInspector(const FrameResult& result, double cellSize)
        : StructureInspector(result, {Structure::Hash, cellSize})
    {
    }

    std::optional<CellIndex> find(const Region& wanted) const override;
    std::vector<BodyIndex> bodiesReaching(CellIndex cell) const override;
    std::vector<CellIndex> cellsHolding(BodyIndex body) const override;
    std::vector<CellIndex> cellsVisited(const Searcher& searcher) const override;

private:
    std::vector<CellIndex> cellsShared(const Searcher& searcher, BodyIndex other,
                                       std::size_t most) const override;
};

/// For a target with no structure, whose one region holds everything.
class ListInspector final : public StructureInspector {
public:
    explicit ListInspector(const FrameResult& result) : StructureInspector(result, {Structure::List}) {}

    std::optional<CellIndex> find(const Region& /*wanted*/) const override { return 0; }
    std::vector<BodyIndex> bodiesReaching(CellIndex /*cell*/) const override { return storedBodies(); }
    std::vector<CellIndex> cellsHolding(BodyIndex body) const override;
    std::vector<CellIndex> cellsVisited(const Searcher& /*searcher*/) const override { return {0}; }

private:
    std::vector<CellIndex> cellsShared(const Searcher& /*searcher*/, BodyIndex /*other*/,
                                       std::size_t /*most*/) const override
    {
        return {0};
    }
};

/// The first `most` cells of a block, as empty regions in the order of a hash's own.
std::vector<Region> placesIn(const CellBlock& block, std::size_t most);

} // namespace gridtune
