#include "core/targets/javascript_model.hpp"

#include "core/targets/model.hpp"
#include "core/targets/model_rules.hpp"

#include <utility>

namespace gridtune {
namespace {

/// The libraries hold a corner and a size, and this rounds just as they do.
struct Rectangle {
    Point corner;
    Point size;

    Rectangle child(unsigned number) const
    {
        Rectangle result{corner, size * 0.5};
        for (int axis = 0; axis < 2; ++axis) {
            if ((number >> axis & 1U) != 0)
                result.corner[axis] += result.size[axis];
        }
        return result;
    }
};

/// A box goes to each side of a midline that it reaches beyond. One that lies flat on the line
/// reaches neither, and is lost.
class BeyondTheMidlines {
public:
    using Place = Rectangle;
    static constexpr int dimensions = 2;
    static constexpr bool keepsMisfits = false;
    static constexpr bool asksBothWays = true;

    BeyondTheMidlines(const Bounds& world, const Roster& roster) : m_root{world.min, sizeOf(world)}
    {
        m_boxes.reserve(roster.size());
        for (Rank rank = 0; rank < roster.size(); ++rank)
            m_boxes.push_back({roster.box(rank).min, roster.box(rank).min + sizeOf(roster.box(rank))});
    }

    Place root() const { return m_root; }

    unsigned childrenHolding(Rank rank, const Place& place) const
    {
        constexpr std::array lowerHalf{0b0101U, 0b0011U};
        const Bounds& box = m_boxes[rank];
        const Point middle = place.corner + place.size * 0.5;
        unsigned children = 0b1111;
        for (int axis = 0; axis < 2; ++axis)
            children &= static_cast<unsigned>(box.min[axis] < middle[axis]) * lowerHalf[axis] |
                        static_cast<unsigned>(box.max[axis] > middle[axis]) * ~lowerHalf[axis];
        return children;
    }

    unsigned childrenAsked(Rank rank, const Place& place) const { return childrenHolding(rank, place); }

private:
    Place m_root;
    std::vector<Bounds> m_boxes;
};

/// `retrieve` gathers the objects of every leaf that a box goes to, copying the list at each level
/// on the way up, and then drops the repeats. It knows no layers, and returns the asker too.
class Retrieve {
public:
    Retrieve(const Roster& roster, const ModelTree<BeyondTheMidlines>& tree)
        : m_roster(roster), m_tree(tree), m_lastAsker(roster.stored(), roster.size())
    {
    }

    void count(Rank asker, Work& work)
    {
        // With a query layer, `tests` is about its objects alone. A stored object still has to ask
        // if it collides with stored ones, and that costs the same.
        const bool isCounted = !m_roster.hasQueryLayer() || asker >= m_roster.stored();
        if (!isCounted && !m_roster.hasPartners(asker))
            return;
        gather(asker, work);
        std::size_t length = m_leaves.empty() ? 0 : m_leaves.front().size();
        if (m_leaves.size() > 1) {
            length = 0;
            for (const std::span<const Rank> leaf : m_leaves) {
                for (const Rank other : leaf)
                    length += static_cast<std::size_t>(isNew(other, asker));
            }
        }
        work.askers += 1;
        work.compared += static_cast<double>(length);
        work.tests += isCounted ? static_cast<double>(length) : 0;
    }

    template <class Visit>
    void forEachPartner(Rank asker, const Visit& visit)
    {
        m_tree.ask(asker, [&](std::span<const Rank> ranks, int /*depth*/, bool /*isLast*/) {
            m_roster.forEachPartnerRun(asker, ranks, asker, [&](std::span<const Rank> run) {
                for (const Rank other : run) {
                    if (isNew(other, asker))
                        visit(other);
                }
            });
        });
    }

private:
    void gather(Rank asker, Work& work)
    {
        m_leaves.clear();
        std::size_t visits = 0;
        std::size_t scanned = 0;
        std::size_t moved = 0;
        m_tree.ask(asker, [&](std::span<const Rank> ranks, int depth, bool /*isLast*/) {
            ++visits;
            scanned += ranks.size();
            moved += ranks.size() * depth;
            if (!ranks.empty())
                m_leaves.push_back(ranks);
        });
        work.visits += static_cast<double>(visits);
        work.scanned += static_cast<double>(scanned);
        work.moved += static_cast<double>(moved);
    }

    bool isNew(Rank other, Rank asker) { return std::exchange(m_lastAsker[other], asker) != asker; }

    const Roster& m_roster;
    const ModelTree<BeyondTheMidlines>& m_tree;
    std::vector<Rank> m_lastAsker; ///< For each stored object, who last found it.
    std::vector<std::span<const Rank>> m_leaves;
};

} // namespace

std::unique_ptr<Target> makeJavaScriptModel()
{
    return std::make_unique<Model<BeyondTheMidlines, Retrieve>>();
}

std::unique_ptr<Rules> makeJavaScriptRules(const Frame& frame, std::span<const Bounds> boxes,
                                           const Guest& guest)
{
    return std::make_unique<ModelRules<BeyondTheMidlines>>(frame, boxes, guest);
}

} // namespace gridtune
