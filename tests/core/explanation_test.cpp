#include "core/teaching/question.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_explanation {
namespace {

/// A frame, and what its scene's target made of it.
struct Case {
    explicit Case(SceneSnapshot given) : scene(std::move(given)), result(resultOf(scene)) {}

    Answer ask(const Question& question, std::optional<Operation> operation = {}) const
    {
        return answerTo(question, operation, *scene, scene->grid, result);
    }

    template <class Kind>
    Kind about(std::initializer_list<const char*> names) const
    {
        std::vector<BodyKey> keys;
        for (const char* name : names)
            keys.push_back({Origin::Object, name});
        return std::get<Kind>(ask(keys).report);
    }

    SceneSnapshot scene;
    FrameResult result;
};

/// Of the current row. Many objects lie on lines, some outside the world, and some are large or coincide.
std::vector<Case> randomCases()
{
    QFETCH(const QString, target);
    QFETCH(const int, dimensions);
    std::vector<Case> cases;
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        Random random(seed);
        Scene scene{.world = {diagonal(2, dimensions), diagonal(66, dimensions)},
                    .grid = {target.toStdString(), static_cast<int>(random.below(6)),
                             static_cast<int>(1 + random.below(4))},
                    .numbers = seed % 3 == 0 ? Numbers::Fixed : Numbers::Float};
        for (const char* name : {"a", "b", "asks"})
            scene.layers.findOrAdd(name).value();
        scene.layers.setQuery(2, true);
        scene.layers.setCollide(1, 1, false);
        for (int i = 0; i < 40; ++i) {
            Object object = (dimensions == 3 ? randomSolid : randomObject)(random, 70, seed % 2 == 0 ? 2 : 0);
            object.layer = random.below(5) % 3;
            if (i % 13 == 0)
                object.shape = stockShape(ShapeKind::Box, 30, dimensions);
            if (i % 9 == 8)
                object.at = scene.objects.back()->at;
            scene.add(object);
        }
        cases.emplace_back(std::make_shared<const Scene>(scene));
    }
    return cases;
}

void addTargets()
{
    QTest::addColumn<QString>("target");
    QTest::addColumn<int>("dimensions");
    for (const TargetKind& kind : targetKinds()) {
        for (int dimensions = 2; dimensions <= kind.mostDimensions; ++dimensions)
            QTest::addRow("%s in %dD", std::string(kind.name).c_str(), dimensions)
                << QString::fromUtf8(kind.name) << dimensions;
    }
}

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

std::vector<Decision> decisionsOf(const Trace& trace)
{
    std::vector<Decision> decisions;
    std::ranges::transform(trace.steps, std::back_inserter(decisions), &TraceStep::decision);
    return decisions;
}

std::vector<Region> lastTreeOf(const Trace& trace)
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
            const TreeInspector inspector(one.result, one.scene->grid);
            std::vector<std::uint32_t> stored(one.result.cells.size());
            for (BodyIndex body = 0; body < inspector.guest(); ++body) {
                for (const CellIndex cell : inspector.cellsHolding(body))
                    ++stored[cell];
            }
            for (CellIndex index = 0; index < stored.size(); ++index) {
                const Region& cell = one.result.cells[index];
                const CellReport report = reportOnCell(inspector, index);
                QCOMPARE(report.outcome != Outcome::Split, cell.leaf);
                QCOMPARE(report.counted.size(), cell.count);
                QCOMPARE(cell.leaf ? report.counted.size() + report.tooLarge.size() : report.kept.size(),
                         cell.objects);
                QCOMPARE(stored[index], cell.objects);
                QCOMPARE(inspector.tree().pathTo(cell).back(), index);
            }
        }
    }

    void objectsHaveTheTargetsOwnTestsAndHits_data() { addTargets(); }
    void objectsHaveTheTargetsOwnTestsAndHits()
    {
        for (const Case& one : randomCases()) {
            const TreeInspector inspector(one.result, one.scene->grid);
            std::uint64_t tests = 0;
            std::size_t tooLarge = 0;
            for (BodyIndex body = 0; body < inspector.guest(); ++body) {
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
            const TreeInspector inspector(one.result, one.scene->grid);
            std::vector<BodyPair> hits;
            std::vector<BodyPair> missed;
            for (BodyIndex a = 0; a < inspector.guest(); ++a) {
                for (BodyIndex b = a + 1; b < inspector.guest(); ++b) {
                    const PairReport report = reportOnPair(inspector, b, a, Volume::Obb);
                    if (report.stage() == PairStage::Hit)
                        hits.push_back({a, b});
                    if (!report.verdict.missed.empty())
                        missed.push_back({a, b});
                }
            }
            QCOMPARE(hits, one.result.hits);
            QCOMPARE(missed, validate(one.result.frame, one.result.hits, one.result.touching).missed);
        }
    }

    void tracesRunBetweenTheRealTrees_data() { addTargets(); }
    void tracesRunBetweenTheRealTrees()
    {
        for (const Case& one : randomCases()) {
            const TreeInspector inspector(one.result, one.scene->grid);
            for (BodyIndex body = 0; body < inspector.guest(); ++body) {
                QCOMPARE(traceOf(inspector, Operation::Insert, body).has_value(), inspector.isStored(body));
                if (!inspector.isStored(body))
                    continue;
                Scene fewer = *one.scene;
                fewer.objects.erase(fewer.objects.begin() + body);
                const Case without(std::make_shared<const Scene>(fewer));
                const Trace insert = traceOf(inspector, Operation::Insert, body).value();
                QCOMPARE(insert.cellsAt(0), without.result.cells);
                QCOMPARE(lastTreeOf(insert), one.result.cells);
                const Trace removal = traceOf(inspector, Operation::Remove, body).value();
                QCOMPARE(removal.cellsAt(0), one.result.cells);
                QCOMPARE(lastTreeOf(removal), without.result.cells);
            }
        }
    }

    void aProbeFindsOrMissesAllThatItTouches_data() { addTargets(); }
    void aProbeFindsOrMissesAllThatItTouches()
    {
        Random random(9);
        for (const Case& one : randomCases()) {
            const int dimensions = one.scene->dimensions();
            const auto anywhere = [&] {
                return narrowed<3>(diagonal(80, dimensions),
                                   [&](double end) { return random.between(0, end); });
            };
            for (const Probe& probe : {Probe(spanning(anywhere(), anywhere())), Probe(Ball{anywhere(), 15}),
                                       Probe(Segment{anywhere(), anywhere()})}) {
                const Answer answer = one.ask(probe, Operation::Query);
                const Search& search = std::get<ProbeReport>(answer.report).search;
                const auto isTouched = [&](const Body& body) {
                    return body.layer != 2 && probeTouches(probe, body.geometry);
                };
                QCOMPARE(std::ssize(search.hits) + std::ssize(search.missed),
                         std::ranges::count_if(one.result.frame.bodies, isTouched));
                QVERIFY(search.missed.empty() || kindOf(one.scene->grid).canLose());
                const std::vector<Decision> decisions = decisionsOf(answer.trace->value());
                QCOMPARE(std::ranges::count(decisions, Decision::Hit), std::ssize(search.hits));
                QCOMPARE(std::ranges::count(decisions, Decision::Visit), std::ssize(search.visited));
            }
        }
    }

    void aRayEntersOnlyTheCellsThatItCrosses()
    {
        const Case one(sceneOf(R"("grid": {"max_depth": 1, "cell_limit": 1}, "objects": [
            {"shape": "circle", "at": [20, 20], "radius": 5}, {"shape": "circle", "at": [20, 80], "radius": 5},
            {"shape": "circle", "at": [64, 36], "radius": 5},
            {"shape": "polygon", "points": [[80, 60], [99, 60], [99, 80]]}])"));
        // Along y = x - 22, which cuts a corner of the last circle's box, and passes it at a distance
        // of 4.24.
        const Search search = std::get<ProbeReport>(one.ask(Segment{{30, 8}, {100, 78}}).report).search;
        QCOMPARE(search.visited, (std::vector<CellIndex>{0, 1, 2, 4}));
        QCOMPARE(search.candidates, (std::vector<BodyIndex>{0, 2, 3}));
        QCOMPARE(search.hits, (std::vector<BodyIndex>{2, 3}));
        const Search beside = std::get<ProbeReport>(one.ask(Segment{{30, 10}, {75, 55}}).report).search;
        QCOMPARE(beside.boxHits, 1U);
        QVERIFY(beside.hits.empty());
    }

    void anInsertCanSplitTwiceAndARemovalMergeTwice()
    {
        using enum Decision;
        const Case one(sceneOf(fivePoints));
        const std::vector<BodyKey> key{{Origin::Object, "e"}};
        const Trace insert = one.ask(key, Operation::Insert).trace->value();
        QCOMPARE(decisionsOf(insert), (std::vector{Begin, Count, Store, Split, Split, StayLeaf, End}));
        QCOMPARE(insert.cellsAt(2), (std::vector{Region{.objects = 5, .count = 5}}));
        QCOMPARE(insert.cellsAt(3).size(), 5U);
        QCOMPARE(insert.cellsAt(3)[1], (Region{.depth = 1, .objects = 5, .count = 5}));
        QCOMPARE(decisionsOf(one.ask(key, Operation::Remove).trace->value()),
                 (std::vector{Begin, Count, Descend, Count, Descend, Count, TakeOut, Merge, Merge, End}));
    }

    void aCellThatHasMergedIsAnsweredForByItsLeaf()
    {
        const Case one(sceneOf(fivePoints));
        const Answer answer = one.ask(finestCellAt({90, 10}, one.result.root));
        QCOMPARE((*answer.tree)[std::get<CellReport>(answer.report).cell], (Region{{1, 0, 0}, 1}));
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
        for (const Operation operation : {Operation::Insert, Operation::Remove, Operation::Query}) {
            VERIFY_CONTAINS(errorOf(*one.ask(std::vector<BodyKey>{{Origin::Object, "a"}}, operation).trace),
                            "over the limit of 100,000 steps");
        }
    }
};

GRIDTUNE_TEST(ExplanationTest)

} // namespace gridtune::test::core_explanation

#include "explanation_test.moc"
