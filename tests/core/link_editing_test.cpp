#include "core/formats/scene_reader.hpp"
#include "core/formats/scene_writer.hpp"
#include "core/scene/editing/arranging.hpp"
#include "core/scene/editing/copying.hpp"
#include "core/scene/editing/linking.hpp"
#include "core/scene/editing/paths.hpp"
#include "core/scene/editing/picking.hpp"
#include "core/scene/scene_check.hpp"
#include "tests/support/played.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_link_editing {
namespace {

/// In frame 30 the hero is at (50, 20), and the drone at (55, 20).
Scene stage()
{
    return *sceneOf(R"("frames": 90, "objects": [
        {"id": "hero", "shape": "circle", "at": [20, 20], "radius": 3, "waypoints": [[60, 0]], "speed": 60, "layer": "a"},
        {"id": "drone", "shape": "circle", "at": [5, 0], "radius": 1, "attach_to": "hero", "layer": "b"},
        {"id": "bat", "shape": "circle", "at": [20, 80], "radius": 1, "chase": "hero", "speed": 20, "layer": "b"},
        {"id": 4, "shape": "box", "at": [80, 80], "size": [4, 4], "velocity": [-20, 0], "layer": "c"}],
        "emitters": [{"id": "gun", "pattern": "stream", "at": [0, 9], "attach_to": "drone", "aim_at": 4, "life": 2, "layer": "c"}],
        "queries": [{"id": "aura", "type": "overlap", "shape": "circle", "radius": 15, "attach_to": "hero", "layer": "c"},
                    {"id": "eyes", "type": "ray", "to": [9, 0], "each_of": "b", "aim_at": "hero", "layer": "c"}])");
}

Sight sightOf(const Scene& scene, int frame)
{
    const auto snapshot = std::make_shared<const Scene>(scene);
    return {.frame = frame,
            .played = {snapshot, std::make_shared<const Frame>(Playback(snapshot).frame(frame).value())}};
}

Selection named(const Scene& scene, const std::vector<std::string>& ids)
{
    return selectByIds(scene, ids);
}

/// Of the objects, by playing the scene; and of the emitters and the queries that have one place.
std::map<std::string, Point> placesIn(const Scene& scene, int frame)
{
    const Sight sight = sightOf(scene, frame);
    std::map<std::string, Point> places;
    for (const Body& body : sight.played.frame->bodies) {
        if (body.origin == Origin::Object)
            places[nameOf(scene, body)] = anchorOf(body.geometry);
    }
    for (const Query& query : sight.played.frame->queries) {
        if (const SceneQuery& own = scene.queries[*query.source];
            !std::holds_alternative<EachOfLayer>(own.carrier))
            places[own.id.text] = anchorOf(query.form);
    }
    for (const Emitter& emitter : scene.emitters)
        places[emitter.id.text] = (emitter.carrier ? places.at(emitter.carrier->text) : Point{}) + emitter.at;
    return places;
}

Scene throughClipboard(const Scene& scene, const Selection& selection, const Sight& sight)
{
    return readScene(sceneText(extract(scene, selection, sight))).value().scene;
}

std::string linkText(const auto& thing, LinkKind kind)
{
    const Name* name = linkOf(thing, kind);
    return name ? name->text : "none";
}

} // namespace

class LinkEditingTest : public QObject {
    Q_OBJECT

private slots:
    void thingsArePickedWhereTheyAreDrawn()
    {
        const Scene scene = stage();
        const Sight sight = sightOf(scene, 30);
        const auto at = [&](Point point) { return thingsAt(scene, sight, {point, 0.5}, 1); };
        const auto places = placesIn(scene, 30);
        for (const char* id : {"hero", "drone", "bat", "gun"})
            QCOMPARE(at(places.at(id)), std::vector{named(scene, {id})});
        QVERIFY(at({20, 80}).empty());
        QCOMPARE(at({35, 20}), std::vector{named(scene, {"aura"})});
        QVERIFY(at({40, 20}).empty());
        QCOMPARE(formsInSight(scene, 1, sight, 9).size(), 2U);
    }

    void aLinkGoesToTheObjectUnderAHorde()
    {
        const auto scene =
            sceneOf(R"("objects": [{"id": "hero", "shape": "circle", "at": [50, 50], "radius": 5},
            {"shape": "circle", "at": [50, 50], "radius": 1, "chase": "hero"}])");
        QCOMPARE(linkTargetAt(*scene, {}, {{50, 50}, 1}), 0U);
        QCOMPARE(linkTargetAt(*scene, {}, {{50, 50}, 1}, {.objects = {0}}), 1U);
        QCOMPARE(thingsAt(*scene, {}, {{50, 50}, 1}, 1),
                 (std::vector<Selection>{{.objects = {1}}, {.objects = {0}}}));
    }

    void attachingAndDetachingMoveNothing()
    {
        for (const char* id : {"drone", "bat", "4", "gun", "aura"}) {
            Scene scene = stage();
            const Point before = placesIn(scene, 30).at(id);
            const std::size_t carrier = id == std::string("4") ? 0 : 3;
            QVERIFY(setLink(scene, named(scene, {id}), LinkKind::Attach, carrier, sightOf(scene, 30)));
            QVERIFY2(isNear(placesIn(scene, 30).at(id), before), id);
            const Point later = placesIn(scene, 45).at(id);
            QVERIFY2(!isNear(later, before), id);
            clearLink(scene, named(scene, {id}), LinkKind::Attach, sightOf(scene, 45));
            QVERIFY2(isNear(placesIn(scene, 0).at(id), later), id);
        }
    }

    void aLinkThatCannotBeIsRefused()
    {
        Scene scene = stage();
        const Scene before = scene;
        QCOMPARE(errorOf(setLink(scene, named(scene, {"hero"}), LinkKind::Attach, 1, {})),
                 R"("drone" already rides on "hero")");
        QCOMPARE(errorOf(setLink(scene, named(scene, {"hero"}), LinkKind::Attach, 0, {})),
                 "an object cannot ride on itself");
        QCOMPARE(errorOf(setLink(scene, named(scene, {"aura", "bat"}), LinkKind::Aim, 0, {})),
                 "only an emitter or a ray can aim");
        QCOMPARE(errorOf(findObject(scene, "gun")), R"(no object has the id "gun")");
        QVERIFY(scene == before);
    }

    void whatLosesItsCarrierStaysWhereItStood()
    {
        Scene scene = stage();
        const auto before = placesIn(scene, 30);
        removeLayer(scene, 0, sightOf(scene, 30));
        QCOMPARE(errorOf(checkScene(scene)), "no error");
        for (const char* id : {"drone", "gun", "aura"})
            QCOMPARE(placesIn(scene, 60).at(id), before.at(id));
        QCOMPARE(linkText(scene.emitters[0], LinkKind::Attach), "drone");
        QCOMPARE(placesIn(scene, 60).at("bat"), (Point{20, 80}));
    }

    void linksFollowANewId()
    {
        Scene scene = stage();
        const auto before = placesIn(scene, 30);
        renameObject(scene, 0, {"player"});
        QCOMPARE(errorOf(checkScene(scene)), "no error");
        QCOMPARE(placesIn(scene, 30).at("bat"), before.at("bat"));
        QCOMPARE(linkText(scene.queries[1], LinkKind::Aim), "player");
    }

    void aRiderThatMovesWithItsCarrierMovesOnce()
    {
        Scene scene = stage();
        const auto before = placesIn(scene, 30);
        move(scene, named(scene, {"hero", "gun", "aura"}), {1, 2}, 30);
        for (const char* id : {"hero", "drone", "gun", "aura"})
            QCOMPARE(placesIn(scene, 30).at(id), (before.at(id) + Point{1, 2}));
        move(scene, named(scene, {"gun"}), {1, 0}, 30);
        QCOMPARE(scene.emitters[0].at, (Point{1, 9}));
    }

    void linksFollowTheCopiesOrStayWithTheOriginals()
    {
        Scene scene = stage();
        const Sight sight = sightOf(scene, 30);
        const Scene copied = throughClipboard(scene, named(scene, {"drone", "gun", "eyes"}), sight);
        QCOMPARE(append(scene, copied).value(), (Selection{{4}, {1}, {2}}));
        QCOMPARE(errorOf(checkScene(scene)), "no error");
        QCOMPARE(linkText(*scene.objects[4], LinkKind::Attach), "hero");
        QCOMPARE(linkText(scene.emitters[1], LinkKind::Attach), scene.objects[4]->id.text);
        QCOMPARE(linkText(scene.emitters[1], LinkKind::Aim), "4");

        // This scene has no hero, and its object 4 is another.
        Scene other = *sceneOf(R"("objects": [{"id": 4, "shape": "point", "layer": "z"}])");
        QVERIFY(append(other, copied));
        QCOMPARE(errorOf(checkScene(other)), "no error");
        QCOMPARE(other.objects.size(), 2U);
        QVERIFY(!other.layers.find("a"));
        QCOMPARE(placesIn(other, 0).at("gun"), (Point{55, 29}));
        QCOMPARE(linkText(other.emitters[0], LinkKind::Aim), "none");
        QCOMPARE(other.layers.name(std::get<EachOfLayer>(other.queries[0].carrier).layer), "b");
    }

    void aPastedLayerKeepsItsSweepingAndVanishing()
    {
        Scene scene = stage();
        scene.layers.setSwept(1, true);
        scene.layers.setVanishMask(1, 0b100);
        Scene other = newScene();
        QVERIFY(append(other, throughClipboard(scene, named(scene, {"bat", "4"}), {})));
        const Layer b = other.layers.find("b").value();
        QVERIFY(other.layers.isSwept(b));
        QCOMPARE(other.layers.vanishMask(b), 1U << other.layers.find("c").value());
    }

    void noEditLeavesALinkDangling()
    {
        for (std::uint64_t seed = 0; seed < 40; ++seed) {
            Random random(seed);
            Scene scene = stage();
            for (int edit = 0; edit < 25 && !scene.objects.empty() && scene.objects.size() < 40; ++edit) {
                const Selection some = selectWhere(scene, [&](const auto&) { return random.below(3) == 0; });
                const std::size_t object = random.below(static_cast<std::uint32_t>(scene.objects.size()));
                const LinkKind kind = linkKinds[random.below(3)];
                const Sight sight{static_cast<int>(random.below(90))};
                const Scene before = scene;
                const std::array<std::function<void()>, 5> edits{
                    [&] { QVERIFY(setLink(scene, some, kind, object, sight) || scene == before); },
                    [&] { clearLink(scene, some, kind, sight); }, [&] { remove(scene, some, sight); },
                    [&] { renameObject(scene, object, {"name" + std::to_string(edit)}); },
                    [&] { QVERIFY(append(scene, extract(before, some, sight))); }};
                edits[random.below(7) % edits.size()]();
                QCOMPARE(errorOf(checkScene(scene)), "no error");
            }
        }
    }

    void waypointsAreDraggedAddedAndRemoved()
    {
        const auto dragged = [](const Object& object, Handle::Role role, Point to) {
            const std::vector<Handle> handles = pathHandlesOf(object, 1);
            return rerouted(object, *std::ranges::find(handles, role, &Handle::role), to);
        };
        Object hero = dragged(*stage().objects[0], Handle::Role::NewWaypoint, {50, 50});
        hero = dragged(hero, Handle::Role::PathStart, {10, 10});
        hero = dragged(hero, Handle::Role::Waypoint, {40, 60});
        QCOMPARE(routeOf(hero), (std::vector<Point>{{10, 10}, {40, 60}, {80, 20}, {10, 10}}));
        hero = withoutWaypoint(hero, 0);
        QCOMPARE(routeOf(hero), (std::vector<Point>{{10, 10}, {80, 20}}));
        QVERIFY(routeOf(withoutWaypoint(hero, 0)).empty());
    }

    void aCrowdIsNotOfferedForLinks()
    {
        Scene scene = stage();
        QCOMPARE(likelyLinkTargets(scene, {}), (std::vector<std::size_t>{0, 1, 2, 3}));
        FreshIds ids(scene);
        for (int i = 0; i < 100; ++i)
            scene.add({.id = ids.next()});
        QCOMPARE(likelyLinkTargets(scene, {.objects = {70}}), (std::vector<std::size_t>{70, 0, 1, 2}));
    }
};

GRIDTUNE_TEST(LinkEditingTest)

} // namespace gridtune::test::core_link_editing

#include "link_editing_test.moc"
