#pragma once

#include "core/scene/frame.hpp"

#include <set>
#include <stop_token>

namespace gridtune {

using BodySet = std::set<BodyIndex>;

/// Boost.Geometry's opinion of one frame. Swept bodies collide along their paths, and a query finds them
/// where they stand.
///
/// It reads the raw numbers of each shape and calls none of the project's geometry, so that one
/// mistake cannot sit on both sides of a comparison.
class BoostReference {
public:
    /// `frame` must outlive the reference.
    explicit BoostReference(const Frame& frame);
    ~BoostReference();

    /// Sorted. None once `stop` is set.
    std::vector<BodyPair> collisions(const std::stop_token& stop = {}) const;
    /// The same, until `budget` is spent. Each pair whose boxes overlap takes one from it.
    std::vector<BodyPair> someCollisions(std::uint64_t& budget, const std::stop_token& stop) const;
    /// Whether two bodies collide, whatever their layers and their roles.
    static bool touch(const Body& a, const Body& b, int dimensions);
    /// Whether they do, or miss only by rounding error.
    static bool mayTouch(const Body& a, const Body& b, int dimensions);
    /// Whether rounding error could tip the pair either way. Never for points and upright boxes, unless one
    /// is swept past the other.
    bool isTie(BodyPair pair) const;
    /// The least distance between the shapes. If they overlap it is 0, or for round ones negative.
    double gapOf(BodyPair pair) const;
    /// Whether, along some axis, neither bounding box reaches beyond where the other starts.
    bool boxesOnlyTouch(BodyPair pair) const;

    /// The bodies that the query finds, as if the `excluded` were not there. Sorted by index.
    std::vector<BodyIndex> answer(const Query& query, const BodySet& excluded = {}) const;
    /// Whether the query reaches the body within `distance`, or misses it only by rounding error. Like the
    /// next two, it goes by the shapes alone.
    bool mayReach(const Query& query, BodyIndex body, double distance = HUGE_VAL) const;
    /// Whether it does so by more than rounding error.
    bool surelyReaches(const Query& query, BodyIndex body, double distance = HUGE_VAL) const;
    bool boxesOnlyTouch(const Query& query, BodyIndex body) const;

private:
    struct Shapes;

    const Frame& m_frame;
    std::unique_ptr<const Shapes> m_shapes;
};

} // namespace gridtune
