#include "core/formats/load.hpp"
#include "core/scene/contact.hpp"
#include "core/scene/simulation/replay.hpp"
#include "tests/support/played.hpp"
#include "tests/support/support.hpp"

#include <set>

namespace gridtune::test::core_motion {
namespace {

/// Goes 1 a frame from (10, 10) by (40, 10) to (40, 50), which is 50 from its start.
std::string walker(const std::string& keys = {})
{
    return R"({"id": "walker", "shape": "circle", "radius": 2, "at": [10, 10], "speed": 60, )"
           R"("waypoints": [[30, 0], [30, 40]])" +
           keys + "}";
}

Playback playbackOf(const std::string& members)
{
    return Playback(sceneOf(members));
}

SceneSnapshot sample()
{
    return std::make_shared<const Scene>(loadScene(sourcePath("tests/samples/motion_v2.gridtune"))->scene);
}

auto contentOf(const Frame& frame)
{
    std::vector<std::tuple<Id, std::uint64_t, Bounds, Point>> content;
    content.reserve(frame.bodies.size());
    for (const Body& body : frame.bodies)
        content.emplace_back(body.slot, body.serial, boundsOf(body.geometry), body.travel);
    return content;
}

/// Fires at its target in every fifth frame.
constexpr const char* aimedPattern =
    R"("pattern": "bulletml", "xml": )"
    "\"<bulletml><action label='top'><repeat><times>99</times><action><fire><bullet/></fire><wait>5</wait>"
    "</action></repeat></action></bulletml>\"";

} // namespace

class MotionTest : public QObject {
    Q_OBJECT

private slots:
    void aPathIsWalkedOnceInALoopOrBackAndForth()
    {
        const auto placeOf = [](const std::string& mode, int frame) {
            return placeIn(playbackOf(R"("objects": [)" + walker(", \"repeat\": " + inQuotes(mode)) + "]"),
                           frame, "walker");
        };
        for (const std::string mode : {"once", "loop", "back_and_forth"}) {
            QVERIFY(isNear(placeOf(mode, 0), {10, 10}));
            QVERIFY(isNear(placeOf(mode, 35), {40, 15}));
            QVERIFY(isNear(placeOf(mode, 70), {40, 50}));
        }
        QVERIFY(isNear(placeOf("once", 95), {40, 50}));
        QVERIFY(isNear(placeOf("loop", 95), {25, 30}));
        QVERIFY(isNear(placeOf("loop", 125), {15, 10}));
        QVERIFY(isNear(placeOf("back_and_forth", 95), {40, 25}));
        QVERIFY(isNear(placeOf("back_and_forth", 145), {15, 10}));
    }

    void aPathOfNoLengthStandsStill()
    {
        const Playback playback =
            playbackOf(R"("objects": [{"id": 1, "shape": "point", "waypoints": [[0, 0]]}])");
        QVERIFY(placeIn(playback, 9, "1") == Point{});
        QVERIFY(!playback.replay());
    }

    void aRiderKeepsItsOffsetAndGoesWithItsCarrier()
    {
        const Playback playback = playbackOf(R"("objects": [
            {"id": "tip", "shape": "point", "at": [0, 1], "attach_to": "shield"},
            {"id": "shield", "shape": "box", "size": [1, 4], "at": [5, 0], "attach_to": "walker"},)" +
                                             walker(R"(, "life": 50)") + "]");
        QVERIFY(isNear(placeIn(playback, 35, "shield"), {45, 15}));
        QVERIFY(isNear(placeIn(playback, 35, "tip"), {45, 16}));
        QVERIFY(bodiesIn(playback, 50).empty());
    }

    void anEmitterFiresFromItsCarrierAtWhereItsTargetIs()
    {
        for (const std::string pattern :
             {R"("pattern": "stream", "speed": 60, "interval": 5)", aimedPattern}) {
            const Playback playback = playbackOf(R"("edge": "none", "emitters": [{"id": "gun", "at": [0, 3],
                "attach_to": "walker", "aim_at": "mark", )" +
                                                 pattern + R"(}], "objects": [
                {"id": "mark", "shape": "point", "at": [0, 90], "velocity": [60, 0]},)" +
                                                 walker(R"(, "life": 22)") + "]");
            // The third shot leaves (20, 13) in frame 10, when the mark is at (10, 90).
            QVERIFY(isNear(placeIn(playback, 10, "gun.2"), {20, 13}));
            QVERIFY(isNear(placeIn(playback, 30, "gun.2"), Point{20, 13} + withLength({-10, 77}, 20)));
            QVERIFY(bodiesIn(playback, 40).contains("gun.4"));
            QVERIFY(!bodiesIn(playback, 40).contains("gun.5"));
        }
    }

    void anEmitterThatIsSimulatedFiresAsTheFormulaDoes()
    {
        for (const std::string edge : {"bounce", "wrap", "remove"}) {
            const auto with = [&](const std::string& keys) {
                return playbackOf(R"("objects": [{"id": "post", "shape": "point"}], "emitters": [{"id": "e",
                    "pattern": "spiral", "at": [40, 50], "area": [9, 9], "size": [1, 5], "speed": [60, 200], "count": 3,
                    "spread": 20, "life": 70, "swept": true, "edge": )" +
                                  inQuotes(edge) + keys + "}]");
            };
            const Playback formula = with("");
            const Playback simulated = with(R"(, "attach_to": "post")");
            QVERIFY(!formula.replay() && simulated.replay());
            const auto isSame = [](const auto& a, const auto& b) {
                return a.first == b.first && boundsOf(a.second) == boundsOf(b.second);
            };
            for (const int frame : {0, 45, 200})
                QVERIFY(std::ranges::equal(bodiesIn(formula, frame), bodiesIn(simulated, frame), isSame));
        }
    }

    void travelIsTheWayFromTheFrameBefore()
    {
        Scene scene = *sample();
        const Scene patterned =
            *sceneOf(R"("emitters": [{"id": "p", "at": [150, 20], "direction": 90, )" +
                     std::string(aimedPattern) + R"(}, {"id": "q", "pattern": "ring", "count": 5,
            "speed": 400, "life": 30, "at": [190, 190]}])");
        scene.emitters.insert(scene.emitters.end(), patterned.emitters.begin(), patterned.emitters.end());
        const Playback playback(std::make_shared<const Scene>(scene));
        std::map<std::string, Body> before;
        std::map<std::string, Id> slotOfBody;
        for (int index = 0; index < 90; ++index) {
            const Frame all = playback.frameWithAllSwept(index).value();
            const auto now = bodiesIn(playback, index);
            QCOMPARE(all.bodies.size(), now.size());
            std::set<Id> used;
            for (const Body& body : all.bodies) {
                const std::string id = nameOf(scene, body);
                const Point at = anchorOf(body.geometry);
                QVERIFY(
                    isNear(at - body.travel, before.contains(id) ? anchorOf(before.at(id).geometry) : at));
                QVERIFY(now.at(id).travel == (scene.layers.isSwept(body.layer) ? body.travel : Point{}));
                QVERIFY(used.insert(body.slot).second);
                QCOMPARE(slotOfBody.try_emplace(id, body.slot).first->second, body.slot);
            }
            before = now;
        }
    }

    void whatWrapsIsNotSweptAcrossTheWorld()
    {
        const Playback playback = playbackOf(R"("edge": "wrap", "objects": [
            {"id": "ship", "shape": "point", "at": [80, 50], "velocity": [900, 0], "swept": true},
            {"id": "turret", "shape": "point", "attach_to": "ship", "swept": true}])");
        for (const std::string id : {"ship", "turret"}) {
            for (const auto& [frame, travel] : std::map<int, double>{{0, 0}, {1, 15}, {2, 0}, {3, 15}})
                QCOMPARE(bodiesIn(playback, frame).at(id).travel.x, travel);
        }
    }

    void aRecordedLayerIsSweptUnlessItAppearsOrWraps()
    {
        const Folder folder;
        const std::string path = folder.write(
            "a.csv", "frame,id,layer,x,y\n0,a,shots,90,5\n0,b,shots,2,9\n0,c,rocks,9,9\n"
                     "1,b,shots,99,9\n1,a,shots,97,5\n1,c,rocks,20,9\n2,new,shots,50,0\n2,a,shots,4,5\n");
        const Playback playback(std::make_shared<const Scene>(
            loadScene(path, {.world = Bounds{{0, 0}, {100, 100}}, .sweptLayers = {"Shots"}}).value().scene));
        const auto travelOf = [&](int frame, const std::string& id) {
            return bodiesIn(playback, frame).at(id).travel.x;
        };
        QCOMPARE(travelOf(0, "a"), 0.0);
        QCOMPARE(travelOf(1, "a"), 7.0);
        QCOMPARE(travelOf(1, "b"), 97.0);
        QCOMPARE(travelOf(1, "c"), 0.0);
        QCOMPARE(travelOf(2, "a"), 0.0);
        QCOMPARE(travelOf(2, "new"), 0.0);
    }

    void aRecordedObjectIsNotSweptOutOfItsPool()
    {
        const Folder folder;
        const std::string path =
            folder.write("a.csv", "frame,id,x,y\n0,a,0,0\n0,b,90,90\n0,shot,-99999,-99999\n"
                                  "1,a,0,0\n1,b,90,90\n1,shot,40,40\n2,shot,70,40\n");
        const Playback playback(
            std::make_shared<const Scene>(loadScene(path, {.sweptLayers = {"default"}}).value().scene));
        QCOMPARE(bodiesIn(playback, 1).at("shot").travel.x, 0.0);
        QCOMPARE(bodiesIn(playback, 2).at("shot").travel.x, 30.0);
    }

    void anObjectVanishesAfterTheFrameOfItsCollision()
    {
        const Playback playback(sample());
        const Layers& layers = playback.scene().layers;
        std::set<std::string> gone;
        for (int index = 0; index + 1 < playback.frameCount(); ++index) {
            const Frame frame = playback.frame(index).value();
            const auto next = bodiesIn(playback, index + 1);
            for (const Body& body : frame.bodies) {
                const auto isFatal = [&](const Body& other) {
                    return &other != &body && (layers.vanishMask(body.layer) >> other.layer & 1U) != 0 &&
                           frame.canPair(body, other) && touches(body, other, frame.numbers);
                };
                const std::string id = nameOf(playback.scene(), body);
                QVERIFY(!gone.contains(id));
                if (std::ranges::any_of(frame.bodies, isFatal))
                    gone.insert(id);
                else if (!id.starts_with("gun."))
                    QVERIFY(next.contains(id));
            }
        }
        QVERIFY(std::ranges::any_of(gone, [](const std::string& id) { return id.starts_with("gate."); }));
        QVERIFY(std::ranges::any_of(gone, [](const std::string& id) { return id.starts_with("gun."); }));
    }

    void objectsAndPatternsVanishToo()
    {
        const Playback playback = playbackOf(R"("layers": [{"name": "shots", "vanishes": ["walls"]}],
            "emitters": [{"id": "p", "at": [40, 80], "size": 2, "layer": "shots", )" +
                                             std::string(aimedPattern) + R"(}],
            "objects": [{"id": "a", "shape": "circle", "radius": 1, "at": [40, 20], "velocity": [60, 0], "layer": "shots"},
                        {"shape": "box", "size": [2, 100], "at": [50.5, 50], "layer": "walls"}])");
        for (const std::string id : {"a", "p.0"}) {
            QVERIFY(bodiesIn(playback, 9).contains(id));
            QVERIFY(!bodiesIn(playback, 10).contains(id));
        }
        QVERIFY(bodiesIn(playback, 10).contains("p.1"));
    }

    void queriesAreMadeFromTheirCarriers()
    {
        const Playback playback(sample());
        const Frame frame = playback.frame(30).value();
        const Point hero = anchorOf(frame.bodies[0].geometry);
        const std::size_t enemies = std::ranges::count(frame.bodies, 1U, &Body::layer);
        QVERIFY(enemies > 9);
        QCOMPARE(frame.queries.size(), enemies + 4);
        QVERIFY(std::get<Ball>(std::get<OverlapQuery>(frame.queries[0].form).shape) == Ball({hero, 30}));
        QVERIFY(frame.queries[0].owner == 0U && !frame.queries[1].owner);
        for (const Query& sight : std::span(frame.queries).subspan(2, enemies)) {
            const auto [ray, stopsAtFirst] = std::get<RayQuery>(sight.form);
            QVERIFY(stopsAtFirst && sight.source == 2U);
            QVERIFY(ray.from == anchorOf(frame.bodies[*sight.owner].geometry));
            QVERIFY(isNear(ray.to, ray.from + withLength(hero - ray.from, 90)));
        }
        QVERIFY(isNear(std::get<RayQuery>(frame.queries[enemies + 2].form).ray.to, hero + Point{5, -70}));
        const auto& nearest = std::get<NearestQuery>(frame.queries.back().form);
        QVERIFY(nearest.at == hero && nearest.count == 3 && nearest.range == 60);
    }

    void seekingEqualsPlayingWhateverTheImplementation()
    {
        const Playback inOrder(sample());
        std::vector<decltype(contentOf({}))> played(inOrder.frameCount());
        for (int index = 0; index < inOrder.frameCount(); ++index)
            played[index] = contentOf(inOrder.frame(index).value());

        Scene other = *sample();
        other.grid = {"hash"};
        const Playback seeking(std::make_shared<const Scene>(other));
        QVERIFY(seeking.frame(119));
        Random random(1);
        for (int i = 0; i < 20; ++i) {
            const int index = static_cast<int>(random.below(120));
            const std::uint64_t before = seeking.replay()->framesPlayed();
            QVERIFY(contentOf(seeking.frame(index).value()) == played[index]);
            QVERIFY(seeking.replay()->framesPlayed() - before < 16);
        }
    }

    void onlyAnEditThatChangesThePlayIsPlayedAgain()
    {
        const Playback before(sample());
        const auto sharesAfter = [&](const std::function<void(Scene&)>& edit) {
            auto scene = std::make_shared<Scene>(before.scene());
            edit(*scene);
            return Playback(scene, before).replay() == before.replay();
        };
        QVERIFY(sharesAfter([](Scene& scene) { scene.grid.setting = treeSetting(2, 4); }));
        QVERIFY(sharesAfter([](Scene& scene) { scene.queries.clear(); }));
        QVERIFY(!sharesAfter([](Scene& scene) { scene.frames = 500; }));
        QVERIFY(!sharesAfter([](Scene& scene) { scene.objects.pop_back(); }));
        QVERIFY(!sharesAfter([](Scene& scene) { scene.layers.setCollide(1, 3, false); }));
    }
};

GRIDTUNE_TEST(MotionTest)

} // namespace gridtune::test::core_motion

#include "motion_test.moc"
