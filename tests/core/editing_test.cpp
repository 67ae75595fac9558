#include "core/scene/editing/arranging.hpp"
#include "core/scene/editing/copying.hpp"
#include "core/scene/editing/handles.hpp"
#include "core/scene/editing/picking.hpp"
#include "core/scene/object_motion.hpp"
#include "core/scene/scene_check.hpp"
#include "tests/support/support.hpp"

namespace gridtune::test::core_editing {
namespace {

Scene sample()
{
    return *sceneOf(
        R"("layers": [{"name": "a"}, {"name": "b"}, {"name": "c"}], "collisions": [["a", "b"], ["c", "c"]],
        "objects": [{"id": 7, "shape": "box", "at": [50, 50], "size": [60, 40], "layer": "a"},
                    {"id": "small", "shape": "circle", "at": [40, 50], "radius": 2, "layer": "b"},
                    {"id": 3, "shape": "point", "at": [0, 90], "velocity": [60, 0], "layer": "c"}],
        "emitters": [{"id": 9, "pattern": "ring", "at": [90, 10], "layer": "c"}])");
}

Selection pick(const Scene& scene, const Sight& sight, const Ball& area, double emitterReach)
{
    const std::vector<Selection> things = thingsAt(scene, sight, area, emitterReach);
    return things.empty() ? Selection() : things.front();
}

Object dragged(const Object& object, Handle::Role role, Point to)
{
    const std::vector<Handle> handles = handlesOf(object, 5);
    return reshaped(object, *std::ranges::find(handles, role, &Handle::role), to);
}

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void aClickPicksTheSmallestThingInSight()
    {
        const Scene scene = sample();
        QCOMPARE(pick(scene, {}, {{40, 50}, 1}, 3), Selection{.objects = {1}});
        QCOMPARE(pick(scene, {.hiddenLayers = 0b10}, {{40, 50}, 1}, 3), Selection{.objects = {0}});
        QCOMPARE(pick(scene, {}, {{92, 10}, 1}, 3), Selection{.emitters = {0}});
        QCOMPARE(pick(scene, {.frame = 30}, {{30, 90}, 1}, 3), Selection{.objects = {2}});
        QCOMPARE(pick(scene, {}, {{30, 90}, 1}, 3), Selection{});
    }

    void anObjectIsInSightOnlyWhileItLives()
    {
        const auto scene = sceneOf(
            R"("objects": [{"shape": "box", "size": [2, 4], "at": [9, 9], "velocity": [60, 0], "start": 5, "life": 3}])");
        const auto shownIn = [&](int frame) { return Locator(*scene, frame).geometryOf(0); };
        QVERIFY(!shownIn(4) && !shownIn(8));
        QCOMPARE(boundsOf(shownIn(7).value()), (Bounds{{10, 7}, {12, 11}}));
    }

    void aMovingObjectIsMovedInTheFrameShown()
    {
        Scene scene = sample();
        move(scene, {.objects = {2}}, {10, -5}, 130);
        QCOMPARE(asIn(scene, *scene.objects[2], 130).at, (Point{80, 85}));
    }

    void appendingKeepsFreeIdsAndMatchesLayersByName()
    {
        const Scene copied = extract(sample(), {.objects = {1}, .emitters = {0}});
        Scene scene = *sceneOf(R"("objects": [{"id": 41, "shape": "point", "layer": "c"}])");
        QCOMPARE(append(scene, copied).value(), (Selection{.objects = {1}, .emitters = {0}}));
        QCOMPARE(scene.objects[1]->id.text, "small");
        QCOMPARE(scene.layers.name(scene.objects[1]->layer), "b");
        QCOMPARE(scene.emitters[0].layer, 0U);
        QCOMPARE(scene.layers.count(), 2U);
        QVERIFY(append(scene, copied));
        QCOMPARE(scene.objects[2]->id.text, "42");
        QVERIFY(checkScene(scene));
    }

    void removingALayerRenumbersTheRest()
    {
        Scene scene = sample();
        scene.setLayers(scene.layers.without(1));
        QCOMPARE(scene.objects.size(), 2U);
        QCOMPARE(scene.layers.name(scene.objects[1]->layer), "c");
        QCOMPARE(scene.layers.name(scene.emitters[0].layer), "c");
        QCOMPARE(scene.layers.collisions(), (std::vector<std::pair<Layer, Layer>>{{1, 1}}));
    }

    void handlesReshape()
    {
        const Scene scene = sample();
        const Object box = dragged(*scene.objects[0], Handle::Role::Corner, {0, 10});
        QCOMPARE(boundsOf(geometryOf(box.shape, box.at)), (Bounds{{0, 10}, {80, 70}}));
        QCOMPARE(dragged(box, Handle::Role::Turn, box.at + Point{0, 9}).shape.angle, 90);
        QCOMPARE(dragged(*scene.objects[1], Handle::Role::Radius, {43, 54}).shape.radius, 5);

        Object capsule{.shape = stockShape(ShapeKind::Capsule, 8), .at = {10, 10}};
        capsule.shape.angle = 90;
        QCOMPARE(dragged(capsule, Handle::Role::Vertex, {10, 3}).shape.points[0], (Point{-7, 0}));
        QCOMPARE(dragged(capsule, Handle::Role::Radius, {16, 40}).shape.radius, 6);
    }
};

GRIDTUNE_TEST(EditingTest)

} // namespace gridtune::test::core_editing

#include "editing_test.moc"
