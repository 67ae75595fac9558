#include "core/reference/boost_reference.hpp"

#include "core/reference/boost_paths.hpp"

#include <boost/geometry/index/rtree.hpp>

namespace gridtune {
namespace reference {
namespace {

template <class Box>
bool endsBefore(const Box& one, const Box& other)
{
    constexpr std::size_t last = bg::dimension<Box>::value - 1;
    return bg::get<bg::max_corner, 0>(one) <= bg::get<bg::min_corner, 0>(other) ||
           bg::get<bg::max_corner, 1>(one) <= bg::get<bg::min_corner, 1>(other) ||
           bg::get<bg::max_corner, last>(one) <= bg::get<bg::min_corner, last>(other);
}

template <class Box>
bool areApartButForEdges(const Box& a, const Box& b)
{
    return endsBefore(a, b) || endsBefore(b, a);
}

template <class Kind>
auto boxOf(const Kind& shape)
{
    return shape.grownBy(shape.radius);
}

BoostBox3 boxOf(const Beam& beam)
{
    return beam.around.envelope;
}

double boostLengthOf(const Segment& ray)
{
    return bg::distance(magnified(ray.from), magnified(ray.to)) / magnification;
}

Segment startOf(const Segment& ray, double length)
{
    const double whole = boostLengthOf(ray);
    return length >= whole ? ray : Segment{ray.from, ray.from + (ray.to - ray.from) * (length / whole)};
}

/// A frame's bodies as solids in 2D, or as blocks in 3D.
template <class Kind>
class Space {
public:
    explicit Space(const Frame& frame) : m_frame(frame)
    {
        std::vector<std::vector<Item>> itemsOfLayer(frame.layers.count());
        m_solids.reserve(frame.bodies.size());
        for (const Body& body : frame.bodies) {
            const auto index = static_cast<BodyIndex>(m_solids.size());
            m_solids.push_back(convert(body.geometry));
            if (body.isStored())
                itemsOfLayer[body.layer].emplace_back((*this)[index].searchBox(), index);
        }
        m_trees = std::vector<Tree>(itemsOfLayer.begin(), itemsOfLayer.end());
    }

    Mover<Kind> operator[](BodyIndex body) const { return {m_solids[body], m_frame.bodies[body].travel}; }

    /// Gives `test` the two as movers.
    template <class Test>
    static bool compare(const Body& a, const Body& b, const Test& test)
    {
        const Kind first = convert(a.geometry);
        const Kind second = convert(b.geometry);
        return test(Mover<Kind>{first, a.travel}, Mover<Kind>{second, b.travel});
    }

    std::vector<BodyPair> collisions(std::uint64_t& budget, const std::stop_token& stop) const
    {
        std::vector<BodyPair> pairs;
        std::vector<Item> near;
        for (BodyIndex index = 0; index < m_solids.size() && budget > 0 && !stop.stop_requested(); ++index) {
            const Body& body = m_frame.bodies[index];
            if (!body.queries())
                continue;
            search(body.layer, bg::index::intersects((*this)[index].searchBox()), near);
            budget -= std::min<std::uint64_t>(budget, near.size());
            for (const auto& [box, other] : near) {
                const bool isTheOthersTurn =
                    other <= index && body.isStored() && m_frame.bodies[other].queries();
                if (!isTheOthersTurn && collide((*this)[index], (*this)[other]))
                    pairs.push_back(BodyPair::of(index, other));
            }
        }
        if (stop.stop_requested())
            return {};
        std::ranges::sort(pairs);
        return pairs;
    }

    /// Calls `test` with the shape that the query covers within a distance, which for a nearest query is
    /// finite.
    template <class Test>
    bool withShapeOf(const Query& query, double distance, const Test& test) const
    {
        if (const auto* overlap = std::get_if<OverlapQuery>(&query.form))
            return test(convert(overlap->shape));
        if (const auto* nearest = std::get_if<NearestQuery>(&query.form))
            return test(convert(Ball{nearest->at, std::min(distance, nearest->range)}));
        return test(convertRay(startOf(std::get<RayQuery>(query.form).ray, distance)));
    }

    std::vector<BodyIndex> answer(const Query& query, const BodySet& excluded) const
    {
        if (const auto* nearest = std::get_if<NearestQuery>(&query.form))
            return nearestTo(*nearest, query, excluded);
        if (const auto* overlap = std::get_if<OverlapQuery>(&query.form)) {
            const Kind shape = convert(overlap->shape);
            return touching(shape, found(query, excluded, bg::index::intersects(boxAround(shape))));
        }
        const auto& [ray, stopsAtFirst] = std::get<RayQuery>(query.form);
        const bg::model::segment<Place> line(placeOf(ray.from), placeOf(ray.to));
        std::vector<BodyIndex> hits =
            touching(convertRay(ray), found(query, excluded, bg::index::intersects(line)));
        return stopsAtFirst ? firstAlong(ray, std::move(hits)) : hits;
    }

private:
    static constexpr bool is3d = std::is_same_v<Kind, Block>;
    using Place = std::conditional_t<is3d, BoostPoint3, BoostPoint>;
    using Item = std::pair<decltype(Kind::envelope), BodyIndex>;
    using Tree = bg::index::rtree<Item, bg::index::quadratic<16>>;

    static Kind convert(const Geometry& geometry)
    {
        if constexpr (is3d)
            return blockOf(geometry);
        else
            return solidOf(geometry);
    }

    static auto convertRay(const Segment& ray)
    {
        if constexpr (is3d)
            return beamOf(ray);
        else
            return solidOf(ray);
    }

    static Place placeOf(Point point) { return convert(Ball{point, 0}).envelope.min_corner(); }
    static auto boxAround(const Kind& solid) { return solid.grownBy(solid.radius + solid.slack()); }

    template <class Predicate>
    void search(Layer layer, const Predicate& predicate, std::vector<Item>& items) const
    {
        items.clear();
        for (Layer other = 0; other < m_trees.size(); ++other) {
            if (m_frame.layers.matrix().collides(layer, other))
                m_trees[other].query(predicate, std::back_inserter(items));
        }
    }

    /// Sorted.
    template <class Predicate>
    std::vector<BodyIndex> found(const Query& query, const BodySet& excluded,
                                 const Predicate& predicate) const
    {
        std::vector<Item> items;
        search(query.layer, predicate, items);
        std::vector<BodyIndex> bodies;
        for (const auto& [box, body] : items) {
            if (query.owner != body && !excluded.contains(body))
                bodies.push_back(body);
        }
        std::ranges::sort(bodies);
        return bodies;
    }

    template <class Shape>
    std::vector<BodyIndex> touching(const Shape& shape, std::vector<BodyIndex> bodies) const
    {
        std::erase_if(bodies, [&](BodyIndex body) { return !collide(shape, m_solids[body]); });
        return bodies;
    }

    /// Boost gives no distance along a ray to a round shape, so this shortens the ray until one hit is left.
    std::vector<BodyIndex> firstAlong(const Segment& ray, std::vector<BodyIndex> hits) const
    {
        double clear = 0;
        double reaching = boostLengthOf(ray);
        for (int step = 0; hits.size() > 1 && reaching > 0 && step < std::numeric_limits<double>::digits;
             ++step) {
            const double length = step == 0 ? 0 : (clear + reaching) / 2;
            std::vector<BodyIndex> reached = touching(convertRay(startOf(ray, length)), hits);
            (reached.empty() ? clear : reaching) = length;
            if (!reached.empty())
                hits = std::move(reached);
        }
        hits.resize(std::min<std::size_t>(hits.size(), 1));
        return hits;
    }

    /// The tree knows only boxes. The shapes in the nearest boxes show how far to search for the nearest
    /// shapes.
    std::vector<BodyIndex> nearestTo(const NearestQuery& nearest, const Query& query,
                                     const BodySet& excluded) const
    {
        const Kind point = convert(Ball{nearest.at, 0});
        const auto nearestOf = [&](const std::vector<BodyIndex>& bodies) {
            std::vector<std::pair<double, BodyIndex>> ranked;
            for (const BodyIndex body : bodies) {
                if (const double gap = std::max(0.0, gapBetween(point, m_solids[body]) / magnification);
                    gap <= nearest.range)
                    ranked.emplace_back(gap, body);
            }
            std::ranges::sort(ranked);
            ranked.resize(std::min<std::size_t>(ranked.size(), nearest.count));
            return ranked;
        };
        const auto enough = static_cast<unsigned>(nearest.count + excluded.size() + 1);
        auto ranked = nearestOf(found(query, excluded, bg::index::nearest(placeOf(nearest.at), enough)));
        const double reach =
            !ranked.empty() && ranked.size() == nearest.count ? ranked.back().first : nearest.range;
        if (std::isfinite(reach))
            ranked = nearestOf(
                found(query, excluded, bg::index::intersects(boxAround(convert(Ball{nearest.at, reach})))));
        std::vector<BodyIndex> bodies(ranked.size());
        std::ranges::transform(ranked, bodies.begin(), [](const auto& entry) { return entry.second; });
        std::ranges::sort(bodies);
        return bodies;
    }

    const Frame& m_frame;
    std::vector<Kind> m_solids; ///< Beside the frame's bodies.
    /// The stored bodies of each layer, so that a pile of objects that ignore each other costs nothing.
    std::vector<Tree> m_trees;
};

bool isUnbounded(const Query& query, double distance)
{
    const auto* nearest = std::get_if<NearestQuery>(&query.form);
    return nearest && std::isinf(std::min(distance, nearest->range));
}

} // namespace
} // namespace reference

using namespace reference;

struct BoostReference::Shapes {
    std::variant<Space<Solid>, Space<Block>> space;

    /// Gives `test` the query's shape up to `distance`, and the body as a mover.
    template <class Test>
    bool compare(const Query& query, BodyIndex body, double distance, const Test& test) const
    {
        const auto within = [&](const auto& solids) {
            return solids.withShapeOf(query, distance,
                                      [&](const auto& shape) { return test(shape, solids[body]); });
        };
        return std::visit(within, space);
    }
};

BoostReference::BoostReference(const Frame& frame)
    : m_frame(frame),
      m_shapes(std::make_unique<const Shapes>(frame.dimensions() == 3 ? Shapes{Space<Block>(frame)}
                                                                      : Shapes{Space<Solid>(frame)}))
{
}

BoostReference::~BoostReference() = default;

std::vector<BodyPair> BoostReference::collisions(const std::stop_token& stop) const
{
    std::uint64_t budget = UINT64_MAX;
    return someCollisions(budget, stop);
}

std::vector<BodyPair> BoostReference::someCollisions(std::uint64_t& budget, const std::stop_token& stop) const
{
    return std::visit([&](const auto& space) { return space.collisions(budget, stop); }, m_shapes->space);
}

bool BoostReference::touch(const Body& a, const Body& b, int dimensions)
{
    const auto test = [](const auto& one, const auto& other) { return collide(one, other); };
    return dimensions == 3 ? Space<Block>::compare(a, b, test) : Space<Solid>::compare(a, b, test);
}

bool BoostReference::mayTouch(const Body& a, const Body& b, int dimensions)
{
    const auto test = [](const auto& one, const auto& other) {
        return collide(one, other) || couldTip(one, other);
    };
    return dimensions == 3 ? Space<Block>::compare(a, b, test) : Space<Solid>::compare(a, b, test);
}

bool BoostReference::isTie(BodyPair pair) const
{
    return m_frame.canPair(m_frame.bodies[pair.a], m_frame.bodies[pair.b]) &&
           std::visit([&](const auto& space) { return couldTip(space[pair.a], space[pair.b]); },
                      m_shapes->space);
}

double BoostReference::gapOf(BodyPair pair) const
{
    const auto gap = [&](const auto& space) { return gapBetween(space[pair.a], space[pair.b]); };
    return std::visit(gap, m_shapes->space) / magnification;
}

bool BoostReference::boxesOnlyTouch(BodyPair pair) const
{
    const auto test = [&](const auto& space) {
        return areApartButForEdges(space[pair.a].box(), space[pair.b].box());
    };
    return std::visit(test, m_shapes->space);
}

std::vector<BodyIndex> BoostReference::answer(const Query& query, const BodySet& excluded) const
{
    return std::visit([&](const auto& space) { return space.answer(query, excluded); }, m_shapes->space);
}

bool BoostReference::mayReach(const Query& query, BodyIndex body, double distance) const
{
    const auto test = [](const auto& shape, const auto& mover) {
        return collide(shape, mover.shape) || couldTip(shape, mover.shape);
    };
    return isUnbounded(query, distance) || m_shapes->compare(query, body, distance, test);
}

bool BoostReference::surelyReaches(const Query& query, BodyIndex body, double distance) const
{
    const auto test = [](const auto& shape, const auto& mover) {
        return collide(shape, mover.shape) && !couldTip(shape, mover.shape);
    };
    return isUnbounded(query, distance) || m_shapes->compare(query, body, distance, test);
}

bool BoostReference::boxesOnlyTouch(const Query& query, BodyIndex body) const
{
    const auto test = [](const auto& shape, const auto& mover) {
        return areApartButForEdges(boxOf(shape), mover.box());
    };
    return !isUnbounded(query, HUGE_VAL) && m_shapes->compare(query, body, HUGE_VAL, test);
}

} // namespace gridtune
