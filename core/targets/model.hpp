#pragma once

#include "core/base/stopwatch.hpp"
#include "core/targets/model_tree.hpp"

namespace gridtune {

/// A target made of a placement rule and a query rule.
///
/// `Rule(world, roster)` is a `PlacementRule`. `Query(roster, tree)` has two calls for an asker:
/// `count(asker, work)` adds its work, and `forEachPartner(asker, visit)` visits the objects that it
/// is to be tested against, so that no pair comes up twice.
template <PlacementRule Rule, class Query>
class Model : public Target {
public:
    Result<Broadphase> run(const Frame& frame, std::span<const Bounds> boxes, Setting setting,
                           const RunOptions& options) override
    {
        const Roster roster(frame, boxes);
        Broadphase result{.root = frame.world};
        const Rule rule = timed(result.milliseconds, [&] { return Rule(frame.world, roster); });
        return timed(result.milliseconds, [&] { return m_tree.build(rule, roster.stored(), setting); })
            .and_then([&] { return countWork(roster, options.stop); })
            .and_then([&](const Work& work) {
                result.work = work;
                result.tests = static_cast<std::uint64_t>(work.tests);
                result.cells = m_tree.cells();
                return timed(result.milliseconds,
                             [&] { return findPairs(roster, result.candidates, options.stop); });
            })
            .map([&] { return std::move(result); });
    }

    std::vector<Result<Tally>> survey(const Survey& survey) override
    {
        const Roster roster(survey.frame, survey.boxes);
        const Rule rule(survey.frame.world, roster);
        std::vector<Built> built;
        std::vector<Result<Tally>> tallies;
        for (const Setting& setting : survey.settings) {
            auto known = std::ranges::find_if(built, [&](const Built& one) { return one.covers(setting); });
            if (known == built.end()) {
                if (survey.stop.stop_requested())
                    break;
                known = built.insert(known, tally(roster, rule, setting, survey));
            }
            tallies.push_back(known->tally);
        }
        tallies.resize(survey.settings.size());
        return tallies;
    }

private:
    using Tree = ModelTree<Rule>;

    struct Built {
        Setting setting;
        std::optional<typename Tree::Levels> levels; ///< None if the tree was too large to finish.
        Result<Tally> tally;

        /// Whether `other` has the same outcome.
        bool covers(Setting other) const
        {
            return levels ? Tree::rebuilds(*levels, other) : isAsFine(other, setting);
        }
    };

    Built tally(const Roster& roster, const Rule& rule, Setting setting, const Survey& survey)
    {
        if (const auto fits = m_tree.build(rule, roster.stored(), setting); !fits)
            return {setting, std::nullopt, fail(fits.error())};
        const auto isMissed = [&](BodyPair pair) {
            const Rank a = roster.rankOf(pair.a);
            const Rank b = roster.rankOf(pair.b);
            return !m_tree.finds(std::max(a, b), std::min(a, b));
        };
        return {setting, m_tree.levels(), countWork(roster, survey.stop).map([&](const Work& work) {
                    return Tally{
                        work, static_cast<std::uint64_t>(std::ranges::count_if(survey.collisions, isMissed))};
                })};
    }

    Result<Work> countWork(const Roster& roster, const std::stop_token& stop) const
    {
        Query query(roster, m_tree);
        Work work = m_tree.work();
        for (Rank asker = 0; asker < roster.size() && !stop.stop_requested(); ++asker) {
            query.count(asker, work);
            // Repeats cost time before they are dropped, so they count toward the limit.
            if (std::max(work.tests, work.scanned) > limits::tests)
                return tooManyTests();
        }
        return work;
    }

    Result<> findPairs(const Roster& roster, std::vector<BodyPair>& pairs, const std::stop_token& stop) const
    {
        Query query(roster, m_tree);
        for (Rank asker = 0; asker < roster.size(); ++asker) {
            const Bounds box = roster.box(asker);
            query.forEachPartner(asker, [&](Rank other) {
                if (overlaps(box, roster.box(other)))
                    pairs.push_back(BodyPair::of(roster.body(asker), roster.body(other)));
            });
            if (pairs.size() > limits::pairs)
                return tooManyPairs();
            if (stop.stop_requested())
                return cancelled();
        }
        return {};
    }

    Tree m_tree;
};

} // namespace gridtune
