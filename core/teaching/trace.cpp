#include "core/teaching/trace.hpp"

#include "core/base/limits.hpp"

#include <map>
#include <set>

namespace gridtune {
namespace {

/// Writes a trace down.
class Tracer {
public:
    Tracer(const TreeInspector& inspector, Operation operation, BodyIndex body)
        : m_inspector(inspector),
          m_tree(inspector.tree()),
          m_body(body),
          m_trace{operation, body, inspector.sharedTree()}
    {
    }

    Result<Trace> run()
    {
        if (m_trace.operation == Operation::Insert)
            startWithout(0);
        note(Decision::Begin, 0);
        if (m_trace.operation == Operation::Insert)
            insert(0);
        else if (m_trace.operation == Operation::Remove)
            remove(0);
        else
            query();
        note(Decision::End, 0);
        if (isTooLong())
            return fail(
                overLimit(limits::traceSteps, "steps; choose something smaller, or a coarser setting"));
        return std::move(m_trace);
    }

private:
    bool isTooLong() const { return m_trace.steps.size() > limits::traceSteps; }
    bool countsIn(CellIndex cell) const { return m_inspector.rules().countsAt(m_body, m_tree[cell].depth); }

    unsigned childrenHolding(CellIndex cell) const
    {
        return m_tree[cell].leaf ? 0 : m_inspector.rules().childrenHolding(m_body, m_tree[cell]);
    }

    Region now(CellIndex cell) const
    {
        const auto edited = m_edited.find(cell);
        return edited == m_edited.end() ? m_tree[cell] : edited->second;
    }

    void set(CellIndex cell, const Region& value)
    {
        m_edited[cell] = value;
        m_trace.edits.push_back({cell, value});
    }

    void add(CellIndex cell, std::uint32_t Region::* member, int amount)
    {
        Region value = now(cell);
        value.*member += amount;
        set(cell, value);
    }

    void note(Decision decision, CellIndex cell, unsigned children = 0, std::optional<BodyIndex> other = {})
    {
        m_trace.steps.push_back({decision, now(cell), children, other, m_trace.edits.size()});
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
        if (outcomeOf(value, m_inspector.setting()) != Outcome::Split)
            return {value.index, value.depth, true, unsplit(cell).objects - 1, value.count};
        value.objects -= static_cast<std::uint32_t>(m_inspector.staysIn(m_body, cell));
        return value;
    }

    void startWithout(CellIndex cell)
    {
        set(cell, without(cell));
        for (const CellIndex child : m_tree.children(cell, now(cell).leaf ? 0 : childrenHolding(cell))) {
            // Each of these edits stands for a step or more.
            if (m_trace.edits.size() <= limits::traceSteps)
                startWithout(child);
        }
    }

    void count(CellIndex cell, int amount)
    {
        if (countsIn(cell))
            add(cell, &Region::count, amount);
        note(countsIn(cell) ? Decision::Count : Decision::TooLarge, cell);
    }

    void descend(CellIndex cell, unsigned children, void (Tracer::*visit)(CellIndex))
    {
        note(Decision::Descend, cell, children);
        for (const CellIndex child : m_tree.children(cell, children)) {
            if (!isTooLong())
                (this->*visit)(child);
        }
    }

    void insert(CellIndex cell)
    {
        count(cell, 1);
        if (now(cell).leaf) {
            add(cell, &Region::objects, 1);
            note(Decision::Store, cell);
            splitIfFull(cell);
        } else if (m_inspector.staysIn(m_body, cell)) {
            add(cell, &Region::objects, 1);
            note(Decision::Keep, cell);
        } else if (childrenHolding(cell) == 0) {
            note(Decision::Lose, cell);
        } else {
            descend(cell, childrenHolding(cell), &Tracer::insert);
        }
    }

    void splitIfFull(CellIndex cell)
    {
        if (m_tree[cell].leaf) {
            note(Decision::StayLeaf, cell);
            return;
        }
        set(cell, m_tree[cell]);
        for (const CellIndex child : m_tree.children(cell))
            set(child, unsplit(child));
        note(Decision::Split, cell);
        for (const CellIndex child : m_tree.children(cell)) {
            if (!isTooLong() && outcomeOf(m_tree[child], m_inspector.setting()) != Outcome::WithinLimit)
                splitIfFull(child);
        }
    }

    void remove(CellIndex cell)
    {
        count(cell, -1);
        if (m_inspector.staysIn(m_body, cell)) {
            add(cell, &Region::objects, -1);
            note(Decision::TakeOut, cell);
        } else if (childrenHolding(cell) == 0) {
            note(Decision::Lose, cell);
        } else {
            descend(cell, childrenHolding(cell), &Tracer::remove);
        }
        if (m_tree[cell].leaf)
            return;
        set(cell, without(cell));
        note(now(cell).leaf ? Decision::Merge : Decision::StaySplit, cell);
    }

    void query()
    {
        std::size_t entries = 0;
        for (BodyIndex other = 0; other < m_inspector.guest() && entries <= limits::traceSteps; ++other) {
            for (const CellIndex cell : m_inspector.cellsFinding(m_body, other)) {
                m_found[cell].push_back(other);
                ++entries;
            }
        }
        visit(0);
    }

    void visit(CellIndex cell)
    {
        note(Decision::Visit, cell);
        for (const BodyIndex other : m_found[cell])
            note(decisionOn(other), cell, 0, other);
        if (!m_tree[cell].leaf)
            descend(cell, m_inspector.rules().childrenAsked(m_body, m_tree[cell]), &Tracer::visit);
    }

    Decision decisionOn(BodyIndex other)
    {
        if (!m_inspector.layersCollide(m_body, other))
            return Decision::SkipLayer;
        if (!m_seen.insert(other).second)
            return Decision::SkipSeen;
        // In the order of Meeting.
        constexpr std::array decisions{Decision::BoxesApart, Decision::ShapesApart, Decision::Hit};
        return decisions[static_cast<std::size_t>(meetingOf(m_inspector, m_body, other))];
    }

    const TreeInspector& m_inspector;
    const CellTree& m_tree;
    BodyIndex m_body;
    Trace m_trace;
    std::map<CellIndex, Region> m_edited;
    std::map<CellIndex, std::vector<BodyIndex>> m_found; ///< What a query finds in each cell.
    std::set<BodyIndex> m_seen;
};

} // namespace

std::vector<Region> Trace::cellsAt(std::size_t step) const
{
    std::vector<Region> all = real->cells();
    for (const Edit& edit : std::span(edits).first(steps[step].edits))
        all[edit.cell] = edit.value;
    std::vector<Region> cells;
    for (CellIndex cell = 0; cell < all.size(); cell = all[cell].leaf ? real->endOf(cell) : cell + 1)
        cells.push_back(all[cell]);
    return cells;
}

Result<Trace> traceOf(const TreeInspector& inspector, Operation operation, BodyIndex body)
{
    if (operation != Operation::Query && !inspector.isStored(body))
        return fail("only an object that is stored in the tree can be inserted or removed");
    return Tracer(inspector, operation, body).run();
}

} // namespace gridtune
