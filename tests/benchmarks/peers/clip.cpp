#include "tests/benchmarks/peers/clip.hpp"

#include "tests/benchmarks/peers/entrants.hpp"

#include <numeric>

namespace gridtune::benchmark {
namespace {

/// In the order of their ids.
enum class Part { Mover, CanvasSnapshot, Bullet };

Part partOf(const Mover& mover)
{
    if (mover.isBullet)
        return Part::Bullet;
    return mover.velocity == Point{} ? Part::CanvasSnapshot : Part::Mover;
}

Cast castOf(const Simulation& simulation)
{
    const auto count = [&](Part part) {
        return static_cast<Id>(std::ranges::count(simulation.movers(), part, partOf));
    };
    const Id stored = count(Part::Mover) + count(Part::CanvasSnapshot);
    return {static_cast<float>(simulation.world().max.x), count(Part::Mover), stored,
            stored + count(Part::Bullet)};
}

/// The index in the simulation of each id.
std::vector<Id> castingOrder(const Simulation& simulation)
{
    std::vector<Id> order(simulation.movers().size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](Id index) { return partOf(simulation.movers()[index]); });
    return order;
}

/// Rounding to float only drops low bits, so the result is still a whole number of Fixed's steps.
float snapped(double value)
{
    return static_cast<float>(static_cast<double>(Fixed::nearest(value)));
}

template <int Dim>
BoxFrame<Dim> frameOf(const Simulation& simulation, const Cast& cast, std::span<const Id> order)
{
    BoxFrame<Dim> frame;
    frame.boxes.reserve(cast.objects);
    frame.velocities.reserve(cast.movers);
    for (Id id = 0; id < cast.objects; ++id) {
        const Mover& mover = simulation.movers()[order[id]];
        const Bounds bounds = mover.bounds();
        frame.boxes.push_back({narrowed<Dim>(bounds.min, snapped), narrowed<Dim>(bounds.max, snapped)});
        if (id >= cast.movers)
            continue;
        frame.velocities.push_back(narrowed<Dim>(simulation.velocityOf(mover), snapped));
        if (mover.hasRespawned)
            frame.replaced.push_back(id);
    }
    return frame;
}

/// Any contender could give them, since all the others must agree.
template <int Dim>
std::vector<Digest> answersTo(const Cast& cast, std::span<const BoxFrame<Dim>> frames)
{
    const Entrant<Dim> entrant = uniformGrid<Dim>();
    const auto grid = entrant.start(cast, frames.front(), {entrant.knobs[0].values[0]});
    Output output;
    std::vector<Digest> answers;
    for (const BoxFrame<Dim>& frame : frames) {
        grid->step(frame, output);
        answers.push_back(digestOf(output, cast));
    }
    return answers;
}

std::uint64_t hashOf(Id a, Id b)
{
    return Random(std::uint64_t{std::min(a, b)} << 32 | std::max(a, b)).next();
}

Vec<2, Fixed> inFixed(Vec2 point)
{
    return {Fixed::nearest(point.x), Fixed::nearest(point.y)};
}

} // namespace

Digest digestOf(const Output& output, const Cast& cast)
{
    Digest digest{output.pairs.size() + output.hits.size()};
    for (const Pair pair : output.pairs)
        digest.hash += hashOf(pair.a, pair.b);
    for (const Hit hit : output.hits)
        digest.hash += hashOf(hit.id, cast.stored + hit.query);
    return digest;
}

template <int Dim>
Clip<Dim> clipOf(const Population& population, int warmUpFrames, int timedFrames)
{
    Simulation simulation(population);
    const std::vector<Id> order = castingOrder(simulation);
    Clip<Dim> clip{castOf(simulation)};
    for (; std::ssize(clip.frames) < warmUpFrames + timedFrames; simulation.advance())
        clip.frames.push_back(frameOf<Dim>(simulation, clip.cast, order));
    clip.answers = answersTo<Dim>(clip.cast, std::span(clip.frames).subspan(warmUpFrames));
    return clip;
}

template Clip<2> clipOf(const Population&, int, int);
template Clip<3> clipOf(const Population&, int, int);

Clip<2, Fixed> inFixed(const Clip<2>& clip)
{
    Clip<2, Fixed> result{.cast = clip.cast, .answers = clip.answers};
    for (const BoxFrame<2>& frame : clip.frames) {
        result.frames.push_back({.velocities = frame.velocities, .replaced = frame.replaced});
        for (const Box2& box : frame.boxes)
            result.frames.back().boxes.push_back({inFixed(box.min), inFixed(box.max)});
    }
    return result;
}

} // namespace gridtune::benchmark
