#pragma once

#include "core/targets/library/grid_frame.hpp"
#include "core/targets/search_area.hpp"

#include <gridtune/grid.hpp>

#include <map>

namespace gridtune {

/// Puts a frame's queries to one of the library's grids.
template <int Dim, class Scalar>
class GridQueries {
public:
    using Type = GridType<Dim, Scalar>;

    /// Makes the call that a game would make, to be timed. The grid answers by boxes.
    Status call(const Grid<Dim, Scalar>& grid, const Query& query)
    {
        if (const auto* cast = std::get_if<RayQuery>(&query.form)) {
            return cast->stopsAtFirst ? grid.queryFirstHit(Type::rayOf(cast->ray), m_firstHit, query.layer)
                                      : grid.queryRay(Type::rayOf(cast->ray), m_rayHits, query.layer);
        }
        if (const auto* nearest = std::get_if<NearestQuery>(&query.form)) {
            const auto at = Type::pointOf(nearest->at);
            const std::size_t count = nearest->count + (query.owner ? 1 : 0);
            return std::isinf(nearest->range) ? grid.queryNearest(at, count, m_neighbors, query.layer)
                                              : grid.queryNearest(at, count, Type::numberOf(nearest->range),
                                                                  m_neighbors, query.layer);
        }
        const Geometry& shape = std::get<OverlapQuery>(query.form).shape;
        if (const auto* ball = std::get_if<Ball>(&shape))
            return grid.querySphere({Type::pointOf(ball->center), Type::numberOf(ball->radius)}, m_ids,
                                    query.layer);
        return grid.queryBox(Type::searchBoxOf(boundsOf(shape)), m_ids, query.layer);
    }

    /// Every object that the area may touch, each once. They last until the next call.
    ///
    /// A ray that is rounded to the grid's numbers could pass a box that the true one grazes, and boxes that
    /// are rounded outward cannot. So a ray is covered with boxes that are about `stride` wide.
    std::span<const Id> gather(const Grid<Dim, Scalar>& grid, const SearchArea& area, Layer layer,
                               double stride)
    {
        const auto* ray = std::get_if<Segment>(&area.shape);
        if (!ray)
            return touching(grid, area.box, layer);
        constexpr double mostPieces = 64;
        const auto pieces = static_cast<int>(std::min(1 + longestSideOf(area.box) / stride, mostPieces));
        const double slack = (lengthOf(ray->from) + lengthOf(ray->to)) * 0x1p-48;
        const auto pointAt = [&](double piece) {
            return ray->from + (ray->to - ray->from) * (piece / pieces);
        };
        m_gathered.clear();
        for (int piece = 0; piece < pieces; ++piece) {
            const Bounds box = grown(spanning(pointAt(piece), pointAt(piece + 1)), slack);
            std::ranges::copy(touching(grid, box, layer), std::back_inserter(m_gathered));
        }
        std::ranges::sort(m_gathered);
        m_gathered.erase(std::ranges::unique(m_gathered).begin(), m_gathered.end());
        return m_gathered;
    }

    /// The tests that the queries stand for. A first-hit or a nearest search looks only as far as its last
    /// result.
    static std::uint64_t countTests(const Grid<Dim, Scalar>& grid, std::span<const Query> queries,
                                    const QueryResults& results)
    {
        std::map<Layer, Searches> byLayer;
        for (std::size_t index = 0; index < results.queryCount(); ++index)
            byLayer[queries[index].layer].add(queries[index], results.of(index));
        std::uint64_t tests = 0;
        for (const auto& [layer, searches] : byLayer)
            tests += grid.countTests(searches.boxes, layer) + grid.countTests(searches.rays, layer);
        return tests;
    }

private:
    struct Searches {
        std::vector<Box<Dim, Scalar>> boxes;
        std::vector<Ray<Dim, Scalar>> rays;

        void add(const Query& query, std::span<const QueryHit> hits)
        {
            const SearchArea area = areaOfOwnSearch(query, hits, Dim);
            if (const auto* ray = std::get_if<Segment>(&area.shape))
                rays.push_back(Type::rayOf(*ray));
            else
                boxes.push_back(Type::searchBoxOf(area.box));
        }
    };

    std::span<const Id> touching(const Grid<Dim, Scalar>& grid, const Bounds& box, Layer layer)
    {
        // A search box is finite and in range, so the grid never refuses one.
        std::ignore = grid.queryBox(Type::searchBoxOf(box), m_ids, layer);
        return m_ids;
    }

    std::vector<Id> m_ids;
    std::vector<Id> m_gathered;
    std::vector<RayHit<Scalar>> m_rayHits;
    std::optional<RayHit<Scalar>> m_firstHit;
    std::vector<Neighbor<Scalar>> m_neighbors;
};

} // namespace gridtune
