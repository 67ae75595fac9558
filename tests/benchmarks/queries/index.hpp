#pragma once

#include "tests/benchmarks/queries/scene.hpp"

#include <gridtune/grid.hpp>

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

namespace gridtune::benchmark::queries {

// An answer lies in the index's own buffer, and lasts until its next query.
using Overlaps = std::span<const Id>;               ///< In any order.
using RayHits = std::span<const Grid2::RayHit>;     ///< Nearest first, and by id among equals.
using Neighbors = std::span<const Grid2::Neighbor>; ///< A peer need not sort them or give their distances.
using Answer = std::variant<Overlaps, RayHits, Neighbors>;

/// One library's structure over a scene, which must outlive it. It overrides the queries that the library
/// has.
class Index {
public:
    virtual ~Index() = default;

    virtual Overlaps inBox(const Box2& /*box*/) { unsupported(); }
    virtual Overlaps inCircle(const Sphere2& /*circle*/) { unsupported(); }
    virtual RayHits firstHit(const Ray2& /*ray*/) { unsupported(); }
    /// With one call of the library's own.
    virtual RayHits firstHitUncut(const Ray2& ray) { return firstHit(ray); }
    virtual RayHits allHits(const Ray2& /*ray*/) { unsupported(); }
    virtual Neighbors nearest(const Vec2& /*point*/, unsigned /*k*/) { unsupported(); }

private:
    [[noreturn]] static void unsupported() { throw std::logic_error("This library has no such query"); }
};

/// `UncutRay` is for the trees that do not search from front to back.
enum class Family { Overlap, Ray, UncutRay, NearestPoint, NearestBox };

/// Whether a query is also timed in the layouts that are not ordinary.
enum class Cliffs { Skipped, Timed };

struct Query {
    std::string_view name;
    Family family;
    Answer (*ask)(Index&, const Probe&);
    double floor = 0; ///< The least that the fastest peer's time over gridtune's may be. 0 for none.
    Cliffs cliffs = Cliffs::Skipped;
};

/// One way to build a library's index.
struct Setup {
    std::string name;
    std::vector<Family> families; ///< Of the queries that it is for.
    std::function<std::unique_ptr<Index>(const Scene&)> build;
};

template <class Built, class... Arguments>
Setup setupOf(std::string name, std::vector<Family> families, Arguments... arguments)
{
    return {std::move(name), std::move(families),
            [=](const Scene& scene) { return std::make_unique<Built>(scene, arguments...); }};
}

/// For a k-d tree of points.
template <class Built>
std::vector<Setup> setupsByLeafSize()
{
    std::vector<Setup> setups;
    for (const unsigned size : {5U, 10U, 20U, 40U, 80U})
        setups.push_back(setupOf<Built>("leaves of " + std::to_string(size), {Family::NearestPoint}, size));
    return setups;
}

struct Library {
    std::string_view name;
    std::vector<Setup> setups;
};

// Each has a source file of its own, which alone includes that library's headers.
Library gridtuneLibrary();
Library boostLibrary();
Library box2dLibrary();
Library bulletLibrary();
Library chipmunkLibrary();
Library cgalLibrary();
Library nanoflannLibrary();

} // namespace gridtune::benchmark::queries
