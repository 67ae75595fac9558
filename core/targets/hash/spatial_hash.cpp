#include "core/targets/hash/spatial_hash.hpp"

#include "core/base/limits.hpp"
#include "core/targets/frame_limits.hpp"
#include "core/targets/hash/hash_cells.hpp"
#include "core/targets/model.hpp"
#include "core/targets/weights.hpp"

#include <numeric>
#include <unordered_map>

namespace gridtune {
namespace {

using CellIndex = Vec<3, std::int64_t>;

struct CellHasher {
    std::size_t operator()(const CellIndex& index) const noexcept
    {
        std::uint64_t hash = 0;
        for (int axis = 0; axis < axisCount; ++axis)
            hash = (hash + static_cast<std::uint64_t>(index[axis])) * 0x9E3779B97F4A7C15U;
        return hash ^ hash >> 32;
    }
};

template <class Visit>
void forEachIndex(const CellBlock& block, const Visit& visit)
{
    for (std::int64_t z = block.min.z; z <= block.max.z; ++z) {
        for (std::int64_t y = block.min.y; y <= block.max.y; ++y) {
            for (std::int64_t x = block.min.x; x <= block.max.x; ++x)
                visit(CellIndex{x, y, z});
        }
    }
}

class SpatialHash final : public Model {
public:
    explicit SpatialHash(const BodiesByLayer& bodies) : m_bodies(bodies), m_seen(bodies.stored()) {}

    Result<Work> build(const Setting& setting, Upkeep upkeep, CostBudget budget) override
    {
        m_cellSize = setting.number(cellSizeName);
        const bool updates = updatesInPlace(setting);
        // The least that it can come to is known before any cell is made.
        Work least;
        for (Rank rank = 0; rank < m_bodies.stored(); ++rank) {
            const double cells = cellCountOf(blockOf(m_bodies.box(rank)));
            least.entries += cells;
            least.cells = std::max(least.cells, cells);
        }
        Work work = upkeepOf(least, updates, upkeep);
        if (checkSize(work, coarser) && !budget.isSpent(work)) {
            fill();
            work = upkeepOf({.cells = static_cast<double>(m_numbers.size()), .entries = least.entries},
                            updates, upkeep);
            work.searched = updates ? shareOf(upkeep.removals) * m_squaredSizes / 2 : 0;
        }
        return checkSize(work, coarser).map([&] { return work; });
    }

    Bounds root() const override { return {{}, diagonal(m_cellSize, m_bodies.frame().dimensions())}; }

    std::vector<Region> regions() const override
    {
        std::vector<Region> regions;
        regions.reserve(m_numbers.size());
        for (const auto& [index, number] : m_numbers) {
            const auto count = static_cast<std::uint32_t>(ranksIn(number).size());
            regions.push_back({.index = index, .objects = count, .count = count});
        }
        std::ranges::sort(regions, {}, [](const Region& region) {
            return std::tuple(region.index.z, region.index.y, region.index.x);
        });
        return regions;
    }

    void countSearch(Rank querying, Work& work) override
    {
        work.tests += count(m_bodies.box(querying), m_bodies.layer(querying), querying, work);
    }

    void gatherPartners(Rank querying, std::vector<Rank>& partners) override
    {
        gather(m_bodies.box(querying), m_bodies.layer(querying), querying, partners);
    }

    void countQuery(const SearchArea& area, Layer layer, Work& work) override
    {
        work.queryTests += count(area.box, layer, m_bodies.size(), work);
    }

    void gatherCandidates(const SearchArea& area, Layer layer, std::vector<Rank>& candidates) override
    {
        gather(area.box, layer, m_bodies.size(), candidates);
    }

private:
    static constexpr std::string_view coarser = "raise the cell size";

    CellBlock blockOf(const Bounds& box) const
    {
        return cellsTouching(box, m_cellSize, m_bodies.frame().dimensions());
    }
    double shareOf(std::size_t bodies) const
    {
        return static_cast<double>(bodies) / std::max<double>(m_bodies.stored(), 1);
    }

    std::span<const Rank> ranksIn(std::uint32_t number) const
    {
        return std::span(m_ranks).first(m_starts[number + 1]).subspan(m_starts[number]);
    }

    /// `work` has the cells and the entries.
    Work upkeepOf(Work work, bool updates, Upkeep upkeep) const
    {
        if (!updates) {
            upkeep = {.insertions = m_bodies.stored()};
            work.newCells = work.cells;
        }
        work.insertions = static_cast<double>(upkeep.insertions);
        work.removals = static_cast<double>(upkeep.removals);
        work.newEntries = shareOf(upkeep.insertions) * work.entries;
        work.walked = shareOf(upkeep.removals) * work.entries;
        return work;
    }

    /// It stops once there are more cells than the limit allows.
    void fill()
    {
        m_numbers.clear();
        m_cellsOfRanks.clear();
        m_firstCellOfRank.assign(1, 0);
        for (Rank rank = 0; rank < m_bodies.stored(); ++rank) {
            forEachIndex(blockOf(m_bodies.box(rank)), [&](const CellIndex& index) {
                const auto next = static_cast<std::uint32_t>(m_numbers.size());
                m_cellsOfRanks.push_back(m_numbers.try_emplace(index, next).first->second);
            });
            m_firstCellOfRank.push_back(static_cast<std::uint32_t>(m_cellsOfRanks.size()));
            if (m_numbers.size() > limits::cells)
                return;
        }
        m_starts.assign(m_numbers.size() + 1, 0);
        for (const std::uint32_t number : m_cellsOfRanks)
            ++m_starts[number];
        m_squaredSizes = std::transform_reduce(m_starts.begin(), m_starts.end(), 0.0, std::plus(),
                                               [](double size) { return size * size; });
        std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
        m_ranks.resize(m_cellsOfRanks.size());
        for (Rank rank = m_bodies.stored(); rank-- > 0;) {
            for (const std::uint32_t number : cellsOf(rank))
                m_ranks[--m_starts[number]] = rank;
        }
    }

    std::span<const std::uint32_t> cellsOf(Rank stored) const
    {
        return std::span(m_cellsOfRanks)
            .first(m_firstCellOfRank[stored + 1])
            .subspan(m_firstCellOfRank[stored]);
    }

    /// The runs of partners in each occupied cell of the box. `querying` is past the bodies for a query.
    template <class Visit>
    void forEachRun(const Bounds& box, Layer layer, Rank querying, const Visit& visit) const
    {
        const auto visitCell = [&](std::uint32_t number) {
            m_bodies.forEachPartnerRun(layer, ranksIn(number), querying, visit);
        };
        if (querying < m_bodies.stored()) {
            std::ranges::for_each(cellsOf(querying), visitCell);
        } else if (const CellBlock block = blockOf(box);
                   cellCountOf(block) > static_cast<double>(m_numbers.size())) {
            for (const auto& [index, number] : m_numbers) {
                if (overlaps(block, CellBlock{index, index}))
                    visitCell(number);
            }
        } else {
            forEachIndex(block, [&](const CellIndex& index) {
                if (const auto found = m_numbers.find(index); found != m_numbers.end())
                    visitCell(found->second);
            });
        }
    }

    /// Returns the tests.
    double count(const Bounds& box, Layer layer, Rank querying, Work& work) const
    {
        if (!m_bodies.hasPartners(layer))
            return 0;
        double tests = 0;
        forEachRun(box, layer, querying,
                   [&](std::span<const Rank> run) { tests += static_cast<double>(run.size()); });
        work.searches += 1;
        work.visits += cellCountOf(blockOf(box));
        work.compared += tests;
        return tests;
    }

    void gather(const Bounds& box, Layer layer, Rank querying, std::vector<Rank>& ranks)
    {
        m_seen.startSearch();
        forEachRun(box, layer, querying, [&](std::span<const Rank> run) {
            std::ranges::copy_if(run, std::back_inserter(ranks),
                                 [&](Rank rank) { return m_seen.isNew(rank); });
        });
    }

    const BodiesByLayer& m_bodies;
    SeenBodies m_seen;
    double m_cellSize = 1;
    std::unordered_map<CellIndex, std::uint32_t, CellHasher> m_numbers; ///< Of the occupied cells.
    std::vector<Rank> m_ranks;                                          ///< Cell by cell, and sorted in each.
    std::vector<std::uint32_t> m_starts;                                ///< In `m_ranks`, by a cell's number.
    std::vector<std::uint32_t> m_cellsOfRanks;                          ///< Numbers, body by body.
    std::vector<std::uint32_t> m_firstCellOfRank;                       ///< In `m_cellsOfRanks`.
    double m_squaredSizes = 0;                                          ///< Of the cells' lists, summed.
};

std::unique_ptr<Model> makeSpatialHash(const BodiesByLayer& bodies)
{
    return std::make_unique<SpatialHash>(bodies);
}

} // namespace

TargetKind spatialHashKind()
{
    const Parameter cellSize{.name = std::string(cellSizeName),
                             .label = "Cell size",
                             .noun = "cell size",
                             .help = "The side of each cell, in the world's units.",
                             .scale = Parameter::Scale::Length,
                             .least = 1e-6,
                             .most = limits::coordinate,
                             .initial = 64};
    return {.name = "hash",
            .title = "Spatial hash",
            .description =
                "Cells of one size, in a map or an array. An object is in each cell that it touches.",
            .structure = Structure::Hash,
            .parameters = {cellSize, upkeepParameter(rebuildWord)},
            .create = [] { return makeModelTarget(makeSpatialHash); },
            .weights = &weights::hash,
            .javascriptWeights = &weights::hashInJavaScript};
}

} // namespace gridtune
