#include "core/scene/distance.hpp"
#include "core/teaching/flat_inspectors.hpp"
#include "core/teaching/trace_writer.hpp"
#include "core/teaching/tree_inspector.hpp"

#include <set>

namespace gridtune {
namespace {

/// Takes a search through its cells, and through the objects in each.
class SearchSteps {
public:
    /// `query` is null if the searcher is a body.
    SearchSteps(TraceWriter& writer, const StructureInspector& inspector, const Searcher& searcher,
                const Query* query)
        : m_writer(writer),
          m_inspector(inspector),
          m_frame(inspector.frame()),
          m_searcher(searcher),
          m_query(query)
    {
        if (!query && inspector.traits().keepsMisfits)
            m_home = inspector.cellsHolding(std::get<BodyIndex>(searcher));
    }

    void write()
    {
        std::size_t entries = 0;
        for (BodyIndex other = 0; other < m_inspector.bodyCount() && entries <= limits::traceSteps; ++other) {
            for (const CellIndex cell : m_inspector.cellsFinding(m_searcher, other)) {
                m_found[cell].push_back(other);
                ++entries;
            }
        }
        if (m_inspector.traits().isHash())
            lookUpEachPlace();
        else
            visit(0);
    }

private:
    void lookUpEachPlace()
    {
        const CellBlock block = m_inspector.blockOf(m_searcher);
        for (const Region& place : placesIn(block, limits::traceSteps)) {
            if (const auto cell = m_inspector.find(place))
                visit(*cell);
            else
                m_writer.note({Decision::Visit, place});
        }
    }

    void visit(CellIndex cell)
    {
        const Region& own = m_inspector.cells()[cell];
        m_writer.note(Decision::Visit, cell);
        for (const BodyIndex other : m_found[cell]) {
            TraceStep step{.cell = own, .other = other};
            step.decision = reasonToSkip(cell, other).value_or(Decision::Hit);
            if (step.decision == Decision::Hit)
                test(step);
            m_writer.note(step);
        }
        if (own.leaf)
            return;
        const unsigned children = childrenVisited(*m_inspector.rules(), m_searcher, own);
        m_writer.note(Decision::Descend, cell, children);
        for (const CellIndex child : m_inspector.cells().children(cell, children)) {
            if (!m_writer.isTooLong())
                visit(child);
        }
    }

    std::optional<Decision> reasonToSkip(CellIndex cell, BodyIndex other)
    {
        const auto* body = std::get_if<BodyIndex>(&m_searcher);
        if (m_query && m_query->owner == other)
            return Decision::SkipOwner;
        if (m_query ? !m_frame.canFind(*m_query, other)
                    : !m_frame.canPair(m_frame.bodies[*body], m_frame.bodies[other]))
            return Decision::SkipLayer;
        if (!m_home.empty() && cell > m_home.front() && cell < m_inspector.cells().endOf(m_home.front()) &&
            m_inspector.rules()->leavesTo(*body, other))
            return Decision::SkipBelow;
        return m_seen.insert(other).second ? std::nullopt : std::optional(Decision::SkipSeen);
    }

    void test(TraceStep& step)
    {
        const BodyIndex other = *step.other;
        const Meeting meeting = m_query ? meetingOf(m_frame, *m_query, other)
                                        : meetingOf(m_frame, std::get<BodyIndex>(m_searcher), other);
        // In the order of Meeting.
        constexpr std::array decisions{Decision::BoxesApart, Decision::ShapesApart, Decision::Hit};
        step.decision = decisions[static_cast<std::size_t>(meeting)];
        if (!m_query || meeting != Meeting::Hit)
            return;
        step.distance = distanceOfHit(*m_query, m_frame.bodies[other].geometry, m_frame.numbers).value();
        m_results.insert({other, step.distance});
        if (m_results.size() <= mostResultsOf(*m_query))
            return;
        const BodyIndex farthest = m_results.extract(std::prev(m_results.end())).value().body;
        if (farthest == other)
            step.decision = Decision::Farther;
        else
            step.displaced = farthest;
    }

    TraceWriter& m_writer;
    const StructureInspector& m_inspector;
    const Frame& m_frame;
    Searcher m_searcher;
    const Query* m_query;
    std::vector<CellIndex> m_home; ///< The querying body's one cell, where split cells store objects too.
    std::map<CellIndex, std::vector<BodyIndex>> m_found;
    std::set<BodyIndex> m_seen;
    std::set<QueryHit, decltype(&isNearer)> m_results{&isNearer}; ///< So far.
};

} // namespace

void writeSearch(TraceWriter& writer, const StructureInspector& inspector, BodyIndex body)
{
    writer.note({Decision::Begin});
    SearchSteps(writer, inspector, body, nullptr).write();
}

void writeSearch(TraceWriter& writer, const StructureInspector& inspector, const QueryReport& report)
{
    writer.note({Decision::Begin});
    for (std::size_t attempt = 0; attempt < report.earlierBoxes.size(); ++attempt)
        writer.note({Decision::Widen});
    SearchSteps(writer, inspector, report.area, &report.query).write();
}

} // namespace gridtune
