#include "core/teaching/trace_writer.hpp"
#include "core/teaching/tree_inspector.hpp"

#include <utility>

namespace gridtune {
namespace {

/// Takes one object into a tree or out of it.
class TreeUpkeepSteps {
public:
    TreeUpkeepSteps(TraceWriter& writer, const StructureInspector& inspector, BodyIndex body)
        : m_writer(writer),
          m_inspector(inspector),
          m_rules(*inspector.rules()),
          m_tree(inspector.cells()),
          m_body(body)
    {
    }

    void startWithout(CellIndex cell)
    {
        m_writer.set(cell, without(cell));
        for (const CellIndex child :
             m_tree.children(cell, m_writer.now(cell).leaf ? 0 : childrenHolding(cell))) {
            // Each of these edits stands for a step or more.
            if (m_writer.editCount() <= limits::traceSteps)
                startWithout(child);
        }
    }

    void insert(CellIndex cell)
    {
        count(cell, 1);
        if (m_writer.now(cell).leaf) {
            m_writer.add(cell, &Region::objects, 1);
            m_writer.note(Decision::Store, cell);
            splitIfFull(cell);
        } else if (staysIn(m_rules, m_body, m_tree[cell])) {
            m_writer.add(cell, &Region::objects, 1);
            m_writer.note(Decision::Keep, cell);
        } else {
            descend(cell, &TreeUpkeepSteps::insert);
        }
    }

    void remove(CellIndex cell)
    {
        count(cell, -1);
        if (staysIn(m_rules, m_body, m_tree[cell])) {
            m_writer.add(cell, &Region::objects, -1);
            m_writer.note(Decision::TakeOut, cell);
        } else {
            descend(cell, &TreeUpkeepSteps::remove);
        }
        if (m_tree[cell].leaf)
            return;
        m_writer.set(cell, without(cell));
        m_writer.note(m_writer.now(cell).leaf ? Decision::Merge : Decision::StaySplit, cell);
    }

private:
    const TreeSetting& setting() const { return m_inspector.traits().setting; }
    bool countsIn(CellIndex cell) const { return m_rules.countsAt(m_body, m_tree[cell].depth); }

    unsigned childrenHolding(CellIndex cell) const
    {
        return m_tree[cell].leaf ? 0 : m_rules.childrenHolding(m_body, m_tree[cell]);
    }

    /// The real cell, with all that reaches it stored in itself.
    Region unsplit(CellIndex cell) const
    {
        Region value = m_tree[cell];
        if (!std::exchange(value.leaf, true))
            value.objects = static_cast<std::uint32_t>(m_inspector.bodiesReaching(cell).size());
        return value;
    }

    /// A cell that the object reaches, as it would be with no such object.
    Region without(CellIndex cell) const
    {
        Region value = m_tree[cell];
        value.count -= static_cast<std::uint32_t>(countsIn(cell));
        if (!setting().splits(value.count, value.depth))
            return {value.index, value.depth, true, unsplit(cell).objects - 1, value.count};
        value.objects -= static_cast<std::uint32_t>(staysIn(m_rules, m_body, m_tree[cell]));
        return value;
    }

    void count(CellIndex cell, int amount)
    {
        if (countsIn(cell))
            m_writer.add(cell, &Region::count, amount);
        m_writer.note(countsIn(cell) ? Decision::Count : Decision::TooLarge, cell);
    }

    void descend(CellIndex cell, void (TreeUpkeepSteps::*visit)(CellIndex))
    {
        const unsigned children = childrenHolding(cell);
        m_writer.note(children == 0 ? Decision::Drop : Decision::Descend, cell, children);
        for (const CellIndex child : m_tree.children(cell, children)) {
            if (!m_writer.isTooLong())
                (this->*visit)(child);
        }
    }

    void splitIfFull(CellIndex cell)
    {
        if (m_tree[cell].leaf) {
            m_writer.note(Decision::StayLeaf, cell);
            return;
        }
        m_writer.set(cell, m_tree[cell]);
        for (const CellIndex child : m_tree.children(cell))
            m_writer.set(child, unsplit(child));
        m_writer.note(Decision::Split, cell);
        for (const CellIndex child : m_tree.children(cell)) {
            if (!m_writer.isTooLong() && outcomeOf(m_tree[child], setting()) != Outcome::WithinLimit)
                splitIfFull(child);
        }
    }

    TraceWriter& m_writer;
    const StructureInspector& m_inspector;
    const TreeRules& m_rules;
    const CellTree& m_tree;
    BodyIndex m_body;
};

/// In a hash or a list, where a cell's count is its objects. Without a `decision`, it makes no steps.
void changeEachCell(TraceWriter& writer, std::span<const CellIndex> cells, int amount,
                    std::optional<Decision> decision = {})
{
    for (const CellIndex cell : cells.first(std::min(cells.size(), limits::traceSteps))) {
        writer.add(cell, &Region::objects, amount);
        writer.add(cell, &Region::count, amount);
        if (decision)
            writer.note(*decision, cell);
    }
}

} // namespace

void writeInsert(TraceWriter& writer, const StructureInspector& inspector, BodyIndex body)
{
    if (inspector.rules()) {
        TreeUpkeepSteps steps(writer, inspector, body);
        steps.startWithout(0);
        writer.note({Decision::Begin});
        steps.insert(0);
        return;
    }
    const std::vector<CellIndex> holding = inspector.cellsHolding(body);
    changeEachCell(writer, holding, -1);
    writer.note({Decision::Begin});
    changeEachCell(writer, holding, 1, Decision::Store);
}

void writeRemoval(TraceWriter& writer, const StructureInspector& inspector, BodyIndex body)
{
    writer.note({Decision::Begin});
    if (inspector.rules())
        TreeUpkeepSteps(writer, inspector, body).remove(0);
    else
        changeEachCell(writer, inspector.cellsHolding(body), -1, Decision::TakeOut);
}

} // namespace gridtune
