#include "tests/benchmarks/peers/clip.hpp"

#include "tests/benchmarks/peers/entrants.hpp"

#include <numeric>

namespace gridtune::benchmark {
namespace {

/// In the order of their ids.
enum class Part { Mover, Still, Bullet };

Part partOf(const Mover& mover)
{
    if (mover.isBullet)
        return Part::Bullet;
    return mover.velocity == Point{} ? Part::Still : Part::Mover;
}

Coherence coherenceOf(const Staging& staging)
{
    if (staging.startsAfresh)
        return Coherence::None;
    return staging.stride > 0 || staging.drift > 0 ? Coherence::Low : Coherence::High;
}

Cast castOf(const Simulation& simulation, const Staging& staging)
{
    const auto count = [&](Part part) {
        return static_cast<Id>(std::ranges::count(simulation.movers(), part, partOf));
    };
    const Id stored = count(Part::Mover) + count(Part::Still);
    return {.side = static_cast<float>(simulation.world().max.x),
            .movers = count(Part::Mover),
            .stored = stored,
            .objects = stored + count(Part::Bullet),
            .stillsCollide = staging.moversOnTiles == 0,
            .coherence = coherenceOf(staging)};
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

/// Calls `visit` with the output of each frame. Any contender could give it, since all the others must agree.
template <int Dim, class Visit>
void forEachAnswer(const Cast& cast, std::span<const BoxFrame<Dim>> frames, const Visit& visit)
{
    const Entrant<Dim> entrant = cgalBoxes<Dim>();
    const Knob& cutoff = entrant.knobs.front();
    const auto contender = entrant.start(cast, frames.front(), {cutoff.scaled(cutoff.values.front(), cast)});
    Output output;
    for (const BoxFrame<Dim>& frame : frames) {
        contender->step(frame, output);
        visit(output);
    }
}

std::vector<Pair> sortedPairsOf(const Output& output)
{
    std::vector<Pair> pairs = output.pairs;
    for (Pair& pair : pairs)
        pair = {std::min(pair.a, pair.b), std::max(pair.a, pair.b)};
    std::ranges::sort(pairs);
    return pairs;
}

Digest digestOfDifference(std::span<const Pair> pairs, std::span<const Pair> without)
{
    std::vector<Pair> difference;
    std::ranges::set_difference(pairs, without, std::back_inserter(difference));
    return digestOf(difference);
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

Digest digestOf(std::span<const Pair> pairs)
{
    Digest digest{pairs.size()};
    for (const Pair pair : pairs)
        digest.hash += hashOf(pair.a, pair.b);
    return digest;
}

Digest digestOf(const Output& output, const Cast& cast)
{
    Digest digest = digestOf(output.pairs);
    digest.pairs += output.hits.size();
    for (const Hit hit : output.hits)
        digest.hash += hashOf(hit.id, cast.stored + hit.query);
    return digest;
}

template <int Dim>
Clip<Dim> clipOf(const Population& population, int warmUpFrames, int timedFrames)
{
    Simulation simulation(population);
    const std::vector<Id> order = castingOrder(simulation);
    Clip<Dim> clip{castOf(simulation, population.staging)};
    for (; std::ssize(clip.frames) < warmUpFrames + timedFrames; simulation.advance())
        clip.frames.push_back(frameOf<Dim>(simulation, clip.cast, order));
    forEachAnswer<Dim>(clip.cast, std::span(clip.frames).subspan(warmUpFrames),
                       [&](const Output& output) { clip.answers.push_back(digestOf(output, clip.cast)); });
    return clip;
}

template Clip<2> clipOf(const Population&, int, int);
template Clip<3> clipOf(const Population&, int, int);

void addChanges(Clip<2>& clip)
{
    std::optional<std::vector<Pair>> before;
    forEachAnswer<2>(
        clip.cast, std::span(clip.frames).subspan(clip.firstTimed() - 1), [&](const Output& output) {
            std::vector<Pair> now = sortedPairsOf(output);
            if (before)
                clip.changes.push_back({digestOfDifference(now, *before), digestOfDifference(*before, now)});
            before = std::move(now);
        });
}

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
