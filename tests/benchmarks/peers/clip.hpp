#pragma once

#include "tests/benchmarks/peers/contender.hpp"
#include "tests/benchmarks/simulation.hpp"

namespace gridtune::benchmark {

/// Stands for a list of pairs, whatever their order.
struct Digest {
    std::size_t pairs = 0;
    std::uint64_t hash = 0;

    bool operator==(const Digest&) const = default;
};

Digest digestOf(std::span<const Pair> pairs);
Digest digestOf(const Output& output, const Cast& cast);

/// Stands for the pairs that began and ended in a frame.
struct ChangeDigests {
    Digest began;
    Digest ended;
};

/// Frames of a workload, held in memory: some to warm up on, and then those that are timed.
template <int Dim, class Scalar = float>
struct Clip {
    Cast cast;
    std::vector<BoxFrame<Dim, Scalar>> frames;
    std::vector<Digest> answers;        ///< Of the timed frames.
    std::vector<ChangeDigests> changes; ///< Of the timed frames, once `addChanges` has run.

    std::size_t firstTimed() const { return frames.size() - answers.size(); }
};

/// Every coordinate is one that float and Fixed both hold exactly.
template <int Dim>
Clip<Dim> clipOf(const Population& population, int warmUpFrames, int timedFrames);

/// From the difference between each frame's pairs and those of the frame before. No id may be replaced.
void addChanges(Clip<2>& clip);

Clip<2, Fixed> inFixed(const Clip<2>& clip);

} // namespace gridtune::benchmark
