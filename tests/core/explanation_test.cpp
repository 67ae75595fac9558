#include "tests/core/explained_frames.hpp"

#include <set>

namespace gridtune::test::core_explanation {

using namespace explained;

namespace {

std::vector<BodyIndex> partnersIn(std::span<const BodyPair> pairs, BodyIndex body)
{
    std::vector<BodyIndex> partners;
    for (const BodyPair pair : pairs) {
        if (pair.a == body || pair.b == body)
            partners.push_back(pair.a + pair.b - body);
    }
    std::ranges::sort(partners);
    return partners;
}

std::vector<Region> lastCellsOf(const Trace& trace)
{
    return trace.cellsAt(trace.steps.size() - 1);
}

constexpr auto fivePoints = R"("grid": {"max_depth": 2, "cell_limit": 4}, "objects": [
    {"id": "a", "shape": "point", "at": [10, 10]}, {"id": "b", "shape": "point", "at": [11, 10]},
    {"id": "c", "shape": "point", "at": [12, 10]}, {"id": "d", "shape": "point", "at": [13, 10]},
    {"id": "e", "shape": "point", "at": [14, 10]}])";

} // namespace

class ExplanationTest : public QObject {
    Q_OBJECT

private slots:
    void everyCellIsExplainedAsItWasBuilt_data() { addTargets(); }
    void everyCellIsExplainedAsItWasBuilt()
    {
        for (const Case& one : randomCases()) {
            const StructureInspector& inspector = *one.inspector;
            std::vector<std::uint32_t> stored(one.result.regions.size());
            for (BodyIndex body = 0; body < inspector.bodyCount(); ++body) {
                for (const CellIndex cell : inspector.cellsHolding(body))
                    ++stored[cell];
            }
            for (CellIndex index = 0; index < stored.size(); ++index) {
                const Region& cell = one.result.regions[index];
                const CellReport report = reportOnCell(inspector, cell);
                QCOMPARE(report.cell, cell);
                QCOMPARE(report.outcome.has_value(), inspector.traits().isTree());
                QCOMPARE(report.outcome == Outcome::Split || report.outcome == Outcome::ForcedSplit,
                         !cell.leaf);
                QCOMPARE(report.counted.size(), cell.count);
                QCOMPARE(cell.leaf ? report.counted.size() + report.tooLarge.size() : report.kept.size(),
                         cell.objects);
                QCOMPARE(stored[index], cell.objects);
                QCOMPARE(inspector.find(cell), index);
            }
        }
    }

    void objectsHaveTheTargetsOwnTestsAndHits_data() { addTargets(); }
    void objectsHaveTheTargetsOwnTestsAndHits()
    {
        for (const Case& one : randomCases()) {
            const StructureInspector& inspector = *one.inspector;
            std::uint64_t tests = 0;
            std::size_t tooLarge = 0;
            for (BodyIndex body = 0; body < inspector.bodyCount(); ++body) {
                const BodyReport report = reportOnBody(inspector, body);
                QCOMPARE(report.search.hits, partnersIn(one.result.hits, body));
                QCOMPARE(report.search.boxHits, partnersIn(one.result.boxPairs, body).size());
                tooLarge += static_cast<std::size_t>(report.tooLargeFrom.has_value());
                for (const BodyIndex other : report.search.candidates)
                    tests += inspector.cellsTesting(body, other).size();
            }
            QCOMPARE(tooLarge, one.result.counts.tooLarge);
            // The JavaScript targets count what `retrieve` returns, and not pairs.
            if (!one.scene->grid.target.starts_with("quadtree"))
                QCOMPARE(tests, 2 * one.result.counts.tests);
        }
    }

    void aPairPassesEveryStageOnlyIfItIsAHit_data() { addTargets(); }
    void aPairPassesEveryStageOnlyIfItIsAHit()
    {
        for (const Case& one : randomCases()) {
            const StructureInspector& inspector = *one.inspector;
            std::vector<BodyPair> hits;
            std::vector<BodyPair> missed;
            for (BodyIndex a = 0; a < inspector.bodyCount(); ++a) {
                for (BodyIndex b = a + 1; b < inspector.bodyCount(); ++b) {
                    const PairReport report = reportOnPair(inspector, b, a, Volume::Obb);
                    if (report.stage() == PairStage::Hit)
                        hits.push_back({a, b});
                    if (!report.verdict.missed.empty())
                        missed.push_back({a, b});
                }
            }
            QCOMPARE(hits, one.result.hits);
            QCOMPARE(missed, one.verdict().missed);
        }
    }

    void tracesRunBetweenTheRealCells_data() { addTargets(); }
    void tracesRunBetweenTheRealCells()
    {
        for (const Case& one : randomCases()) {
            const StructureInspector& inspector = *one.inspector;
            for (BodyIndex body = 0; body < inspector.bodyCount(); ++body) {
                const bool isStored = one.result.frame.bodies[body].isStored();
                QCOMPARE(traceOf(inspector, TracedOperation::Insert, body).has_value(), isStored);
                if (!isStored)
                    continue;
                Frame fewer = one.result.frame;
                fewer.bodies.erase(fewer.bodies.begin() + body);
                fewer.queries.clear();
                const Case without(one.scene, fewer);
                const Trace insert = traceOf(inspector, TracedOperation::Insert, body).value();
                QCOMPARE(insert.cellsAt(0), without.result.regions);
                QCOMPARE(lastCellsOf(insert), one.result.regions);
                const Trace removal = traceOf(inspector, TracedOperation::Remove, body).value();
                QCOMPARE(removal.cellsAt(0), one.result.regions);
                QCOMPARE(lastCellsOf(removal), without.result.regions);
            }
        }
    }

    void anObjectStepsThroughCollisionsThatItHas_data() { addTargets(); }
    void anObjectStepsThroughCollisionsThatItHas()
    {
        for (const Case& one : randomCases()) {
            std::set<BodyPair> stepped;
            for (BodyIndex body = 0; body < one.inspector->bodyCount(); ++body) {
                const Result<Trace> trace = traceOf(*one.inspector, TracedOperation::Query, body);
                QCOMPARE(trace.has_value(), one.result.frame.bodies[body].queries());
                for (const QueryHit& hit :
                     trace ? trace->resultsAt(trace->steps.size() - 1) : std::vector<QueryHit>())
                    stepped.insert(BodyPair::of(body, hit.body));
            }
            QCOMPARE(std::vector(stepped.begin(), stepped.end()), one.result.hits);
        }
    }

    void twoPassiveObjectsAreNoPair()
    {
        const Case one(
            sceneOf(R"("layers": [{"name": "walls", "passive": true}, {"name": "people"}], "objects": [
            {"id": "a", "shape": "box", "at": [10, 10], "size": [8, 8], "layer": "walls"},
            {"id": "b", "shape": "box", "at": [12, 12], "size": [8, 8], "layer": "walls"},
            {"id": "c", "shape": "point", "at": [8, 8], "layer": "people"}])"));
        QCOMPARE(one.about<PairReport>({"a", "b"}).stage(), PairStage::Layers);
        QVERIFY(one.about<PairReport>({"a", "b"}).verdict.agrees());
        QCOMPARE(one.about<PairReport>({"a", "c"}).stage(), PairStage::Hit);
        const Search search = one.about<BodyReport>({"a"}).search;
        QVERIFY(search.visited.empty());
        QCOMPARE(search.candidates, std::vector<BodyIndex>{2});
    }

    void quadtreeTsSplitsToItsMinDepthAndDropsACircleOutside()
    {
        const Case one(sceneOf(R"("grid": {"target": "quadtree-ts", "min_depth": 1}, "objects": [
            {"id": "out", "shape": "circle", "at": [120, 20], "radius": 5},
            {"id": "box", "shape": "box", "at": [120, 20], "size": [5, 5]},
            {"id": "flat", "shape": "point", "at": [50, 20]}])"));
        const auto root = std::get<CellReport>(one.ask(Region()).report);
        QCOMPARE(root.outcome, Outcome::ForcedSplit);
        QCOMPARE(root.dropped, (std::vector<BodyIndex>{0, 2}));
        QCOMPARE(dropCauseOf(one.result.frame.bodies[0]), DropCause::Outside);
        QCOMPARE(dropCauseOf(one.result.frame.bodies[2]), DropCause::OnMidline);
        QCOMPARE(one.about<BodyReport>({"out"}).search.missed, std::vector<BodyIndex>{1});
    }

    void aHashExplainsAnEmptyPlaceAndMakesCellsOneByOne()
    {
        using enum Decision;
        const Case one(sceneOf(R"("grid": {"target": "hash", "cell_size": 10}, "objects": [
            {"id": "a", "shape": "box", "at": [0, 5], "size": [4, 4]}, {"id": "b", "shape": "point", "at": [5, 5]}])"));
        QCOMPARE(std::get<CellReport>(one.ask(Region{{7, -3, 0}}).report).cell, (Region{{7, -3, 0}}));
        const Trace insert =
            one.ask(std::vector<BodyKey>{{Origin::Object, "a"}}, TracedOperation::Insert).trace->value();
        QCOMPARE(decisionsOf(insert), (std::vector{Begin, Store, Store, End}));
        QCOMPARE(insert.cellsAt(1), (std::vector<Region>{{{-1, 0, 0}, 0, true, 1, 1}, {{}, 0, true, 1, 1}}));
    }

    void anInsertCanSplitTwiceAndARemovalMergeTwice()
    {
        using enum Decision;
        const Case one(sceneOf(fivePoints));
        const std::vector<BodyKey> key{{Origin::Object, "e"}};
        const Trace insert = one.ask(key, TracedOperation::Insert).trace->value();
        QCOMPARE(decisionsOf(insert), (std::vector{Begin, Count, Store, Split, Split, StayLeaf, End}));
        QCOMPARE(insert.cellsAt(2), (std::vector{Region{.objects = 5, .count = 5}}));
        QCOMPARE(insert.cellsAt(3).size(), 5U);
        QCOMPARE(insert.cellsAt(3)[1], (Region{.depth = 1, .objects = 5, .count = 5}));
        QCOMPARE(decisionsOf(one.ask(key, TracedOperation::Remove).trace->value()),
                 (std::vector{Begin, Count, Descend, Count, Descend, Count, TakeOut, Merge, Merge, End}));
    }

    void aCellThatHasMergedIsAnsweredForByItsLeaf()
    {
        const Case one(sceneOf(fivePoints));
        const Answer answer = one.ask(finestCellAt({90, 10}, one.result.root));
        QCOMPARE(std::get<CellReport>(answer.report).cell, (Region{{1, 0, 0}, 1}));
        QCOMPARE(std::get<CellReport>(one.ask(finestCellAt({-5, -5}, one.result.root)).report).outcome,
                 Outcome::AtMaxDepth);
        QCOMPARE(one.ask(std::vector<BodyKey>{{Origin::Emitter, "a"}}).report.index(), 0U);
    }

    void aPairStopsAtTheFirstStageThatItFails()
    {
        const Case one(sceneOf(R"("grid": {"max_depth": 1, "cell_limit": 1}, "volume": "sphere",
            "collisions": [["default", "default"]], "objects": [
            {"id": "a", "shape": "circle", "at": [10, 10], "radius": 5},
            {"id": "ghost", "shape": "circle", "at": [10, 10], "radius": 5, "layer": "ghosts"},
            {"id": "far", "shape": "point", "at": [90, 90]},
            {"id": "below", "shape": "circle", "at": [10, 30], "radius": 5},
            {"id": "corner", "shape": "circle", "at": [19, 19], "radius": 5},
            {"id": "rod", "shape": "box", "at": [2, 2], "size": [20, 1], "angle": -45},
            {"id": "touching", "shape": "circle", "at": [20, 10], "radius": 5}])"));
        std::vector<PairStage> stages;
        for (const char* other : {"ghost", "far", "below", "corner", "rod", "touching"})
            stages.push_back(one.about<PairReport>({"a", other}).stage());
        using enum PairStage;
        QCOMPARE(stages, (std::vector{Layers, Cells, Boxes, Volumes, Shapes, Hit}));
        const auto below = one.about<PairReport>({"a", "below"});
        QVERIFY(below.overlapsAlong(0) && !below.overlapsAlong(1));
        QCOMPARE(below.gap, 10.0);
        QVERIFY(std::abs(*below.volumeGap - 10) < 1e-6);
    }

    void aTraceThatIsTooLongIsRefused()
    {
        const Case one(
            sceneOf(R"("grid": {"target": "quadtree-ts", "max_depth": 9, "cell_limit": 1}, "objects": [
            {"id": "a", "shape": "box", "at": [50, 50], "size": [100, 100]},
            {"id": "b", "shape": "box", "at": [50, 50], "size": [100, 100]}])"));
        for (const TracedOperation operation :
             {TracedOperation::Insert, TracedOperation::Remove, TracedOperation::Query}) {
            VERIFY_CONTAINS(errorOf(*one.ask(std::vector<BodyKey>{{Origin::Object, "a"}}, operation).trace),
                            "over the limit of 100,000 steps");
        }
    }
};

GRIDTUNE_TEST(ExplanationTest)

} // namespace gridtune::test::core_explanation

#include "explanation_test.moc"
