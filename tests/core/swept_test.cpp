#include "core/reference/boost_reference.hpp"
#include "core/reference/validation.hpp"
#include "core/replay/planned_frame.hpp"
#include "core/scene/bounding_volume.hpp"
#include "core/scene/swept_contact.hpp"
#include "core/targets/library/grid_target.hpp"
#include "core/targets/pipeline.hpp"
#include "core/targets/ties.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_swept {
namespace {

struct Crowd {
    int dimensions = 2;
    double step = 0; ///< Of the lattice that its numbers lie on.
    int count = 110;
    Point offset{};
};

Frame frameOf(std::vector<Body> bodies, int dimensions = 2)
{
    Layers layers;
    layers.findOrAdd("all").value();
    for (Id slot = 0; slot < bodies.size(); ++slot)
        bodies[slot].slot = slot;
    return {1, 1, {{}, diagonal(100, dimensions)}, layers, std::move(bodies)};
}

/// Two bodies in three are swept.
Frame randomFrame(std::uint64_t seed, const Crowd& crowd)
{
    Random random(seed);
    std::vector<Body> bodies;
    for (int i = 0; i < crowd.count; ++i) {
        const Object object = crowd.dimensions == 3 ? randomSolid(random, 50, crowd.step)
                                                    : randomObject(random, 70, crowd.step);
        Body& body = bodies.emplace_back(Body{geometryOf(object.shape, object.at + crowd.offset)});
        for (int axis = 0; axis < crowd.dimensions && i % 3 > 0; ++axis)
            body.travel[axis] = onLattice(random.between(-25, 25), crowd.step);
    }
    return frameOf(std::move(bodies), crowd.dimensions);
}

FrameResult played(const Frame& frame, Volume volume = Volume::Aabb)
{
    return Pipeline().run(frame, faithfulChoice(), volume).value();
}

Body swept(Geometry end, Point travel)
{
    return {.geometry = std::move(end), .travel = travel};
}

Geometry figure(ShapeKind kind, std::vector<Point> points, double radius = 0)
{
    return geometryOf({.kind = kind, .radius = radius, .points = std::move(points)});
}

/// Both must touch exactly, and come apart once the second has moved a step of Fixed along `away`.
void checkGraze(const Body& a, Body b, Point away)
{
    for (const Numbers numbers : {Numbers::Float, Numbers::Fixed})
        QVERIFY(touches(a, b, numbers) && touches(b, a, numbers));
    QVERIFY(!touches(a.geometry, b.geometry));
    b.geometry = translated(b.geometry, away * 0x1p-16);
    for (const Numbers numbers : {Numbers::Float, Numbers::Fixed})
        QVERIFY(!touches(a, b, numbers) && !touches(b, a, numbers));
}

} // namespace

class SweptTest : public QObject {
    Q_OBJECT

private slots:
    void boostAgreesOnEveryPairOfShapes()
    {
        for (int seed = 0; seed < 6; ++seed) {
            const FrameResult result = played(randomFrame(seed, {.dimensions = 2 + seed % 2}));
            const Verdict verdict = validate(result.frame, result.hits);
            QVERIFY(result.hits.size() > 30 && result.boxPairs.size() > result.hits.size() + 30);
            QVERIFY(verdict.agrees());
            QCOMPARE(verdict.ties, 0U);
            // It can disagree, too.
            QCOMPARE(validate(result.frame, {}).missed, result.hits);
            QCOMPARE(validate(result.frame, result.boxPairs).extra.size(),
                     result.boxPairs.size() - result.hits.size());
        }
    }

    void exactTiesAndFlatShapesRaiseNoAlarm()
    {
        for (int seed = 0; seed < 12; ++seed) {
            const FrameResult result =
                played(randomFrame(seed, {.dimensions = 2 + seed % 2,
                                          .step = std::array{1.0, 8.0, 0.1}[seed % 3],
                                          .offset = seed % 4 < 2 ? Point{} : Point{1e9, -1e9}}));
            QVERIFY2(validate(result.frame, result.hits).agrees(), qPrintable(QString::number(seed)));
        }
    }

    void bothAgreeWithManyMomentsInBetween()
    {
        constexpr int moments = 64;
        for (int dimensions = 2; dimensions <= 3; ++dimensions) {
            const FrameResult result = played(randomFrame(7, {.dimensions = dimensions, .count = 36}));
            const BoostReference reference(result.frame);
            int unseenAtTheEnd = 0;
            for (const BodyPair pair : result.boxPairs) {
                const Body& a = result.frame.bodies[pair.a];
                const Body& b = result.frame.bodies[pair.b];
                double leastGap = HUGE_VAL;
                for (int moment = 0; moment <= moments; ++moment) {
                    const double share = static_cast<double>(moment) / moments;
                    const Frame still =
                        frameOf({{partWay(a, share).geometry}, {partWay(b, share).geometry}}, dimensions);
                    leastGap = std::min(leastGap, BoostReference(still).gapOf({0, 1}));
                }
                // No gap can have changed by more than this between two moments.
                const double blur = lengthOf(a.travel - b.travel) / moments / 2 + 1e-9;
                const bool isHit = touches(a, b, Numbers::Float);
                QVERIFY(isHit ? leastGap <= blur : leastGap > 0);
                QVERIFY(reference.gapOf(pair) <= leastGap + 1e-9 && reference.gapOf(pair) >= leastGap - blur);
                unseenAtTheEnd += static_cast<int>(isHit && !touches(a.geometry, b.geometry));
            }
            QVERIFY(unseenAtTheEnd > 5);
        }
    }

    void aSearchEndsWithItsBudget()
    {
        const Frame frame = randomFrame(1, {});
        const BoostReference reference(frame);
        const std::vector<BodyPair> all = reference.collisions();
        std::uint64_t budget = 200;
        const std::vector<BodyPair> some = reference.someCollisions(budget, {});
        QCOMPARE(budget, 0U);
        QVERIFY(!some.empty() && some.size() < all.size() && std::ranges::includes(all, some));
    }

    void grazesInWholeNumbersAreExact()
    {
        // The path from (0, 0) to (30, 40) passes (19, 17) at a distance of 5.
        const Point end{30, 40};
        const Point right{1, 0};
        checkGraze(swept(Ball{end, 2}, end), {Ball{{19, 17}, 3}}, right);
        checkGraze(swept(Ball{end, 5}, end), {Bounds{{19, 10}, {25, 17}}}, right);
        checkGraze(swept(Ball{end, 2}, end), {figure(ShapeKind::Capsule, {{19, 17}, {30, 0}}, 3)}, right);
        checkGraze(swept(Ball{end}, end), {Ball{{9, 12}}}, right);
        checkGraze(swept(Ball{end}, end), {figure(ShapeKind::Polyline, {{9, 12}, {20, 0}})}, right);
        checkGraze(swept(Bounds{end, end + Point{2, 2}}, end), {Bounds{{11, 0}, {20, 12}}}, right);
        checkGraze(swept(translated(figure(ShapeKind::Polygon, {{}, {-9, 0}, {0, 9}}), end), end),
                   {figure(ShapeKind::Polygon, {{9, 12}, {20, 0}, {20, 12}})}, right);
        // Past the edge of a box, and past its corner.
        const Point rising{30, 40, 14};
        checkGraze(swept(Ball{rising, 5}, rising), {Bounds{{19, 10, 0}, {25, 17, 14}}}, right);
        checkGraze(swept(Ball{end, 13}, end), {Bounds{{19, 10, 12}, {25, 17, 20}}}, {0, 0, 1});
        checkGraze(swept(Bounds{rising, rising}, rising), {Bounds{{15, 0, 0}, {40, 20, 7}}}, right);
    }

    void aShapeCanPassThroughTheHollowOfAnother()
    {
        const Body cup{figure(ShapeKind::Polygon,
                              {{0, 0}, {30, 0}, {30, 30}, {20, 30}, {20, 10}, {10, 10}, {10, 30}, {0, 30}})};
        QVERIFY(!touches(swept(Ball{{15, 15}, 4}, {0, -50}), cup, Numbers::Float));
        QVERIFY(touches(swept(Ball{{15, 15}, 4}, {-50, 0}), cup, Numbers::Float));
        // And a large one over the whole of a small one.
        QVERIFY(touches(swept(cup.geometry, {100, 0}), {Ball{{-40, 5}}}, Numbers::Float));
    }

    void twoSweptBodiesMoveTogether()
    {
        const Body across = swept(Ball{{100, 50}, 1}, {100, 0});
        QVERIFY(touches(across, swept(Ball{{50, 100}, 1}, {0, 100}), Numbers::Float));
        QVERIFY(!touches(across, swept(Ball{{20, 100}, 1}, {0, 100}), Numbers::Float));
        QVERIFY(!touches(across, swept(Ball{{90, 50}, 1}, {100, 0}), Numbers::Float));
        QVERIFY(touches(across, {Ball{{90, 50}, 1}}, Numbers::Float));
        QVERIFY(std::abs(timeOfImpact(across, {Ball{{90, 50}, 1}}) - 0.88) < 1e-5);
    }

    void noVolumeRejectsAHit()
    {
        for (int seed = 0; seed < 4; ++seed) {
            const int dimensions = 2 + seed % 2;
            const Frame frame = randomFrame(seed, {.dimensions = dimensions, .step = seed < 2 ? 0.0 : 4.0});
            const FrameResult plain = played(frame);
            for (const Volume volume : {Volume::Sphere, Volume::Obb, Volume::Kdop, Volume::Hull}) {
                if (volume != Volume::Hull || dimensions == 2)
                    QCOMPARE(played(frame, volume).hits, plain.hits);
            }
            QVERIFY(played(frame, Volume::Kdop).counts.volumePairs < plain.counts.boxPairs);
        }
    }

    void aSlantingPathsDopIsDrawnAroundBothEnds()
    {
        const Body shot = swept(Ball{{40, 40, 40}, 2}, {30, 30, 30});
        const Geometry outline = BoundingVolume(shot, 3, Volume::Kdop).silhouette({});
        QVERIFY(touches(outline, Ball{{41, 41}}) && touches(outline, Ball{{9, 9}}));
        QVERIFY(!touches(outline, Ball{{43, 43}}) && !touches(outline, Ball{{41.9, 8.1}}));
    }

    void everyTargetGetsTheBoxAroundThePath()
    {
        Frame frame = randomFrame(3, {.offset = {40, 40}});
        frame.world = {{}, {160, 160}};
        const FrameResult truth = played(frame);
        for (const TargetKind& kind : targetKinds()) {
            // It loses pairs by design.
            if (kind.name == "classic")
                continue;
            const FrameResult result = Pipeline().run(frame, {std::string(kind.name)}).value();
            QVERIFY2(result.hits == truth.hits, std::string(kind.name).c_str());
        }
        const Body shot = swept(Ball{{30, 40}, 2}, {20, -10});
        QCOMPARE(operandsOf(shot, 2), (ShapeOperands{8, 38, 0, 32, 52, 0, 0}));
    }

    void theTunerExcusesOnlyAGraze()
    {
        const Frame frame = frameOf(
            {swept(Ball{{30, 40}}, {30, 40}), {Bounds{{9, 0}, {20, 12}}}, {Bounds{{0, 20}, {40, 21}}}});
        const FrameInput input(frame);
        QVERIFY(Ties(input, Touching::Collides).isTie({0, 1}));
        QVERIFY(!Ties(input, Touching::Collides).isTie({0, 2}));
        const Verdict verdict = validate(frame, {});
        QCOMPARE(verdict.ties, 1U);
        QCOMPARE(verdict.missed, (std::vector<BodyPair>{{0, 2}}));
    }

    void queriesFindASweptBodyWhereItStands()
    {
        Frame frame = frameOf({swept(Ball{{90, 50}, 2}, {80, 0}), {Ball{{50, 70}, 2}}});
        frame.queries = {{OverlapQuery{Ball{{50, 50}, 5}}},
                         {RayQuery{{{50, 0}, {50, 100}}, true}},
                         {NearestQuery{{50, 50}}},
                         {OverlapQuery{Ball{{90, 50}}}}};
        for (const char* target : {"gridtune", "loose", "hash"}) {
            const FrameResult result = Pipeline().run(frame, {target}).value();
            QVERIFY(result.queryResults.of(0).empty());
            QCOMPARE(result.queryResults.of(1).front(), (QueryHit{1, 68}));
            QCOMPARE(result.queryResults.of(2).front(), (QueryHit{1, 18}));
            QCOMPARE(result.queryResults.of(3).front(), (QueryHit{0, 0}));
            QVERIFY(validate(frame, result.hits, result.queryResults).agrees());
        }
    }
};

GRIDTUNE_TEST(SweptTest)

} // namespace gridtune::test::core_swept

#include "swept_test.moc"
