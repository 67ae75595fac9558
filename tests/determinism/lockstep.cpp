// Plays a seeded game in Fixed, and prints hashes of all that the library told it.

#include "core/base/random.hpp"
#include "kernel_name.hpp"

#include <gridtune/grid.hpp>
#include <gridtune/volumes.hpp>

#include <cinttypes>
#include <cstdio>

using namespace gridtune;

namespace {

class Hash {
public:
    template <class... Numbers>
    void add(Numbers... numbers)
    {
        ((m_value = Random(m_value ^ static_cast<std::uint64_t>(numbers)).next()), ...);
    }

    std::uint64_t value() const { return m_value; }

private:
    std::uint64_t m_value = 0;
};

/// Balls that fall toward the middle of the world, bounce off each other, and come and go.
template <int Dim>
class Game {
public:
    using G = Grid<Dim, Fixed>;

    /// The world reaches `reach` from the origin along each axis.
    Game(Fixed reach, Hash& hash, Hash& searchHash)
        : m_reach(reach),
          m_hash(hash),
          m_searchHash(searchHash),
          m_grid({.world = boxAround(typename G::Sphere{{}, reach}), .maxDepth = 7, .cellLimit = 12})
    {
    }

    void play(int frames)
    {
        for (int frame = 0; frame < frames; ++frame) {
            for (int edit = 0; edit < 8; ++edit)
                spawnOrRemove(m_random.below(ballCount));
            advance();
            collide();
            look();
            search(m_balls[frame % ballCount]);
        }
    }

private:
    struct Ball {
        G::Sphere sphere;
        G::Vec velocity;
    };

    static constexpr Id ballCount = 400;

    /// From 0 to just under 1.
    Fixed share() { return Fixed::fromRaw(m_random.below(1U << Fixed::fractionBits)); }

    G::Vec point(Fixed reach)
    {
        typename G::Vec result;
        for (int axis = 0; axis < Dim; ++axis)
            result[axis] = (share() * 2 - 1) * reach;
        return result;
    }

    void spawnOrRemove(Id id)
    {
        if (m_grid.contains(id)) {
            m_hash.add(m_grid.remove(id));
            return;
        }
        m_balls[id] = {{point(m_reach), share() * m_reach / 13}, point(m_reach / 90)};
        m_hash.add(m_grid.insert(id, boxAround(m_balls[id].sphere)));
    }

    void advance()
    {
        std::vector<typename G::Box> boxes;
        for (auto& [sphere, velocity] : m_balls) {
            velocity = velocity - sphere.center * (Fixed(1) / 700);
            sphere = translated(sphere, velocity);
            boxes.push_back(boxAround(sphere));
        }
        m_hash.add(m_grid.moveAll(boxes));
    }

    /// The outcome depends on the order of the pairs, as a real game's does.
    void collide()
    {
        std::vector<Pair> pairs;
        m_hash.add(m_grid.findPairs(pairs, Order::Sorted));
        for (const auto [a, b] : pairs) {
            const bool touching = overlaps(m_balls[a].sphere, m_balls[b].sphere);
            m_hash.add(a, b, touching);
            if (touching)
                std::swap(m_balls[a].velocity, m_balls[b].velocity);
        }
        m_grid.forEachCell([&](const G::Cell& cell) { m_hash.add(cell.depth, cell.objects); });
    }

    void look()
    {
        const auto blast = sphereAround(toBox(CenteredBox<Dim, Fixed>{point(m_reach), m_blastSize}));
        std::vector<Id> ids;
        m_hash.add(m_grid.querySphere(blast, ids), blast.radius.raw());
        std::ranges::sort(ids);
        for (const Id id : ids)
            m_hash.add(id);

        std::vector<typename G::RayHit> hits;
        m_hash.add(m_grid.queryRay({blast.center, point(m_reach)}, hits));
        for (const auto [id, fraction] : hits)
            m_hash.add(id, fraction.raw());
    }

    void search(const Ball& ball)
    {
        std::vector<typename G::Neighbor> found;
        m_searchHash.add(m_grid.queryNearest(ball.sphere.center, 5, found));
        for (const auto [id, distance] : found)
            m_searchHash.add(id, distance.raw());

        std::optional<typename G::RayHit> hit;
        m_searchHash.add(m_grid.queryFirstHit({ball.velocity * 90, ball.sphere.center}, hit));
        if (hit)
            m_searchHash.add(hit->id, hit->fraction.raw());
    }

    Fixed m_reach;
    Hash& m_hash;
    Hash& m_searchHash; ///< Of the nearest objects and the first hits.
    G m_grid;
    Random m_random{Dim};
    std::array<Ball, ballCount> m_balls{};
    G::Vec m_blastSize{m_reach / 5, m_reach / 7};
};

} // namespace

int main()
{
    Hash hash;
    Hash searchHash;
    for (const Fixed reach : {Fixed(667), Fixed(999'999'999'989)}) {
        Game<2>(reach, hash, searchHash).play(400);
        Game<3>(reach, hash, searchHash).play(400);
    }
    std::printf("%s kernel: hash %016" PRIx64 ", searches %016" PRIx64 "\n", test::kernelName(), hash.value(),
                searchHash.value());
}
