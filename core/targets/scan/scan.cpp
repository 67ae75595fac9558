#include "core/targets/scan/scan.hpp"

#include "core/targets/model.hpp"
#include "core/targets/weights.hpp"

#include <numeric>

namespace gridtune {
namespace {

class Scan final : public Model {
public:
    explicit Scan(const BodiesByLayer& bodies) : m_bodies(bodies), m_stored(bodies.stored())
    {
        std::iota(m_stored.begin(), m_stored.end(), Rank{0});
    }

    Result<Work> build(const Setting& /*setting*/, Upkeep /*upkeep*/, CostBudget /*budget*/) override
    {
        return Work{.cells = 1, .entries = static_cast<double>(m_stored.size())};
    }

    Bounds root() const override { return m_bodies.frame().world; }

    std::vector<Region> regions() const override
    {
        return {{.objects = m_bodies.stored(), .count = m_bodies.stored()}};
    }

    void countSearch(Rank querying, Work& work) override
    {
        work.tests += count(m_bodies.layer(querying), querying, work);
    }

    void gatherPartners(Rank querying, std::vector<Rank>& partners) override
    {
        gather(m_bodies.layer(querying), querying, partners);
    }

    void countQuery(const SearchArea& /*area*/, Layer layer, Work& work) override
    {
        work.queryTests += count(layer, m_bodies.stored(), work);
    }

    void gatherCandidates(const SearchArea& /*area*/, Layer layer, std::vector<Rank>& candidates) override
    {
        gather(layer, m_bodies.stored(), candidates);
    }

    bool seesEverything() const override { return true; }

private:
    /// Returns the tests.
    double count(Layer layer, Rank end, Work& work) const
    {
        double tests = 0;
        m_bodies.forEachPartnerRun(layer, m_stored, end, [&](std::span<const Rank> run) {
            tests += static_cast<double>(run.size());
        });
        work.searches += 1;
        work.compared += tests;
        return tests;
    }

    void gather(Layer layer, Rank end, std::vector<Rank>& ranks) const
    {
        m_bodies.forEachPartnerRun(layer, m_stored, end, [&](std::span<const Rank> run) {
            ranks.insert(ranks.end(), run.begin(), run.end());
        });
    }

    const BodiesByLayer& m_bodies;
    std::vector<Rank> m_stored;
};

std::unique_ptr<Model> makeScan(const BodiesByLayer& bodies)
{
    return std::make_unique<Scan>(bodies);
}

} // namespace

TargetKind scanKind()
{
    return {.name = "scan",
            .title = "Plain scan",
            .description = "No structure: a loop tests every pair.",
            .structure = Structure::List,
            .create = [] { return makeModelTarget(makeScan); },
            .weights = &weights::scan,
            .javascriptWeights = &weights::scanInJavaScript};
}

} // namespace gridtune
