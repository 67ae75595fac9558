#pragma once

#include "core/scene/contact.hpp"
#include "core/targets/bodies_by_layer.hpp"
#include "core/targets/search_area.hpp"
#include "core/targets/target.hpp"

#include <utility>

namespace gridtune {

/// One frame's bodies in the structure of an implementation that gridtune does not run itself. It gives the
/// same cells and candidates as the real thing, and counts the work that the real thing would do.
class Model {
public:
    virtual ~Model() = default;

    /// Builds the structure, and gives the work of keeping it up to date. If that passes the budget the
    /// structure may be unfinished, and nothing but `buildsAlike` may be called. Fails if it is over a limit.
    virtual Result<Work> build(const Setting& setting, Upkeep upkeep, CostBudget budget) = 0;
    /// Which settings would end as the last build did, if that is known.
    virtual SettingTest buildsAlike() const { return {}; }
    virtual Bounds root() const = 0;
    virtual std::vector<Region> regions() const = 0;

    /// Adds the work of a body's query with its own shape.
    virtual void countSearch(Rank querying, Work& work) = 0;
    /// Adds the bodies that it is to be tested against, so that no pair comes up twice in the frame.
    virtual void gatherPartners(Rank querying, std::vector<Rank>& partners) = 0;

    /// The same two for one of the frame's queries.
    virtual void countQuery(const SearchArea& area, Layer layer, Work& work) = 0;
    virtual void gatherCandidates(const SearchArea& area, Layer layer, std::vector<Rank>& candidates) = 0;
    /// Whether one search gives all that any could, so that a nearest query needs no second attempt.
    virtual bool seesEverything() const { return false; }

    /// Whether a search gets the stored body.
    virtual bool finds(Rank /*querying*/, Rank /*stored*/) const { return true; }
    virtual bool finds(const SearchArea& /*area*/, Rank /*stored*/) const { return true; }
    virtual bool canMiss() const { return false; }
    virtual Touching touching() const { return Touching::Collides; }
};

/// The bodies must outlive the model.
using MakeModel = std::unique_ptr<Model> (*)(const BodiesByLayer& bodies);

/// A target that builds such a model for each frame.
std::unique_ptr<Target> makeModelTarget(MakeModel makeModel);

/// Tells a search which bodies it meets for the first time.
class SeenBodies {
public:
    explicit SeenBodies(Rank count) : m_lastSearch(count) {}

    void startSearch() { ++m_search; }
    bool isNew(Rank rank) { return std::exchange(m_lastSearch[rank], m_search) != m_search; }

private:
    std::vector<std::uint64_t> m_lastSearch;
    std::uint64_t m_search = 0;
};

} // namespace gridtune
