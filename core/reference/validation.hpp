#pragma once

#include "core/scene/contact.hpp"
#include "core/scene/scene.hpp"

#include <span>
#include <stop_token>

namespace gridtune {

/// How a target's collisions in one frame compare with Boost.Geometry's.
struct Verdict {
    std::size_t pairs = 0; ///< That Boost finds.
    std::vector<BodyPair> missed;
    std::vector<BodyPair> extra; ///< Invented, or reported twice.
    std::size_t ties = 0;        ///< Disagreements within rounding error, which count as neither.

    bool agrees() const { return missed.empty() && extra.empty(); }
};

/// `hits` must be sorted. If touching is apart, losing a pair whose boxes only touch is a tie.
/// Once `stop` is set, the verdict means nothing.
Verdict validate(const Frame& frame, std::span<const BodyPair> hits, Touching touching = Touching::Collides,
                 const std::stop_token& stop = {});

struct Disagreement {
    int frameIndex = 0;
    double frameNumber = 0;
    bool missed = true; ///< Or else extra.
    std::string a;
    std::string b;
};

/// The verdicts of many frames, added up.
struct Validation {
    static constexpr std::size_t mostListed = 20;

    std::uint64_t frames = 0;
    std::uint64_t pairs = 0;
    std::uint64_t missed = 0;
    std::uint64_t extra = 0;
    std::uint64_t ties = 0;
    std::vector<Disagreement> first; ///< Up to `mostListed`.

    void add(const Scene& scene, const Frame& frame, const Verdict& verdict);
    bool agrees() const { return missed == 0 && extra == 0; }
};

} // namespace gridtune
