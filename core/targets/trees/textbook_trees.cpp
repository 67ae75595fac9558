#include "core/targets/trees/textbook_trees.hpp"

#include "core/targets/trees/textbook_rules.hpp"
#include "core/targets/trees/tree_model.hpp"
#include "core/targets/weights.hpp"

namespace gridtune {
namespace {

/// Each body is in one cell, so no candidate comes up twice, and each pair is tested once.
template <class Rule>
class TextbookTree final : public TreeModel<Rule> {
public:
    using TreeModel<Rule>::TreeModel;

    void countSearch(Rank querying, Work& work) override
    {
        work.tests += count(work, [&](const auto& visit) { return forEachPartnerRun(querying, visit); });
    }

    void gatherPartners(Rank querying, std::vector<Rank>& partners) override
    {
        forEachPartnerRun(querying, appendTo(partners));
    }

    void countQuery(const SearchArea& area, Layer layer, Work& work) override
    {
        work.queryTests += count(work, [&](const auto& visit) {
            return forEachRun(tree().rule().keyOf(area), layer, bodies().stored(), visit);
        });
    }

    void gatherCandidates(const SearchArea& area, Layer layer, std::vector<Rank>& candidates) override
    {
        forEachRun(tree().rule().keyOf(area), layer, bodies().stored(), appendTo(candidates));
    }

private:
    using TreeModel<Rule>::bodies;
    using TreeModel<Rule>::tree;

    /// A removal follows the body's old box down, and looks through half of that cell's list.
    void countRemovals(const Setting& /*setting*/, const TreeSize& size, double share,
                       Work& work) const override
    {
        work.walked = share * size.placements;
        work.searched = share * size.squaredLists / 2;
    }

    static auto appendTo(std::vector<Rank>& ranks)
    {
        return [&ranks](std::span<const Rank> run) { ranks.insert(ranks.end(), run.begin(), run.end()); };
    }

    /// Returns the tests.
    template <class Search>
    static double count(Work& work, const Search& search)
    {
        std::size_t tests = 0;
        const int visits = search([&](std::span<const Rank> run) { tests += run.size(); });
        work.searches += static_cast<double>(visits > 0);
        work.visits += visits;
        work.compared += static_cast<double>(tests);
        return static_cast<double>(tests);
    }

    /// Visits the candidates below `end`, and returns how many cells that took.
    template <class Visit>
    int forEachRun(const Rule::Key& key, Layer layer, Rank end, const Visit& visit) const
    {
        int visits = 0;
        if (bodies().hasPartners(layer)) {
            tree().search(key, [&](std::span<const Rank> ranks, int /*depth*/) {
                ++visits;
                bodies().forEachPartnerRun(layer, ranks, end, visit);
            });
        }
        return visits;
    }

    template <class Visit>
    int forEachPartnerRun(Rank querying, const Visit& visit) const
    {
        const Layer layer = bodies().layer(querying);
        if (Rule::findsBothWays || querying >= bodies().stored() || !bodies().hasPartners(layer))
            return forEachRun(tree().keyOf(querying), layer, querying, visit);
        int visits = 0;
        const auto visitCell = [&](std::span<const Rank> ranks, Rank end) {
            ++visits;
            bodies().forEachPartnerRun(layer, ranks, end, visit);
        };
        // The passive bodies below it will not come to it.
        tree().followPath(
            tree().keyOf(querying),
            [&](std::span<const Rank> ranks, bool isHome) {
                visitCell(ranks, isHome ? querying : bodies().size());
            },
            bodies().passive() > 0,
            [&](std::span<const Rank> ranks, int /*depth*/) { visitCell(ranks, bodies().passive()); });
        return visits;
    }
};

template <template <int> class Rule>
std::unique_ptr<Model> makeTextbookTree(const BodiesByLayer& bodies)
{
    if (bodies.frame().dimensions() == 3)
        return std::make_unique<TextbookTree<Rule<3>>>(bodies);
    return std::make_unique<TextbookTree<Rule<2>>>(bodies);
}

template <template <int> class Rule>
std::unique_ptr<TreeRules> makeTextbookRules(const Frame& frame, std::span<const Bounds> boxes)
{
    if (frame.dimensions() == 3)
        return std::make_unique<ModelRules<Rule<3>>>(frame, boxes);
    return std::make_unique<ModelRules<Rule<2>>>(frame, boxes);
}

template <template <int> class Rule>
TargetKind textbookKind(TargetKind kind, TreeSetting initial)
{
    kind.parameters = {maxDepthParameter(initial.maxDepth), cellLimitParameter(initial.cellLimit),
                       upkeepParameter(rebuildWord)};
    kind.create = [] { return makeModelTarget(makeTextbookTree<Rule>); };
    kind.rules = makeTextbookRules<Rule>;
    return kind;
}

} // namespace

TargetKind pointsKind()
{
    return textbookKind<textbook::Points>(
        {.name = "points",
         .title = "Point tree",
         .description =
             "The tree of most tutorials. It stores centres, and a query visits every leaf in its range.",
         .weights = &weights::points},
        {3, 4});
}

TargetKind classicKind()
{
    return textbookKind<textbook::Classic>(
        {.name = "classic",
         .title = "Classic tree",
         .description = "It stores centres, and tests only objects that share a leaf. It misses collisions.",
         .weights = &weights::classic,
         .canMiss = true},
        {3, 4});
}

TargetKind enclosingKind()
{
    return textbookKind<textbook::Enclosing>(
        {.name = "enclosing",
         .title = "Enclosing tree",
         .description = "An object stays in the deepest cell that holds its whole box.",
         .weights = &weights::enclosing},
        {8, 16});
}

TargetKind looseKind()
{
    return textbookKind<textbook::Loose>(
        {.name = "loose",
         .title = "Loose tree",
         .description = "Cells are grown to twice their size, so that an object on a border still fits one.",
         .weights = &weights::loose},
        {8, 8});
}

} // namespace gridtune
