#pragma once

#include "core/targets/pipeline.hpp"
#include "core/teaching/cell_tree.hpp"
#include "core/teaching/probe.hpp"

namespace gridtune {

/// Follows a target's own rules through the tree that it built, to say which object is where.
class TreeInspector {
public:
    /// `result` must have a tree, and outlive the inspector.
    TreeInspector(const FrameResult& result, const TargetChoice& choice, const Probe& probe = {});

    const FrameResult& result() const { return m_result; }
    const Frame& frame() const { return m_result.frame; }
    const CellTree& tree() const { return *m_tree; }
    const std::shared_ptr<const CellTree>& sharedTree() const { return m_tree; }
    const Rules& rules() const { return *m_rules; }
    /// As the target reads it.
    Setting setting() const { return m_setting; }
    const Probe& probe() const { return m_probe; }
    /// Stands for the probe where an asker is wanted. The frame's own bodies lie below it.
    BodyIndex guest() const { return static_cast<BodyIndex>(frame().bodies.size()); }

    bool isStored(BodyIndex body) const;
    bool layersCollide(BodyIndex asker, BodyIndex other) const;
    /// The stored objects that are handed down as far as `cell`. The list lasts until the next call.
    const std::vector<BodyIndex>& bodiesReaching(CellIndex cell) const;
    /// Whether an object that reaches the cell is stored in the cell itself.
    bool staysIn(BodyIndex body, CellIndex cell) const;
    std::vector<CellIndex> cellsHolding(BodyIndex body) const;
    /// Every cell that it steps into when it looks for partners.
    std::vector<CellIndex> cellsAsked(BodyIndex asker) const;
    /// Those that `asker` looks in and that store `other`, up to `most` of them.
    std::vector<CellIndex> cellsFinding(BodyIndex asker, BodyIndex other, std::size_t most = unlimited) const;
    /// Those in which the target would test the pair, if their layers collided.
    std::vector<CellIndex> cellsTesting(BodyIndex a, BodyIndex b, std::size_t most = unlimited) const;

private:
    static constexpr std::size_t unlimited = ~std::size_t{0};

    struct Level {
        CellIndex cell = 0;
        std::vector<BodyIndex> bodies{}; ///< That reach it.
    };

    /// Visits the root, and then in turn the children whose mask `visit` returns for a cell.
    template <class Visit>
    void descend(const Visit& visit, CellIndex cell = 0) const;

    const FrameResult& m_result;
    Probe m_probe;
    Setting m_setting;
    std::shared_ptr<const CellTree> m_tree;
    std::unique_ptr<const Rules> m_rules;
    /// From the root to the cell last asked about, so that a walk through the tree need not start afresh.
    mutable std::vector<Level> m_descent;
};

} // namespace gridtune
