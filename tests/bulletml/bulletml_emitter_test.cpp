#include "core/formats/bulletml/pattern_reader.hpp"
#include "core/formats/scene_reader.hpp"
#include "core/formats/scene_writer.hpp"
#include "core/scene/editing/copying.hpp"
#include "core/scene/scene_check.hpp"
#include "core/scene/simulation/replay.hpp"
#include "tests/bulletml/patterns.hpp"

#include <future>
#include <set>

namespace gridtune::test::bulletml_emitter {
namespace {

Scene example(const std::string& name = "fireworks.xml")
{
    return sceneOfPattern(readFile(sourcePath("resources/examples/" + name))).value();
}

Scene sample()
{
    return readScene(readFile(sourcePath("tests/samples/bulletml_v1.gridtune"))).value().scene;
}

/// All that can be seen of a frame's bodies.
auto contentOf(const Playback& playback, int index)
{
    const Frame frame = playback.frame(index).value();
    std::vector<std::tuple<Bounds, Id, std::uint32_t, std::uint64_t>> content;
    content.reserve(frame.bodies.size());
    for (const Body& body : frame.bodies)
        content.emplace_back(boundsOf(body.geometry), body.slot, body.source, body.serial);
    return content;
}

std::vector<Point> centersIn(const Scene& scene, int frame)
{
    return centersOf(playbackOf(scene).frame(frame).value());
}

/// A scene file with one emitter that has these members too.
std::string fileWith(const std::string& members, const std::string& xml = pattern(fire()))
{
    return sceneJson(R"("emitters": [{"pattern": "bulletml", )" + members + R"("xml": )" + jsonString(xml) +
                     "}]");
}

} // namespace

class EmitterTest : public QObject {
    Q_OBJECT

private slots:
    void anOpenedPatternGetsAWorldAndAPlayer()
    {
        for (const std::string type : {"vertical", "horizontal"}) {
            const Scene scene =
                sceneOfPattern(tag("bulletml", labelled("action", "top", fire()), type)).value();
            QCOMPARE(errorOf(checkScene(scene)), "no error");
            QCOMPARE(scene.world, (Bounds{{}, {480, 640}}));
            QCOMPARE(scene.frameCount(), 600);
            const Point way = scene.objects.at(0)->at - scene.emitters.at(0).at;
            QVERIFY(type == "vertical" ? way.y > 0 : way.x < 0);

            const Frame frame = playbackOf(scene).frame(static_cast<int>(lengthOf(way))).value();
            QCOMPARE(centersOf(frame).at(1), centersOf(frame).at(0));
            QCOMPARE(scene.layers.name(frame.bodies[0].layer), "player");
            QCOMPARE(scene.layers.name(frame.bodies[1].layer), "bullets");
            QCOMPARE(nameOf(scene, frame.bodies[2]), "gun.1");
        }
    }

    void theExamplesKeepBusy()
    {
        for (const char* name : {"chrysanthemum.xml", "fireworks.xml"}) {
            const Playback playback = playbackOf(example(name));
            for (int frame = 200; frame < 600; frame += 50) {
                const std::size_t count = playback.frame(frame).value().bodies.size();
                QVERIFY2(count > 300 && count < 2000, name);
            }
        }
    }

    void itHonoursItsKeys()
    {
        Scene scene = sceneWith(pattern(fire(tag("speed", "$rank * 4"))));
        Emitter& emitter = scene.emitters[0];
        emitter.at = {10, 20};
        emitter.toward.reset();
        emitter.direction = 180;
        emitter.rank = 0.25;
        emitter.scale = 3;
        emitter.shape = ShapeKind::Box;
        emitter.size = {2, 2};
        emitter.start = 5;
        emitter.life = 10;
        const Playback playback = playbackOf(scene);
        QVERIFY(playback.frame(4)->bodies.empty());
        QCOMPARE(std::get<Bounds>(playback.frame(14)->bodies.at(0).geometry), centered({-17, 20}, {2, 2}));
        QVERIFY(playback.frame(15)->bodies.empty());
    }

    void itStartsAgainAfterAPause()
    {
        Scene scene = sceneWith(pattern(fire() + tag("wait", "10")));
        scene.emitters[0].interval = 5;
        scene.emitters[0].shots = 3;
        QCOMPARE(centersIn(scene, 100), (std::vector<Point>{{0, 100}, {0, 85}, {0, 70}}));
        scene.emitters[0].shots.reset();
        QCOMPARE(centersIn(scene, 100).size(), 7U);
    }

    void onlyABulletThatMayComeBackStaysOutside()
    {
        const auto lastFrameOf = [](const std::string& commands, Point gun = {}) {
            Scene scene = sceneWith(pattern(fire("", commands)));
            scene.world = centered({}, {100, 100});
            scene.emitters[0].at = gun;
            const Playback playback = playbackOf(scene);
            int frame = 0;
            while (frame < 999 && !playback.frame(frame + 1)->bodies.empty())
                ++frame;
            return frame;
        };
        QCOMPARE(lastFrameOf(""), 54);
        QCOMPARE(lastFrameOf(tag("wait", "9999")), 100);
        QCOMPARE(lastFrameOf("", {0, -300}), 354);
    }

    void randomNumbersFollowTheSeedsAndTheId()
    {
        const Scene scene = sceneWith(pattern(repeated("200", fire(tag("speed", "$rand")))));
        const std::vector<Point> centers = centersIn(scene, 1);
        const auto [least, most] = std::ranges::minmax(centers, {}, &Point::y);
        QVERIFY(least.y >= 0 && least.y < 0.05 && most.y > 0.95 && most.y < 1);
        QCOMPARE(centersIn(scene, 1), centers);
        std::vector<Scene> others(3, scene);
        others[0].seed = 1;
        others[1].emitters[0].seed = 1;
        others[2].emitters[0].id = {"other"};
        for (const Scene& other : others)
            QVERIFY(centersIn(other, 1) != centers);
    }

    void slotsAreUniqueStableAndDense()
    {
        Scene scene = example();
        scene.emitters.push_back({.id = {"stream"}, .shots = 3});
        scene.emitters.push_back(sample().emitters[0]);
        const Playback playback = playbackOf(scene);
        std::map<std::pair<std::uint32_t, std::uint64_t>, Id> slotOfBullet;
        std::size_t mostAlive = 0;
        for (int index = 0; index < 600; ++index) {
            const Frame frame = playback.frame(index).value();
            mostAlive = std::max(mostAlive, frame.bodies.size());
            std::set<Id> used;
            for (const Body& body : frame.bodies) {
                QVERIFY(used.insert(body.slot).second);
                if (body.origin == Origin::Emitter)
                    QCOMPARE(slotOfBullet.try_emplace({body.source, body.serial}, body.slot).first->second,
                             body.slot);
            }
            QVERIFY(*used.rbegin() < mostAlive + 3);
        }
        QVERIFY(slotOfBullet.size() > mostAlive + 500);
    }

    void seekingOnManyThreadsEqualsPlaying()
    {
        const Playback inOrder = playbackOf(example());
        std::vector<decltype(contentOf(inOrder, 0))> played(400);
        for (int frame = 0; frame < 400; ++frame)
            played[frame] = contentOf(inOrder, frame);
        QCOMPARE(inOrder.replay()->framesPlayed(), 400U);

        const Playback shared = playbackOf(example());
        const auto agrees = [&](int seed) {
            Random random(seed);
            bool same = true;
            for (int i = 0; i < 25; ++i) {
                const int frame = static_cast<int>(random.below(400));
                same = same && contentOf(shared, frame) == played[frame];
            }
            return same;
        };
        auto other = std::async(std::launch::async, agrees, 1);
        QVERIFY(agrees(2));
        QVERIFY(other.get());
        QVERIFY(shared.replay()->framesPlayed() < 400 + 50 * 16);
    }

    void checkpointsThinOutToFitTheirMemory()
    {
        const auto costOfStepBack = [](std::size_t bytes) {
            Replay replay(std::make_shared<const PreparedScene>(std::make_shared<const Scene>(example())),
                          bytes);
            for (const int frame : {600, 599})
                std::ignore = replay.frameAt(frame, [](const PlayState&) { return Result<Frame>(); });
            return replay.framesPlayed() - 601;
        };
        QCOMPARE(costOfStepBack(100'000'000), 599U % 16);
        QCOMPARE(costOfStepBack(2'000'000), 599U % 128);
        QCOMPARE(costOfStepBack(0), 600U);
    }

    void aNewPlaybackSharesWhatAnEditLeavesAlone()
    {
        const Playback before = playbackOf(example());
        const auto sharesAfter = [&](const std::function<void(Scene&)>& edit) {
            auto scene = std::make_shared<Scene>(before.scene());
            edit(*scene);
            return Playback(scene, before).replay() == before.replay();
        };
        QVERIFY(sharesAfter([](Scene& scene) { scene.grid.setting = treeSetting(2, 4); }));
        QVERIFY(sharesAfter([](Scene& scene) { scene.emitters[0].layer = 1; }));
        QVERIFY(sharesAfter([](Scene& scene) { scene.emitters.insert(scene.emitters.begin(), Emitter{}); }));
        QVERIFY(!sharesAfter([](Scene& scene) { scene.seed = 1; }));
        QVERIFY(!sharesAfter([](Scene& scene) { scene.world.max.x = 300; }));
        QVERIFY(!sharesAfter([](Scene& scene) { scene.emitters[0].rank = 1; }));
        QVERIFY(!sharesAfter([](Scene& scene) { scene.emitters.clear(); }));
    }

    /// The figures are those of the first release. A change in them changes users' scenes.
    void version1SavesAsItWasReadAndPlaysAsItDid()
    {
        QCOMPARE(sceneText(sample()), savedAgain(readFile(sourcePath("tests/samples/bulletml_v1.gridtune"))));
        const Frame frame = playbackOf(sample()).frame(60).value();
        Point sum;
        for (const Body& body : frame.bodies)
            sum = sum + boundsOf(body.geometry).max;
        QCOMPARE(QString::asprintf("%zu: %.4f %.4f", frame.bodies.size(), sum.x, sum.y),
                 "24: 4249.4509 2975.3425");
    }

    void anOpenedPatternCanBeSavedAndPasted()
    {
        const Scene saved = readScene(sceneText(example())).value().scene;
        QVERIFY(contentOf(playbackOf(saved), 200) == contentOf(playbackOf(example()), 200));
        Scene other = newScene();
        QVERIFY(append(other, readScene(sceneText(extract(saved, {.emitters = {0}}))).value().scene));
        QCOMPARE(other.emitters.at(0).program->source,
                 readFile(sourcePath("resources/examples/fireworks.xml")));
    }

    void badEmittersAreRefused()
    {
        QCOMPARE(errorOf(readScene(fileWith("", pattern("\n\n\n<fier/>")))),
                 "line 2: emitters[0].xml: line 4: <fier>: BulletML has no such element");
        VERIFY_CONTAINS(errorOf(readScene(fileWith(R"("rank": 1.5, )"))), "rank: 1.5 is not between 0 and 1");
        VERIFY_CONTAINS(errorOf(readScene(fileWith(R"("scale": 0, )"))), "scale: must be above 0");
        VERIFY_CONTAINS(errorOf(readScene(sceneJson(R"("emitters": [{"pattern": "bulletml"}])"))),
                        "\"xml\" is missing");
        Scene scene = newScene(3);
        scene.emitters = sample().emitters;
        VERIFY_CONTAINS(errorOf(checkScene(scene)), "emitters[0].pattern: BulletML is 2D only");
    }

    void keysThatDoNotApplyAreReported()
    {
        VERIFY_CONTAINS(readScene(fileWith(R"("speed": 120, )"))->warnings.at(0), "unknown key \"speed\"");
        VERIFY_CONTAINS(
            readScene(sceneJson(R"("emitters": [{"pattern": "ring", "rank": 1}])"))->warnings.at(0),
            "unknown key \"rank\"");
        Scene scene = sample();
        scene.emitters[0].count = 2;
        QCOMPARE(errorOf(checkScene(scene)), "emitters[0].count: a bulletml emitter has no use for it");
        scene.emitters[0].pattern = Pattern::Ring;
        QCOMPARE(errorOf(checkScene(scene)), "emitters[0].xml: a ring emitter has no use for it");
    }
};

GRIDTUNE_TEST(EmitterTest)

} // namespace gridtune::test::bulletml_emitter

#include "bulletml_emitter_test.moc"
