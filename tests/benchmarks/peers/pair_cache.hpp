#pragma once

#include "tests/benchmarks/peers/contender.hpp"
#include "tests/benchmarks/peers/pair_writer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace gridtune::benchmark {

/// Box2D's own margin. It keeps a mover that drifts off its straight line inside its fat box.
inline constexpr float fatMargin = 0.1F;

/// In frames, at 10,000 objects. A larger tree misses the cache more, so it pays to touch it less often.
inline Knob lookAheadKnob()
{
    return {"look-ahead", {30, 20, 45, 5}, [](float frames, const Cast& cast) {
                return std::round(frames * std::pow(static_cast<float>(cast.objects) / 10'000, 0.12F));
            }};
}

/// The indices of the boxes, strip by strip. Querying them all is then several times faster.
template <int Dim>
std::vector<Id> inSpatialOrder(std::span<const Box<Dim, float>> boxes)
{
    std::vector<Id> order(boxes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](Id index) {
        return std::pair(static_cast<int>(boxes[index].min.y / 8), boxes[index].min.x);
    });
    return order;
}

/// Keeps each mover in a dynamic tree under a fat box that covers its next frames, and remembers which fat
/// boxes overlap. Only a mover that escapes its fat box is inserted and queried again.
///
/// A `Tree` has `insert(id, box)`, `move(id, box)`, `optimize()` and `query(box, visit)`. Ids are inserted
/// in order from 0, and the first two return the box as it is stored, with `fatMargin` around it.
template <int Dim, class Tree>
class PairCache final : public Contender<Dim> {
public:
    using Box = gridtune::Box<Dim, float>;
    using Vec = gridtune::Vec<Dim, float>;

    PairCache(const Cast& cast, const BoxFrame<Dim>& first, const Tuning& tuning)
        : m_cast(cast), m_lookAhead(tuning[0]), m_hasEscaped(cast.stored)
    {
        storeStills(first);
        m_fatBoxes.reserve(cast.movers);
        for (Id id = 0; id < cast.movers; ++id)
            m_fatBoxes.push_back(m_movers.insert(id, firstSweep(id, first)));
        if (cast.hasBullets())
            return;
        std::fill_n(m_hasEscaped.begin(), cast.movers, 1);
        for (const Id id : inSpatialOrder<Dim>(m_fatBoxes))
            findCandidates(id);
    }

    void step(const BoxFrame<Dim>& frame, Output& output) override
    {
        output.pairs = m_stillPairs;
        PairWriter writer(output.pairs);
        reinsertEscaped(frame);
        if (m_cast.hasBullets()) {
            queryBullets(frame.boxes, writer);
            return;
        }
        dropStaleCandidates();
        for (const Id id : m_escaped)
            findCandidates(id);
        const std::span boxes(frame.boxes);
        for (const Pair pair : m_candidates)
            writer.add(pair, meet(boxes[pair.a], boxes[pair.b]));
    }

private:
    static bool contains(const Box& outer, const Box& inner)
    {
        return meet(outer, Box{inner.max, inner.min});
    }

    Box sweep(Box box, const Vec& velocity) const
    {
        for (int axis = 0; axis < Dim; ++axis) {
            box.min[axis] += std::min(velocity[axis], 0.0F) * m_lookAhead;
            box.max[axis] += std::max(velocity[axis], 0.0F) * m_lookAhead;
        }
        return box;
    }

    /// Starts each mover part of the way through its fat box. Escapes then come at their steady rate from
    /// the first frame on, and not in waves.
    Box firstSweep(Id id, const BoxFrame<Dim>& frame) const
    {
        const Vec& velocity = frame.velocities[id];
        float speed = 1e-6F;
        for (int axis = 0; axis < Dim; ++axis)
            speed = std::max(speed, std::abs(velocity[axis]));
        const float age = (m_lookAhead + fatMargin / speed) * static_cast<float>(id % 97) / 97;
        const Box& box = frame.boxes[id];
        return sweep({box.min - velocity * age, box.max - velocity * age}, velocity);
    }

    void storeStills(const BoxFrame<Dim>& frame)
    {
        const std::span boxes = std::span(frame.boxes).first(m_cast.stored).subspan(m_cast.movers);
        for (Id index = 0; index < boxes.size(); ++index)
            m_stills.insert(index, boxes[index]);
        m_stills.optimize();
        if (!m_cast.stillsCollide)
            return;
        PairWriter writer(m_stillPairs);
        for (const Id index : inSpatialOrder(boxes)) {
            m_stills.query(boxes[index], [&](Id other) {
                writer.add({m_cast.movers + index, m_cast.movers + other},
                           index < other && meet(boxes[index], boxes[other]));
            });
        }
    }

    void reinsertEscaped(const BoxFrame<Dim>& frame)
    {
        m_escaped.clear();
        std::fill_n(m_hasEscaped.begin(), m_cast.movers, 0);
        for (Id id = 0; id < m_cast.movers; ++id) {
            if (contains(m_fatBoxes[id], frame.boxes[id]))
                continue;
            m_fatBoxes[id] = m_movers.move(id, sweep(frame.boxes[id], frame.velocities[id]));
            m_escaped.push_back(id);
            m_hasEscaped[id] = 1;
        }
    }

    void dropStaleCandidates()
    {
        const std::span hasEscaped(m_hasEscaped);
        std::size_t kept = 0;
        for (const Pair pair : m_candidates) {
            m_candidates[kept] = pair;
            kept += 1U - (hasEscaped[pair.a] | hasEscaped[pair.b]);
        }
        m_candidates.resize(kept);
    }

    void findCandidates(Id id)
    {
        m_movers.query(m_fatBoxes[id], [&](Id other) {
            // Two that escaped together find each other.
            if (m_hasEscaped[other] == 0 || id < other)
                m_candidates.push_back({id, other});
        });
        m_stills.query(m_fatBoxes[id],
                       [&](Id index) { m_candidates.push_back({id, m_cast.movers + index}); });
    }

    /// Bullets are too fast for fat boxes to pay, so they are not stored.
    void queryBullets(std::span<const Box> boxes, PairWriter& writer)
    {
        for (Id id = m_cast.stored; id < m_cast.objects; ++id)
            m_movers.query(boxes[id],
                           [&](Id target) { writer.add({target, id}, meet(boxes[target], boxes[id])); });
    }

    Cast m_cast;
    float m_lookAhead; ///< In frames.
    Tree m_movers;
    Tree m_stills;
    std::vector<Box> m_fatBoxes;
    std::vector<std::uint8_t> m_hasEscaped; ///< By id, in this frame.
    std::vector<Id> m_escaped;
    std::vector<Pair> m_candidates;
    std::vector<Pair> m_stillPairs;
};

} // namespace gridtune::benchmark
