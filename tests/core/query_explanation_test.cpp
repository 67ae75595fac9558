#include "tests/core/explained_frames.hpp"

namespace gridtune::test::core_query_explanation {

using namespace explained;

namespace {

QueryReport reportOn(const Case& one, const Question& question)
{
    return std::get<QueryReport>(one.ask(question).report);
}

/// As the only query of the case's frame.
QueryReport reportOn(const Case& one, const Query& query)
{
    Frame frame = one.result.frame;
    frame.queries = {query};
    return reportOn(Case(one.scene, std::move(frame)), QueryKey{0});
}

/// As `stats` counts them: once for each cell that a candidate is found in, in each attempt. The owner is
/// found like any other object, and passed over after that.
std::uint64_t testsOf(const Case& one, const QueryReport& report)
{
    std::vector areas{report.area};
    for (const Bounds& box : report.earlierBoxes)
        areas.push_back({box});
    const Query unowned{report.query.form, report.query.layer};
    std::uint64_t tests = 0;
    for (const SearchArea& area : areas) {
        for (BodyIndex body = 0; body < one.inspector->bodyCount(); ++body)
            tests +=
                one.result.frame.canFind(unowned, body) ? one.inspector->cellsFinding(area, body).size() : 0;
    }
    return tests;
}

} // namespace

class QueryExplanationTest : public QObject {
    Q_OBJECT

private slots:
    void aQueryHasTheTargetsOwnTestsResultsAndMisses_data() { addTargets(); }
    void aQueryHasTheTargetsOwnTestsResultsAndMisses()
    {
        for (const Case& one : randomCases()) {
            std::uint64_t tests = 0;
            std::vector<QueryFault> missed;
            for (std::size_t index = 0; index < one.result.frame.queries.size(); ++index) {
                const QueryReport report = reportOn(one, QueryKey{index});
                const Search& search = report.search;
                QVERIFY(std::ranges::equal(report.results, one.result.queryResults.of(index)));
                QVERIFY(std::ranges::includes(search.candidates, search.hits));
                for (const MissedResult& miss : report.misses) {
                    QVERIFY(!std::ranges::binary_search(search.candidates, miss.hit.body));
                    missed.push_back({index, miss.hit.body});
                }
                tests += testsOf(one, report);
            }
            QVERIFY(missed.empty() || kindOf(one.scene->grid).canMiss);
            const Verdict verdict = one.verdict();
            for (const QueryFault& fault : verdict.missedHits)
                QCOMPARE(std::ranges::count(missed, fault), 1);
            QVERIFY(missed.size() <= verdict.missedHits.size() + verdict.ties);
            // The JavaScript targets count what `retrieve` returns, whatever its layer.
            if (kindOf(one.scene->grid).runtime != Runtime::JavaScript)
                QCOMPARE(tests, one.result.counts.queryTests);
        }
    }

    void theStepsOfAQueryEndAtItsResults_data() { addTargets(); }
    void theStepsOfAQueryEndAtItsResults()
    {
        for (const Case& one : randomCases()) {
            for (std::size_t index = 0; index < one.result.frame.queries.size(); ++index) {
                const Answer answer = one.ask(QueryKey{index}, TracedOperation::Query);
                const auto& report = std::get<QueryReport>(answer.report);
                // It has looked for more objects than there are, over more cells than can be stepped through.
                if (!*answer.trace && report.search.cellCount() > 50'000)
                    continue;
                const Trace& trace = answer.trace->value();
                QCOMPARE(trace.resultsAt(trace.steps.size() - 1), report.results);
                const std::vector<Decision> decisions = decisionsOf(trace);
                QCOMPARE(static_cast<double>(std::ranges::count(decisions, Decision::Visit)),
                         report.search.cellCount());
                QCOMPARE(std::ranges::count(decisions, Decision::Widen), std::ssize(report.earlierBoxes));
                const auto isTest = [](Decision made) {
                    return made >= Decision::BoxesApart && made <= Decision::Hit;
                };
                QCOMPARE(std::ranges::count_if(decisions, isTest), std::ssize(report.search.candidates));
            }
        }
    }

    void aQueryOfTheSceneIsFoundByItsIdInEachFrame()
    {
        const auto scene = sceneOf(R"("objects": [{"id": "late", "shape": "point", "start": 1}], "queries": [
            {"id": "carried", "type": "nearest", "attach_to": "late"}, {"id": "still", "type": "nearest"}])");
        const Playback playback(scene);
        const Case before(scene, playback.frame(0).value());
        const Case after(scene, playback.frame(1).value());
        QCOMPARE(before.ask(SceneQueryKey{"carried"}).report.index(), 0U);
        QCOMPARE(reportOn(before, SceneQueryKey{"still"}).index, 0U);
        QCOMPARE(reportOn(after, SceneQueryKey{"still"}).index, 1U);
    }

    void aRayEntersOnlyTheCellsThatItCrosses()
    {
        const Case one(sceneOf(R"("grid": {"max_depth": 1, "cell_limit": 1}, "objects": [
            {"shape": "circle", "at": [20, 20], "radius": 5}, {"shape": "circle", "at": [20, 80], "radius": 5},
            {"shape": "circle", "at": [64, 36], "radius": 5},
            {"shape": "polygon", "points": [[80, 60], [99, 60], [99, 80]]}])"));
        // Along y = x - 22, which cuts a corner of the last circle's box, and passes it at a distance
        // of 4.24.
        const Segment ray{{30, 8}, {100, 78}};
        const Search search = reportOn(one, Query{RayQuery{ray}}).search;
        QCOMPARE(search.visited, (std::vector<CellIndex>{0, 1, 2, 4}));
        QCOMPARE(search.candidates, (std::vector<BodyIndex>{0, 2, 3}));
        QCOMPARE(search.hits, (std::vector<BodyIndex>{2, 3}));
        const Search beside = reportOn(one, Query{RayQuery{{{30, 10}, {75, 55}}}}).search;
        QCOMPARE(beside.boxHits, 1U);
        QVERIFY(beside.hits.empty());
        const Search first = reportOn(one, Query{RayQuery{ray, true}}).search;
        QCOMPARE(first.visited, (std::vector<CellIndex>{0, 1, 2}));
        QCOMPARE(first.hits, std::vector<BodyIndex>{2});
    }

    void aMissedResultHasItsCause()
    {
        const std::string objects = R"(, "max_depth": 1, "cell_limit": 1}, "objects": [
            {"shape": "circle", "at": [53, 20], "radius": 8}, {"shape": "circle", "at": [120, 80], "radius": 5},
            {"shape": "box", "at": [120, 20], "size": [6, 6]}])";
        const Case classic(sceneOf(R"("grid": {"target": "classic")" + objects));
        const QueryReport across = reportOn(classic, Query{OverlapQuery{Ball{{46, 20}, 6}}});
        QVERIFY(across.visitsOnlyCenter && !across.misses.at(0).overhangs);
        QVERIFY(reportOn(classic, Query{OverlapQuery{Ball{{44, 20}, 4}}}).misses.at(0).overhangs);
        QCOMPARE(across.misses[0].holding, std::vector<CellIndex>{2});

        const Case library(sceneOf(R"("grid": {"target": "quadtree-ts")" + objects));
        QVERIFY(reportOn(library, Query{OverlapQuery{Bounds{{110, 70}, {130, 90}}}})
                    .misses.at(0)
                    .holding.empty());
        QCOMPARE(reportOn(library, Query{OverlapQuery{Ball{{120, 20}, 4}}}).misses.at(0).deadEnd, 0U);
    }

    void aNearestQueryListsItsEarlierBoxes()
    {
        Scene scene{.world = {{}, {100, 100}}, .grid = {"points"}};
        scene.layers.findOrAdd(defaultLayerName).value();
        for (int row = 0; row < 100; ++row)
            scene.add({.at = {90, static_cast<double>(row)}});
        const Case one(std::make_shared<const Scene>(scene));
        const QueryReport report = reportOn(one, Query{NearestQuery{{20, 50}}});
        QCOMPARE(report.results, (std::vector<QueryHit>{{50, 70}}));
        std::vector<long> widths;
        widths.reserve(report.earlierBoxes.size());
        for (const Bounds& box : report.earlierBoxes)
            widths.push_back(std::lround(longestSideOf(box)));
        QCOMPARE(widths, (std::vector<long>{20, 40, 80}));
        QCOMPARE(one.ask(QueryKey{0}).report.index(), 0U);
    }
};

GRIDTUNE_TEST(QueryExplanationTest)

} // namespace gridtune::test::core_query_explanation

#include "query_explanation_test.moc"
