// The exact tests of queries and Boost.Geometry, each against the other.

#include "core/reference/validation.hpp"
#include "core/scene/distance.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_query_reference {
namespace {

using Answers = std::vector<std::vector<QueryHit>>;

struct Layout {
    int dimensions = 2;
    double step = 0; ///< Of a lattice, which makes ties.
    double offset = 0;
};

Frame randomFrame(std::uint64_t seed, const Layout& layout)
{
    Random random(seed);
    const Point offset = diagonal(layout.offset, layout.dimensions);
    const auto object = [&] {
        return layout.dimensions == 3 ? randomSolid(random, 30, layout.step)
                                      : randomObject(random, 70, layout.step);
    };
    const auto shape = [&] {
        const Object one = object();
        return geometryOf(one.shape, one.at + offset);
    };
    Frame frame{.world = {{}, diagonal(100, layout.dimensions)}};
    for (const char* name : {"a", "b", "c"})
        std::ignore = frame.layers.findOrAdd(name);
    frame.layers.setCollide(0, 1, false);
    for (Id slot = 0; slot < 120; ++slot)
        frame.bodies.push_back({shape(), slot, random.below(3), Origin::Object,
                                slot % 9 == 0 ? Role::QueryOnly : Role::Passive});
    for (int i = 0; i < 160; ++i) {
        const Point from = object().at + offset;
        Point to = object().at + offset;
        for (int axis = 0; axis < axisCount; ++axis)
            to[axis] = random.below(3) == 0 ? from[axis] : to[axis];
        Query query{OverlapQuery{shape()}, i % 7 == 0 ? anyLayer : random.below(3), random.below(120)};
        if (i % 4 == 1)
            query.form = NearestQuery{from, 1 + random.below(6), i % 3 == 0 ? HUGE_VAL : random.below(9)};
        else if (i % 4 > 1)
            query.form = RayQuery{{from, to}, i % 4 == 3};
        frame.queries.push_back(query);
    }
    return frame;
}

Answers bruteForce(const Frame& frame)
{
    Answers answers;
    for (const Query& query : frame.queries) {
        std::vector<QueryHit>& hits = answers.emplace_back();
        for (BodyIndex body = 0; body < frame.bodies.size(); ++body) {
            const auto distance = distanceOfHit(query, frame.bodies[body].geometry, frame.numbers);
            if (distance && frame.canFind(query, body))
                hits.push_back({body, *distance});
        }
        std::ranges::stable_sort(hits, {}, &QueryHit::distance);
        if (const auto* nearest = std::get_if<NearestQuery>(&query.form))
            hits.resize(std::min<std::size_t>(hits.size(), nearest->count));
        if (const auto* ray = std::get_if<RayQuery>(&query.form); ray && ray->stopsAtFirst && !hits.empty())
            hits.resize(1);
    }
    return answers;
}

/// Such as "missed 3:7 extra 4:1 ties 2", with the query and the body of each fault.
std::string faultsOf(const Frame& frame, const Answers& answers, Touching touching = Touching::Collides)
{
    QueryResults results;
    for (const auto& hits : answers)
        results.add(hits);
    const Verdict verdict = validate(frame, {}, results, touching);
    std::string text;
    for (const auto* list : {&verdict.missedHits, &verdict.extraHits}) {
        for (const auto [query, body] : *list)
            text += (list == &verdict.missedHits ? "missed " : "extra ") + std::to_string(query) + ':' +
                    std::to_string(body) + ' ';
    }
    return text + "ties " + std::to_string(verdict.ties);
}

Frame frameOf(const std::vector<Geometry>& shapes, const Query& query)
{
    Frame frame{.world = {{}, {100, 100}}, .queries = {query}};
    std::ignore = frame.layers.findOrAdd("all");
    for (const Geometry& shape : shapes)
        frame.bodies.push_back({.geometry = shape, .role = Role::Passive});
    return frame;
}

std::vector<Geometry> inARow()
{
    return {Ball{{10, 0}, 1}, Bounds{{19, -1}, {21, 1}}, Ball{{30, 0}, 1}};
}

const Segment alongTheRow{{0, 0}, {50, 0}};

} // namespace

class QueryReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void distancesInWholeNumbersAreExact()
    {
        const Geometry capsule =
            geometryOf({.kind = ShapeKind::Capsule, .radius = 2, .points = {{0, -5}, {0, 5}}}, {10, 0});
        const Geometry wire = geometryOf({.kind = ShapeKind::Polyline, .points = {{9, 0}, {7, 0}}});
        const Geometry cup = geometryOf(
            {.kind = ShapeKind::Polygon, .points = {{-5, -3}, {8, -3}, {8, 3}, {6, 3}, {6, -1}, {-5, -1}}});
        QCOMPARE(distanceAlong(alongTheRow, inARow()[0]), 9);
        QCOMPARE(distanceAlong(alongTheRow, inARow()[1]), 19);
        QCOMPARE(distanceAlong(alongTheRow, capsule), 8);
        QCOMPARE(distanceAlong(alongTheRow, wire), 7);
        QCOMPARE(distanceAlong(alongTheRow, cup), 6);
        QCOMPARE(distanceAlong({{0, 7}, {50, 7}}, capsule), 10);
        QCOMPARE(distanceAlong({{0, 1}, {50, 1}}, inARow()[1]), 19);
        QCOMPARE(distanceAlong({{0, 0}, {9, 0}}, inARow()[0]), 9);
        QCOMPARE(distanceAlong({{0, 0, 0}, {4, 6, 12}}, Ball{{2, 3, 6}, 0}), 7);
        QCOMPARE(distanceAlong({{7, 0}, {7, 0}}, cup), 0);
        QCOMPARE(distanceAlong({{0, 0}, {0, 0}}, cup), std::nullopt);
        QCOMPARE(distanceBetween({}, cup), 1);
        QCOMPARE(distanceBetween({13, 9}, capsule), 3);
        QCOMPARE(distanceBetween({24, 5}, inARow()[1]), 5);
        QCOMPARE(distanceBetween({20, 0}, inARow()[1]), 0);
    }

    void boostAgreesOnEveryShape()
    {
        for (int seed = 0; seed < 8; ++seed) {
            const Frame frame = randomFrame(seed, {2 + seed % 2});
            QueryResults results;
            for (const auto& hits : bruteForce(frame))
                results.add(hits);
            const Verdict verdict = validate(frame, {}, results);
            QVERIFY(results.hitCount() > 100);
            QCOMPARE(verdict.queryHits, results.hitCount());
            QCOMPARE(faultsOf(frame, bruteForce(frame)), "ties 0");
        }
    }

    void grazesAndEqualDistancesRaiseNoAlarm()
    {
        for (int seed = 0; seed < 36; ++seed) {
            const Frame frame = randomFrame(
                seed, {2 + seed % 2, std::array{1.0, 4.0, 0.1}[seed % 3], seed % 4 < 2 ? 0 : 1e9});
            const std::string faults = faultsOf(frame, bruteForce(frame));
            QVERIFY2(faults.starts_with("ties"), (std::to_string(seed) + ": " + faults).c_str());
        }
    }

    void catchesEachDroppedResultAndEachWrongDistance()
    {
        for (const int dimensions : {2, 3}) {
            Frame frame = randomFrame(1, {dimensions});
            for (const Query& query : std::exchange(frame.queries, {})) {
                frame.queries = {query};
                Answers answers = bruteForce(frame);
                if (answers[0].empty())
                    continue;
                const std::string fault = "0:" + std::to_string(answers[0].back().body) + " ties 0";
                answers[0].back().distance += 1e-6;
                QCOMPARE(faultsOf(frame, answers), "extra " + fault);
                answers[0].pop_back();
                QCOMPARE(faultsOf(frame, answers), "missed " + fault);
            }
        }
    }

    void catchesWhatARayShouldNotReport()
    {
        Frame frame = frameOf(inARow(), {RayQuery{{{0, 0}, {25, 0}}}});
        QCOMPARE(faultsOf(frame, {{{0, 9}, {1, 19}}}), "ties 0");
        QCOMPARE(faultsOf(frame, {{{0, 9}, {1, 19}, {2, 29}}}), "extra 0:2 ties 0");
        QCOMPARE(faultsOf(frame, {{{0, 9}, {0, 9}, {1, 19}}}), "extra 0:0 ties 0");
        QCOMPARE(faultsOf(frame, {{{1, 19}, {0, 9}}}), "extra 0:0 ties 0");
        QCOMPARE(faultsOf(frame, {{{0, 8.999999}, {1, 19}}}), "extra 0:0 ties 0");
        QCOMPARE(faultsOf(frame, {}), "missed 0:0 missed 0:1 ties 0");
        frame.queries[0].owner = 0;
        QCOMPARE(faultsOf(frame, {{{0, 9}, {1, 19}}}), "extra 0:0 ties 0");
    }

    void aFartherResultInThePlaceOfANearerIsOneMiss()
    {
        const Frame first = frameOf(inARow(), {RayQuery{alongTheRow, true}});
        QCOMPARE(faultsOf(first, {{{2, 29}}}), "missed 0:0 ties 0");
        QCOMPARE(faultsOf(first, {{{0, 9}, {1, 19}}}), "extra 0:1 ties 0");
        QCOMPARE(faultsOf(frameOf(inARow(), {NearestQuery{{}, 2}}), {{{0, 9}, {2, 29}}}),
                 "missed 0:1 ties 0");
    }

    void onlyRoundingErrorIsATie()
    {
        QCOMPARE(faultsOf(frameOf(inARow(), {NearestQuery{{15, 0}}}), {{{1, 4}}}), "ties 1");
        QCOMPARE(faultsOf(frameOf(inARow(), {NearestQuery{{14.999999, 0}}}), {{{1, 4.000001}}}),
                 "missed 0:0 ties 0");
        const Frame inside = frameOf({Ball{{}, 5}, Ball{{}, 6}}, {NearestQuery{{1, 1}}});
        QCOMPARE(faultsOf(inside, {{{1, 0}}}), "missed 0:0 ties 0");

        const Frame grazing = frameOf({Ball{{10, 1}, 1}, inARow()[1]}, {RayQuery{alongTheRow, true}});
        QCOMPARE(faultsOf(grazing, {{{1, 19}}}), "ties 1");
        QCOMPARE(faultsOf(grazing, {{}}), "missed 0:1 ties 1");
    }

    void whereTouchingIsApartAMissAtTheEdgeIsATie()
    {
        const Frame frame =
            frameOf({inARow()[1], Ball{{22, 0}, 1}}, {OverlapQuery{Bounds{{21, 0}, {25, 5}}}});
        QCOMPARE(faultsOf(frame, {{}}), "missed 0:0 missed 0:1 ties 0");
        QCOMPARE(faultsOf(frame, {{}}, Touching::IsApart), "missed 0:1 ties 1");
    }

    void aPairNeedsOneThatIsStoredAndOneThatQueries()
    {
        Frame frame = frameOf(std::vector<Geometry>(5, Ball{{}, 1}), {});
        frame.bodies[2].role = frame.bodies[3].role = Role::QueryOnly;
        frame.bodies[4].role = Role::Active;
        QCOMPARE(validate(frame, {}).missed,
                 (std::vector<BodyPair>{{0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3}, {1, 4}, {2, 4}, {3, 4}}));
    }
};

GRIDTUNE_TEST(QueryReferenceTest)

} // namespace gridtune::test::core_query_reference

#include "query_reference_test.moc"
