#pragma once

#include "core/scene/contact.hpp"
#include "core/scene/scene.hpp"

#include <span>
#include <stop_token>

namespace gridtune {

/// A result that a query should have had and lacks, or has and should not.
struct QueryFault {
    std::size_t query = 0; ///< An index into the frame's queries.
    BodyIndex body = 0;

    bool operator==(const QueryFault&) const = default;
};

/// How a target's collisions and query results in one frame compare with Boost.Geometry's.
struct Verdict {
    std::size_t pairs = 0; ///< That Boost finds.
    std::vector<BodyPair> missed;
    std::vector<BodyPair> extra; ///< Invented, or reported twice.
    std::size_t ties = 0;        ///< Disagreements within rounding error, which count as neither.
    std::size_t queryHits = 0;   ///< That Boost finds.
    std::vector<QueryFault> missedHits{};
    /// Invented, reported twice, at a wrong distance or out of order. A farther object that takes the place
    /// of a missed one in a first-hit or a nearest query is not a second fault.
    std::vector<QueryFault> extraHits{};

    std::size_t missedCount() const { return missed.size() + missedHits.size(); }
    std::size_t extraCount() const { return extra.size() + extraHits.size(); }
    bool agrees() const { return missedCount() == 0 && extraCount() == 0; }
};

/// `hits` must be sorted. A query that `results` lacks has found nothing. If touching is apart, missing a
/// pair or a result whose boxes only touch is a tie. Once `stop` is set, the verdict means nothing.
Verdict validate(const Frame& frame, std::span<const BodyPair> hits, const QueryResults& results = {},
                 Touching touching = Touching::Collides, const std::stop_token& stop = {});

struct Disagreement {
    int frameIndex = 0;
    double frameNumber = 0;
    bool missed = true; ///< Or else extra.
    std::string a;
    std::string b;                      ///< Empty for a query's result.
    std::optional<std::size_t> query{}; ///< The query of which `a` is a result.
};

/// The verdicts of many frames, added up.
struct Validation {
    static constexpr std::size_t mostListed = 20;

    std::uint64_t frames = 0;
    std::uint64_t pairs = 0;
    std::uint64_t queryHits = 0;
    std::uint64_t missed = 0; ///< Pairs and query results, like the next two.
    std::uint64_t extra = 0;
    std::uint64_t ties = 0;
    std::vector<Disagreement> first; ///< Up to `mostListed`.

    void add(const Scene& scene, const Frame& frame, const Verdict& verdict);
    bool agrees() const { return missed == 0 && extra == 0; }
};

} // namespace gridtune
