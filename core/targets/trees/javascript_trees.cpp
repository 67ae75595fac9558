#include "core/targets/trees/javascript_trees.hpp"

#include "core/targets/trees/javascript_rules.hpp"
#include "core/targets/trees/tree_model.hpp"
#include "core/targets/weights.hpp"

namespace gridtune {
namespace {

constexpr std::string_view updateFormName = "update_form";
constexpr std::string_view plainUpdate = "plain";

/// `retrieve` gathers the objects of every leaf that a search goes to, copying the list at each level on the
/// way up, and then drops the repeats. It knows no layers, and returns the querying object too.
template <class Rule>
class JavaScriptTree final : public TreeModel<Rule> {
public:
    explicit JavaScriptTree(const BodiesByLayer& bodies) : TreeModel<Rule>(bodies), m_seen(bodies.stored())
    {
        const Layers& layers = bodies.frame().layers;
        for (Layer layer = 0; layer < layers.count(); ++layer)
            m_firstCounted = layers.isQuery(layer) ? bodies.stored() : m_firstCounted;
    }

    void countSearch(Rank querying, Work& work) override
    {
        const double length = countRetrieve(tree().keyOf(querying), work);
        work.tests += querying >= m_firstCounted ? length : 0;
    }

    void gatherPartners(Rank querying, std::vector<Rank>& partners) override
    {
        gather(tree().keyOf(querying), bodies().layer(querying), querying, partners);
    }

    void countQuery(const SearchArea& area, Layer /*layer*/, Work& work) override
    {
        work.queryTests += countRetrieve(Rule::keyOf(area), work);
    }

    void gatherCandidates(const SearchArea& area, Layer layer, std::vector<Rank>& candidates) override
    {
        gather(Rule::keyOf(area), layer, bodies().stored(), candidates);
    }

    Touching touching() const override { return Touching::IsApart; }

private:
    using TreeModel<Rule>::bodies;
    using TreeModel<Rule>::tree;

    /// `remove` looks through every list of the tree. Its plain form then gathers what is under each cell, to
    /// see whether the cell can merge.
    void countRemovals(const Setting& setting, const TreeSize& size, double /*share*/,
                       Work& work) const override
    {
        work.walked = work.removals * size.cells;
        work.searched = work.removals * size.entries;
        if (setting.has(updateFormName, plainUpdate)) {
            work.joins = work.walked;
            work.joined = work.removals * size.deepEntries;
        }
    }

    /// Returns the length of the result.
    double countRetrieve(const Rule::Key& key, Work& work)
    {
        m_leaves.clear();
        std::size_t visits = 0;
        std::size_t scanned = 0;
        std::size_t copied = 0;
        tree().search(key, [&](std::span<const Rank> ranks, int depth) {
            ++visits;
            scanned += ranks.size();
            copied += ranks.size() * depth;
            if (!ranks.empty())
                m_leaves.push_back(ranks);
        });
        const auto length = static_cast<double>(m_leaves.size() > 1 ? countDistinct() : scanned);
        work.searches += 1;
        work.visits += static_cast<double>(visits);
        work.shapeTests += Rule::testsShape(key) ? static_cast<double>(visits) : 0;
        work.scanned += static_cast<double>(scanned);
        work.copied += static_cast<double>(copied);
        work.compared += length;
        return length;
    }

    std::size_t countDistinct()
    {
        m_seen.startSearch();
        std::size_t count = 0;
        for (const std::span<const Rank> leaf : m_leaves) {
            for (const Rank rank : leaf)
                count += static_cast<std::size_t>(m_seen.isNew(rank));
        }
        return count;
    }

    void gather(const Rule::Key& key, Layer layer, Rank end, std::vector<Rank>& found)
    {
        m_seen.startSearch();
        tree().search(key, [&](std::span<const Rank> ranks, int /*depth*/) {
            bodies().forEachPartnerRun(layer, ranks, end, [&](std::span<const Rank> run) {
                std::ranges::copy_if(run, std::back_inserter(found),
                                     [&](Rank rank) { return m_seen.isNew(rank); });
            });
        });
    }

    SeenBodies m_seen;
    Rank m_firstCounted = 0; ///< Beside a query layer, `tests` is about its objects alone.
    std::vector<std::span<const Rank>> m_leaves;
};

template <class Rule>
std::unique_ptr<Model> makeJavaScriptTree(const BodiesByLayer& bodies)
{
    return std::make_unique<JavaScriptTree<Rule>>(bodies);
}

template <class Rule>
TargetKind javaScriptKind(TargetKind kind)
{
    kind.runtime = Runtime::JavaScript;
    kind.create = [] { return makeModelTarget(makeJavaScriptTree<Rule>); };
    kind.rules = [](const Frame& frame, std::span<const Bounds> boxes) -> std::unique_ptr<TreeRules> {
        return std::make_unique<ModelRules<Rule>>(frame, boxes);
    };
    kind.canMiss = true;
    kind.touching = Touching::IsApart;
    kind.mostDimensions = 2;
    kind.exportFormat = "javascript";
    return kind;
}

Parameter updateFormParameter()
{
    return {.name = std::string(updateFormName),
            .label = "Update call",
            .noun = "update call",
            .help = "The plain form of update and remove also checks the whole tree for cells to merge.",
            .scale = Parameter::Scale::Words,
            .words = {{"fast", "update(object, true)"}, {std::string(plainUpdate), "update(object)"}},
            .initial = "fast",
            .changesCode = true,
            .isOptional = true};
}

} // namespace

TargetKind quadtreeJsKind()
{
    Parameter depth = maxDepthParameter(4);
    depth.readsZeroAsInitial = true;
    return javaScriptKind<javascript::Rectangles>(
        {.name = "quadtree-js",
         .title = "quadtree-js",
         .description = "The npm package @timohausmann/quadtree-js.",
         .parameters = {depth, cellLimitParameter(10)},
         .weights = &weights::quadtreeJs,
         .javascriptCall = [](const Setting&) -> std::string {
             return "new Quadtree({ ...world }, cellLimit, maxDepth)";
         }});
}

TargetKind quadtreeTsKind()
{
    return javaScriptKind<javascript::Primitives>(
        {.name = "quadtree-ts",
         .title = "quadtree-ts",
         .description = "The npm package @timohausmann/quadtree-ts.",
         .parameters = {maxDepthParameter(4), cellLimitParameter(10), upkeepParameter(rebuildWord),
                        minDepthParameter(), updateFormParameter()},
         .weights = &weights::quadtreeTs,
         .javascriptCall = [](const Setting& setting) {
             return std::string("new Quadtree({ ...world, maxObjects: cellLimit, maxLevels: maxDepth") +
                    (setting.find(minDepthName) ? ", minLevels: minDepth })" : " })");
         }});
}

} // namespace gridtune
