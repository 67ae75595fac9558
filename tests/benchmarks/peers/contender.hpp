#pragma once

#include <gridtune/grid.hpp>

#include <string_view>

namespace gridtune::benchmark {

/// How much a frame tells of the next.
enum class Coherence {
    High, ///< Objects move a small part of their size.
    Low,  ///< They move several times their size.
    None  ///< A contender must start from nothing in each frame, though it may keep its memory.
};

/// What every contender is told in advance. Ids below `movers` move, those from there up to `stored`
/// stand still, and the rest are bullets. Where there are bullets, only their pairs with movers count.
struct Cast {
    float side = 0; ///< Of the world, which starts at the origin, or 0 for none. Boxes may lie outside it.
    Id movers = 0;
    Id stored = 0;
    Id objects = 0;
    bool stillsCollide = true; ///< With each other.
    Coherence coherence = Coherence::High;

    bool hasBullets() const { return stored < objects; }
    bool hasStills() const { return movers < stored; }
};

template <int Dim, class Scalar = float>
struct BoxFrame {
    std::vector<Box<Dim, Scalar>> boxes;     ///< By id.
    std::vector<Vec<Dim, float>> velocities; ///< Of the movers, per frame.
    std::vector<Id> replaced;                ///< Movers that were removed, and inserted elsewhere.
};

/// Either list may hold the answer. A pair's ids may come in either order, and query 0 is the first bullet.
struct Output {
    std::vector<Pair> pairs;
    std::vector<Hit> hits;
    PairChanges changes; ///< Only from an entrant that reports them.
};

/// A broadphase. It is built from the first frame that it sees, which is not timed.
template <int Dim, class Scalar = float>
class Contender {
public:
    virtual ~Contender() = default;

    /// Takes the new boxes, and replaces the output with every overlapping pair, once.
    virtual void step(const BoxFrame<Dim, Scalar>& frame, Output& output) = 0;
};

/// A setting, and the values to try for it. The search starts from the first.
struct Knob {
    std::string_view name;
    std::vector<float> values;
    /// Turns a value into the setting for a cast, so that a choice made at one size carries over to another.
    float (*scaled)(float value, const Cast&) = [](float value, const Cast& /*cast*/) { return value; };
};

/// The setting of each knob.
using Tuning = std::vector<float>;

/// What a contender carries from frame to frame, and so how long it must warm up.
enum class History { None, LookAhead, Tree };

template <int Dim, class Scalar = float>
struct Entrant {
    std::string_view name;
    History history = History::None;
    std::vector<Knob> knobs;
    std::unique_ptr<Contender<Dim, Scalar>> (*start)(const Cast&, const BoxFrame<Dim, Scalar>&,
                                                     const Tuning&);
    /// A larger race takes over the choice that was made at this many objects.
    int largestSearch = 10'000;
    bool reportsChanges = false;
};

/// An entrant's `start`, for a contender whose constructor takes the same arguments.
template <class Concrete, int Dim, class Scalar>
std::unique_ptr<Contender<Dim, Scalar>> start(const Cast& cast, const BoxFrame<Dim, Scalar>& first,
                                              const Tuning& tuning)
{
    return std::make_unique<Concrete>(cast, first, tuning);
}

} // namespace gridtune::benchmark
