#include "core/reference/tunnelling.hpp"
#include "core/scene/contact.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_tunnelling {
namespace {

constexpr auto wall = R"({"id": "wall", "shape": "box", "at": [50, 50], "size": [1, 100], "layer": "walls"})";

Tunnelling tunnellingOf(const SceneSnapshot& scene)
{
    Tunnelling tunnelling;
    TunnelFinder finder{Playback(scene)};
    const auto add = [&](const FrameResult& result) {
        tunnelling.add(*scene, result.frame, finder.find(result.frame, result.hits).value());
        return true;
    };
    if (const auto played = forEachFrame(scene, add); !played)
        qFatal("%s", errorOf(played).c_str());
    return tunnelling;
}

SceneSnapshot sceneWith(const std::string& settings, const std::string& objects)
{
    return sceneOf(settings + R"(, "objects": [)" + objects + "]");
}

/// It moves `pace` along x in each frame.
std::string shot(double x, double pace, const std::string& more = {})
{
    return QString(
               R"({"shape": "circle", "radius": 1, "at": [%1, 50], "velocity": [%2, 0], "layer": "shots"%3})")
        .arg(x)
        .arg(pace * 60)
        .arg(more.c_str())
        .toStdString();
}

SceneSnapshot withSwept(const SceneSnapshot& scene, const std::vector<Layer>& layers)
{
    Scene copy = *scene;
    for (const Layer layer : layers)
        copy.layers.setSwept(layer, true);
    return std::make_shared<const Scene>(copy);
}

/// By the scene's own exact test, on every pair. Its objects must last through all its frames.
std::vector<BodyPair> tunnelsByBruteForce(const SceneSnapshot& scene, int index)
{
    const FrameResult before = resultOf(scene, index - 1);
    const FrameResult now = resultOf(scene, index);
    std::vector<Body> bodies = now.frame.bodies;
    for (std::size_t i = 0; i < bodies.size(); ++i)
        bodies[i].travel = anchorOf(bodies[i].geometry) - anchorOf(before.frame.bodies[i].geometry);
    std::vector<BodyPair> pairs;
    for (BodyIndex a = 0; a < bodies.size(); ++a) {
        for (BodyIndex b = a + 1; b < bodies.size(); ++b) {
            if (now.frame.canPair(bodies[a], bodies[b]) && touches(bodies[a], bodies[b], Numbers::Float) &&
                !std::ranges::binary_search(before.hits, BodyPair{a, b}) &&
                !std::ranges::binary_search(now.hits, BodyPair{a, b}))
                pairs.push_back({a, b});
        }
    }
    return pairs;
}

/// In four layers, of which one is swept, one passive and one a query layer.
SceneSnapshot randomScene(std::uint64_t seed, int dimensions)
{
    const std::string members = R"("frames": 3, "edge": "none", "layers": [{"name": "a"}, {"name": "b"},
        {"name": "c"}, {"name": "d"}])";
    Scene scene = *sceneOf(dimensions == 3 ? inCube(members) : members);
    scene.layers.setSwept(1, true);
    scene.layers.setPassive(2, true);
    scene.layers.setQuery(3, true);
    Random random(seed);
    for (unsigned i = 0; i < 70; ++i) {
        Object object = dimensions == 3 ? randomSolid(random, 50, 0) : randomObject(random, 70, 0);
        object.layer = i % 4;
        const bool moves = i % 3 > 0 && (object.layer != 2 || seed >= 2);
        for (int axis = 0; axis < dimensions && moves; ++axis)
            object.velocity[axis] = random.between(-1200, 1200);
        scene.add(object);
    }
    return std::make_shared<const Scene>(scene);
}

} // namespace

class TunnellingTest : public QObject {
    Q_OBJECT

private slots:
    void itFindsWhatTestingEveryPairFinds()
    {
        for (int seed = 0; seed < 4; ++seed) {
            const SceneSnapshot scene = randomScene(seed, 2 + seed % 2);
            TunnelFinder finder{Playback(scene)};
            // In any order.
            for (const int index : {2, 1, 2}) {
                const FrameResult result = resultOf(scene, index);
                std::vector<BodyPair> pairs;
                std::ranges::transform(finder.find(result.frame, result.hits).value().found,
                                       std::back_inserter(pairs), &Tunnel::pair);
                QVERIFY(!pairs.empty());
                QCOMPARE(pairs, tunnelsByBruteForce(scene, index));
            }
            QCOMPARE(tunnellingOf(withSwept(scene, tunnellingOf(scene).layersToSweep())).pairs(), 0U);
        }
    }

    void itAdvisesTheLayerThatMoves()
    {
        const SceneSnapshot scene = sceneWith(R"("frames": 4, "edge": "none")", wall + (',' + shot(5, 30)));
        const Tunnelling tunnelling = tunnellingOf(scene);
        QCOMPARE(tunnelling.pairs(), 1U);
        QCOMPARE(tunnelling.first().front().frameNumber, 2);
        QCOMPARE(tunnelling.first().front().a, "wall");
        QCOMPARE(tunnelling.nextFrame(3), 2);
        QCOMPARE(tunnelling.layersToSweep(), std::vector{*scene->layers.find("shots")});
    }

    void aCollisionInEitherFrameIsNoTunnel()
    {
        QCOMPARE(
            tunnellingOf(sceneWith(R"("frames": 4, "edge": "none")", wall + (',' + shot(20, 30)))).pairs(),
            0U);
        // Even if the target does not report it.
        const SceneSnapshot scene = sceneWith(R"("frames": 2)", wall + (',' + shot(20, 30)));
        QVERIFY(TunnelFinder(Playback(scene)).find(resultOf(scene, 1).frame, {}).value().found.empty());
    }

    void whatIsNewOrHasWrappedHasNoPath()
    {
        QCOMPARE(
            tunnellingOf(sceneWith(R"("frames": 2, "edge": "wrap")", wall + (',' + shot(95, 20)))).pairs(),
            0U);
        // Nor does the other's path count against it.
        QCOMPARE(tunnellingOf(sceneWith(R"("frames": 2, "edge": "wrap")", shot(95, 20) + ',' + shot(5, 20)))
                     .pairs(),
                 0U);
        QCOMPARE(
            tunnellingOf(sceneWith(R"("frames": 2)", shot(35, 30) + ',' + shot(50, 0, R"(, "start": 1)")))
                .pairs(),
            0U);
        QCOMPARE(tunnellingOf(sceneWith(R"("frames": 2)", shot(35, 30) + ',' + shot(50, 0))).pairs(), 1U);
    }

    void anEmittersSlotsAreNotItsObjects()
    {
        // Each shot is gone before the wall, and the next takes its slot at the emitter.
        const auto stream = [](int life) {
            return sceneWith(QString(R"("frames": 20, "edge": "none", "emitters": [{"pattern": "stream",
                "at": [5, 50], "interval": 1, "speed": 1800, "spread": 0, "size": 2, "life": %1, "layer": "shots"}])")
                                 .arg(life)
                                 .toStdString(),
                             wall);
        };
        QCOMPARE(tunnellingOf(stream(2)).pairs(), 0U);
        QCOMPARE(tunnellingOf(stream(3)).pairs(), 18U);
    }

    void aFrameThatComesAgainCountsOnce()
    {
        const SceneSnapshot scene = sceneWith(R"("frames": 2)", wall + (',' + shot(35, 30)));
        const Frame frame = resultOf(scene, 1).frame;
        Tunnelling tunnelling;
        for (int pass = 0; pass < 2; ++pass)
            tunnelling.add(*scene, frame, TunnelFinder(Playback(scene)).find(frame, {}).value());
        QCOMPARE(tunnelling.pairs(), 1U);
    }
};

GRIDTUNE_TEST(TunnellingTest)

} // namespace gridtune::test::core_tunnelling

#include "tunnelling_test.moc"
