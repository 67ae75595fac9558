#include "core/reference/validation.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_reference {
namespace {

SceneSnapshot randomScene(std::uint64_t seed, double step, Point offset = {})
{
    Random random(seed);
    Scene scene = *sceneOf();
    for (int i = 0; i < 200; ++i) {
        Object object = randomObject(random, 70, step);
        object.at = object.at + offset;
        scene.add(object);
    }
    return std::make_shared<const Scene>(scene);
}

Verdict verdictOn(const std::string& objects, const std::vector<BodyPair>& hits)
{
    return validate(resultOf(sceneOf(R"("objects": [)" + objects + "]")).frame, hits);
}

} // namespace

class ReferenceTest : public QObject {
    Q_OBJECT

private slots:
    void boostAgreesOnEveryPairOfShapes()
    {
        for (int seed = 0; seed < 6; ++seed) {
            const FrameResult result = resultOf(randomScene(seed, 0));
            const Verdict verdict = validate(result.frame, result.hits);
            QVERIFY(result.hits.size() > 100);
            QVERIFY(verdict.agrees());
            QCOMPARE(verdict.pairs, result.hits.size());
            QCOMPARE(verdict.ties, 0U);
        }
    }

    void exactTiesAndFlatShapesRaiseNoAlarm()
    {
        for (int seed = 0; seed < 24; ++seed) {
            const FrameResult result = resultOf(randomScene(seed, std::array{1.0, 4.0, 0.1}[seed % 3],
                                                            seed % 2 == 0 ? Point{} : Point{1e9, -1e9}));
            QVERIFY2(validate(result.frame, result.hits).agrees(), qPrintable(QString::number(seed)));
        }
    }

    void catchesEachDroppedPair()
    {
        const FrameResult result = resultOf(randomScene(1, 0));
        for (std::size_t dropped = 0; dropped < result.hits.size(); dropped += 9) {
            std::vector<BodyPair> hits = result.hits;
            std::erase(hits, result.hits[dropped]);
            const Verdict verdict = validate(result.frame, hits);
            QCOMPARE(verdict.missed, std::vector{result.hits[dropped]});
            QVERIFY(verdict.extra.empty());
        }
    }

    void catchesInventedPairs()
    {
        const FrameResult result = resultOf(randomScene(1, 0));
        std::vector<BodyPair> invented;
        std::ranges::set_difference(result.boxPairs, result.hits, std::back_inserter(invented));
        const Verdict verdict = validate(result.frame, result.boxPairs);
        QVERIFY(!invented.empty());
        QCOMPARE(verdict.extra, invented);
        QVERIFY(verdict.missed.empty());
    }

    void aPairReportedTwiceIsExtra()
    {
        const std::string touching = R"({"shape": "circle", "radius": 1}, {"shape": "point", "at": [1, 0]})";
        QCOMPARE(verdictOn(touching, {{0, 1}, {0, 1}}).extra.size(), 1U);
    }

    void aPairOfLayersThatDoNotCollideIsExtra()
    {
        const auto scene = sceneOf(
            R"("collisions": [], "objects": [{"shape": "circle", "radius": 1}, {"shape": "point", "at": [1, 0]}])");
        QCOMPARE(validate(resultOf(scene).frame, std::vector<BodyPair>{{0, 1}}).extra.size(), 1U);
    }

    void onlyRoundingErrorIsATie()
    {
        const std::string circle = R"({"shape": "circle", "radius": 5}, )";
        const std::string triangle = R"({"shape": "polygon", "points": [[0, 0], [8, 0], [0, 8]]}, )";
        QCOMPARE(verdictOn(circle + R"({"shape": "point", "at": [3, 4]})", {}).ties, 1U);
        QCOMPARE(verdictOn(circle + R"({"shape": "point", "at": [3, 3.999999999]})", {}).missed.size(), 1U);
        QCOMPARE(verdictOn(triangle + R"({"shape": "point", "at": [4, 4]})", {}).ties, 1U);
        QCOMPARE(verdictOn(triangle + R"({"shape": "point", "at": [4, 3.999999999]})", {}).missed.size(), 1U);
        QCOMPARE(verdictOn(triangle + R"({"shape": "point", "at": [4, 4.000000001]})", {{0, 1}}).extra.size(),
                 1U);
    }

    void uprightBoxesMustAgreeExactly()
    {
        const Verdict verdict = verdictOn(
            R"({"shape": "box", "size": [2, 2]}, {"shape": "box", "at": [2, 2], "size": [2, 2]})", {});
        QCOMPARE(verdict.missed.size(), 1U);
    }

    void totalsNameTheFirstDisagreements()
    {
        const SceneSnapshot scene = randomScene(2, 0);
        const FrameResult result = resultOf(scene);
        Validation totals;
        totals.add(*scene, result.frame, validate(result.frame, {}));
        totals.add(*scene, result.frame, validate(result.frame, result.hits));
        QVERIFY(!totals.agrees());
        QCOMPARE(totals.frames, 2U);
        QCOMPARE(totals.pairs, 2 * result.hits.size());
        QCOMPARE(totals.missed, result.hits.size());
        QCOMPARE(totals.first.size(), Validation::mostListed);
        QCOMPARE(totals.first[0].b, scene->objects[result.hits[0].b]->id.text);
    }

    void theScaleOfASceneMakesNoDifference()
    {
        for (const double scale : {0.01, 1e-9}) {
            Scene scene = *randomScene(3, 1);
            for (auto& shared : scene.objects) {
                Object object = *shared;
                object.at = object.at * scale;
                object.shape.radius *= scale;
                object.shape.size = object.shape.size * scale;
                for (Point& point : object.shape.points)
                    point = point * scale;
                shared = std::make_shared<const Object>(object);
            }
            const FrameResult result = resultOf(scene);
            QVERIFY(validate(result.frame, result.hits).agrees());
        }
    }

    void roundingBetweenAPlaceAndItsPointsIsATie()
    {
        const std::string objects = R"({"shape": "point", "at": [-0.1, 0]},
            {"shape": "polyline", "at": [99.9, 99.8], "points": [[-100.1, -100.1], [-100, -99.8]]})";
        QVERIFY(verdictOn(objects, {{0, 1}}).agrees());
    }
};

GRIDTUNE_TEST(ReferenceTest)

} // namespace gridtune::test::core_reference

#include "reference_test.moc"
