#pragma once

#include "core/targets/model_tree.hpp"
#include "core/targets/rules.hpp"

namespace gridtune {

/// The very rule that builds a model's tree, one decision at a time.
template <PlacementRule Rule>
class ModelRules final : public Rules {
public:
    ModelRules(const Frame& frame, std::span<const Bounds> boxes, const Guest& guest)
        : m_roster(withGuest(Roster(frame, boxes), guest)), m_rule(frame.world, m_roster)
    {
    }

    unsigned childrenHolding(BodyIndex body, const Region& cell) const override
    {
        return m_rule.childrenHolding(m_roster.rankOf(body), placeOf(cell, m_rule.root()));
    }

    unsigned childrenAsked(BodyIndex body, const Region& cell) const override
    {
        return m_rule.childrenAsked(m_roster.rankOf(body), placeOf(cell, m_rule.root()));
    }

    bool keepsMisfits() const override { return Rule::keepsMisfits; }

    double growth() const override
    {
        if constexpr (requires { Rule::growth; })
            return Rule::growth;
        else
            return 0;
    }

    bool leavesTo(BodyIndex asker, BodyIndex other) const override
    {
        return Rule::asksBothWays && m_roster.rankOf(asker) < m_roster.rankOf(other);
    }

private:
    static Roster withGuest(Roster roster, const Guest& guest)
    {
        roster.addAsker(guest.box);
        return roster;
    }

    Roster m_roster;
    Rule m_rule;
};

} // namespace gridtune
