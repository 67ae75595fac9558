#pragma once

#include "core/targets/hash/hash_cells.hpp"
#include "core/targets/pipeline.hpp"
#include "core/targets/trees/tree_setting.hpp"
#include "core/teaching/cell_tree.hpp"

namespace gridtune {

/// A body that queries with its own shape, or the area that a query hands to the structure.
using Searcher = std::variant<BodyIndex, SearchArea>;

/// What an explanation has to say of the structure itself.
struct StructureTraits {
    Structure structure = Structure::List;
    double cellSize = 0; ///< Of a hash.
    // The rest are a tree's. Its setting is as the target reads it, and the others are as in `TreeRules`.
    TreeSetting setting{};
    bool keepsMisfits = false;
    bool countsAll = true;
    bool followsRays = false;
    double cellGrowth = 0;
    Point queryGrowth{};

    bool isTree() const { return structure == Structure::Tree; }
    bool isHash() const { return structure == Structure::Hash; }
    bool isList() const { return structure == Structure::List; }
};

/// Follows a target's own rules through the cells that it built, to say which object is where. Its lists are
/// sorted.
class StructureInspector {
public:
    static constexpr std::size_t unlimited = ~std::size_t{0};

    virtual ~StructureInspector() = default;

    const FrameResult& result() const { return m_result; }
    const Frame& frame() const { return m_result.frame; }
    BodyIndex bodyCount() const { return static_cast<BodyIndex>(frame().bodies.size()); }
    const CellTree& cells() const { return *m_cells; }
    const std::shared_ptr<const CellTree>& sharedCells() const { return m_cells; }
    const StructureTraits& traits() const { return m_traits; }
    /// Null unless the structure is a tree.
    virtual const TreeRules* rules() const { return nullptr; }

    /// In a tree, the cell with that depth and index, or the leaf that covers its place. A hash has none for
    /// a place that is empty.
    virtual std::optional<CellIndex> find(const Region& wanted) const = 0;
    /// The stored objects that are handed down as far as `cell`.
    virtual std::vector<BodyIndex> bodiesReaching(CellIndex cell) const = 0;
    virtual std::vector<CellIndex> cellsHolding(BodyIndex body) const = 0;
    /// Every cell that the search steps into. A hash looks up empty places too, which are not listed.
    virtual std::vector<CellIndex> cellsVisited(const Searcher& searcher) const = 0;
    /// Those that the search visits and that store `other`, up to `most` of them.
    std::vector<CellIndex> cellsFinding(const Searcher& searcher, BodyIndex other,
                                        std::size_t most = unlimited) const;
    /// Those in which the target would test the pair, if their layers collided.
    std::vector<CellIndex> cellsTesting(BodyIndex a, BodyIndex b, std::size_t most = unlimited) const;
    /// In a hash: the places that the searcher visits, which for a stored body are also those that hold it.
    CellBlock blockOf(const Searcher& searcher) const;

protected:
    /// `result` must outlive the inspector.
    StructureInspector(const FrameResult& result, const StructureTraits& traits);

    std::vector<BodyIndex> storedBodies() const;

private:
    /// As `cellsFinding`, for a stored body that is not the searcher.
    virtual std::vector<CellIndex> cellsShared(const Searcher& searcher, BodyIndex other,
                                               std::size_t most) const = 0;

    const FrameResult& m_result;
    StructureTraits m_traits;
    std::shared_ptr<const CellTree> m_cells;
};

} // namespace gridtune
