#include "core/reference/validation.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_fixed_scene {

class FixedSceneTest : public QObject {
    Q_OBJECT

private slots:
    void fixedNumbersRoundTheScene()
    {
        const std::string points =
            R"("objects": [{"shape": "point", "at": [1, 1]}, {"shape": "point", "at": [1.000001, 1]},
            {"shape": "polyline", "points": [[1.000002, 0], [1.000002, 2]]}])";
        QCOMPARE(resultOf(sceneOf(points)).hits.size(), 0U);
        QCOMPARE(resultOf(sceneOf(R"("numbers": "fixed", )" + points)).hits.size(), 3U);
    }

    void tilesStayJoinedInFixedNumbers()
    {
        Scene scene = *sceneOf(R"("numbers": "fixed")");
        for (int i = 0; i < 100; ++i)
            scene.add({.shape = {.kind = ShapeKind::Box, .size = {0.2, 1}}, .at = {0.1 + 0.2 * i, 5}});
        QCOMPARE(resultOf(scene).hits.size(), 99U);
    }

    void aWorldTooSmallForFixedNumbersGetsAWarning()
    {
        const std::string tiny = R"("world": {"min": [0, 0], "max": [0.01, 0.01]})";
        VERIFY_CONTAINS(resultOf(sceneOf(tiny + R"(, "numbers": "fixed")")).warnings.at(0), "1/65,536");
        QVERIFY(resultOf(sceneOf(tiny)).warnings.empty());
        QVERIFY(resultOf(sceneOf(R"("numbers": "fixed")")).warnings.empty());
    }

    /// A step of 2^-16 beside 2^32 is lost in a double's square, so only integers tell these apart.
    void fixedNumbersTestBallsExactly()
    {
        const std::string balls = R"("objects": [{"shape": "circle", "radius": 4294967296},
            {"shape": "point", "at": [4294967296, 0]}, {"shape": "point", "at": [-4294967296, 0.0000152587890625]}])";
        QCOMPARE(resultOf(sceneOf(balls)).hits.size(), 2U);
        const FrameResult result = resultOf(sceneOf(R"("numbers": "fixed", )" + balls));
        QCOMPARE(result.hits, (std::vector<BodyPair>{{0, 1}}));
        QVERIFY(validate(result.frame, result.hits).agrees());
    }

    void anObjectThatOutrunsFixedNumbersIsNamed()
    {
        const std::string scene = R"("numbers": "fixed", "edge": "none", "frames": 700,
            "objects": [{"id": "comet", "shape": "point", "velocity": [1e12, 0]}])";
        QCOMPARE(errorOf(Playback(sceneOf(scene)).frame(600)), "no error");
        VERIFY_CONTAINS(errorOf(Playback(sceneOf(scene)).frame(601)),
                        R"(frame 601: "comet" reaches beyond 1e13)");
    }
};

GRIDTUNE_TEST(FixedSceneTest)

} // namespace gridtune::test::core_fixed_scene

#include "fixed_scene_test.moc"
