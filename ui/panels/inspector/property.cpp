#include "ui/panels/inspector/property.hpp"

#include "ui/panels/inspector/field_makers.hpp"
#include "ui/theme/text.hpp"

#include <QCoreApplication>

namespace gridtune::ui {
namespace {

class Rows {
    Q_DECLARE_TR_FUNCTIONS(Properties)

public:
    static Properties ofObjects(const Scene& scene, const Selection& selection)
    {
        const auto all = [&](bool (Shape::*has)() const) {
            return std::ranges::all_of(selection.objects,
                                       [&](std::size_t i) { return (scene.objects[i]->shape.*has)(); });
        };
        const bool moves = std::ranges::any_of(
            selection.objects, [&](std::size_t i) { return scene.objects[i]->velocity != Point{}; });
        Properties rows;
        if (selection.size() == 1)
            rows.push_back({tr("Id"), {textField(&Object::id)}});
        rows.push_back({tr("Layer"), {layerField(&Object::layer, scene)}});
        rows.push_back({moves ? tr("Starts at") : tr("Position"), pointFields(scene, &Object::at),
                        tr("In the frame where it appears")});
        if (all(&Shape::hasRadius))
            rows.push_back({tr("Radius"), {textField(&Object::shape, &Shape::radius)}});
        if (all(&Shape::hasSize))
            rows.push_back({tr("Size"), pointFields(scene, &Object::shape, &Shape::size)});
        if (all(&Shape::hasPoints) && selection.size() == 1)
            rows.push_back({tr("Points"),
                            {textField(&Object::shape, &Shape::points)},
                            tr("x y; x y, from the position")});
        if (all(&Shape::hasAngle) && scene.dimensions() == 2)
            rows.push_back({tr("Angle"),
                            {textField(&Object::shape, &Shape::angle)},
                            tr("In degrees, from +x toward +y"),
                            tr("degrees")});
        rows.push_back(
            {tr("Velocity"), pointFields(scene, &Object::velocity), tr("World units a second"), tr("/s")});
        rows.push_back({tr("Collides as"),
                        {choiceField(&Object::swept, {false, true}, {tr("Its shape"), tr("A swept box")})},
                        tr("A swept box reaches from where the object was a frame ago to where it is")});
        rows.push_back({tr("First frame"), {textField(&Object::start)}});
        rows.push_back(
            {tr("Life"), {orElse(textField(&Object::life), tr("endless"))}, tr("In frames"), tr("frames")});
        return rows;
    }

    static Properties ofEmitters(const Scene& scene, const Selection& selection)
    {
        const bool is3d = scene.dimensions() == 3;
        const std::size_t bulletMl = std::ranges::count_if(selection.emitters, [&](std::size_t i) {
            return scene.emitters[i].pattern == Pattern::BulletMl;
        });
        Properties rows{
            {tr("Layer"), {layerField(&Emitter::layer, scene)}},
            {tr("Position"), pointFields(scene, &Emitter::at)},
            {tr("Shape"),
             {choiceField(&Emitter::shape, {ShapeKind::Point, ShapeKind::Circle, ShapeKind::Box},
                          {tr("Point"), is3d ? tr("Sphere") : tr("Circle"), tr("Box")})}},
            {tr("Size"), rangeFields(&Emitter::size), tr("The least and the most, across")},
            {tr("Direction"),
             {textField(&Emitter::direction)},
             tr("In degrees, from +x toward +y"),
             tr("degrees")},
            {tr("First frame"), {textField(&Emitter::start)}},
            {tr("Life"),
             {orElse(textField(&Emitter::life), tr("endless"))},
             tr("Of each object, in frames"),
             tr("frames")},
            {tr("Seed"), {textField(&Emitter::seed)}},
        };
        if (bulletMl == 0 || bulletMl == selection.size()) {
            const Properties own = bulletMl == 0 ? ofStockPatterns(scene) : ofBulletMl();
            rows.insert(std::ranges::find(rows, tr("First frame"), &Property::label), own.begin(), own.end());
        }
        if (bulletMl == 0) {
            using enum Pattern;
            if (std::ranges::none_of(selection.emitters,
                                     [&](std::size_t i) { return scene.emitters[i].pattern == Spiral; }))
                rows.erase(std::ranges::find(rows, tr("Spin"), &Property::label));
            rows.insert(rows.begin() + 1,
                        {tr("Pattern"),
                         {choiceField(&Emitter::pattern, {Stream, Ring, Spiral, Scatter},
                                      {tr("Stream"), tr("Ring"), tr("Spiral"), tr("Scatter")})}});
        }
        if (selection.size() == 1)
            rows.insert(rows.begin(), {tr("Id"), {textField(&Emitter::id)}});
        return rows;
    }

    static Properties ofMixture(const Scene& scene)
    {
        const Field objects = layerField(&Object::layer, scene);
        const Field emitters = layerField(&Emitter::layer, scene);
        Field both = objects;
        both.read = [=](const Scene& in, const Selection& selection) {
            const auto text = objects.read(in, selection);
            return text == emitters.read(in, selection) ? text : std::nullopt;
        };
        both.write = [=](Draft& draft, const QString& text) {
            return objects.write(draft, text).and_then([&] { return emitters.write(draft, text); });
        };
        return {{tr("Layer"), {both}}};
    }

    static Properties ofWorld(const Scene& scene)
    {
        using enum Edge;
        return {
            {tr("Minimum"), pointFields(scene, &Scene::world, &Bounds::min)},
            {tr("Maximum"), pointFields(scene, &Scene::world, &Bounds::max)},
            {tr("At the edge"),
             {choiceField(&Scene::edge, {Bounce, Wrap, Remove, None}, edgeTitles())},
             tr("What painted and emitted objects do. Recorded ones are left as they are")},
            {tr("Frames"),
             {orElse(textField(&Scene::frames), scene.recording ? tr("all") : tr("automatic"))}},
            {tr("Seed"),
             {textField(&Scene::seed)},
             tr("Another seed gives every emitter other random numbers")},
        };
    }

private:
    static Properties ofStockPatterns(const Scene& scene)
    {
        const bool is3d = scene.dimensions() == 3;
        Properties rows{
            {tr("Spread"),
             {textField(&Emitter::spread)},
             tr("Directions vary at random across this many degrees"),
             tr("degrees")},
            {tr("Spin"),
             {textField(&Emitter::spin)},
             tr("The degrees that a spiral turns with each shot"),
             tr("degrees")},
            {tr("Toward"),
             {orElse(textField(&Emitter::toward), tr("no goal"))},
             is3d ? tr("x y z: objects head there, and stop") : tr("x y: objects head there, and stop")},
            {tr("Speed"), rangeFields(&Emitter::speed), tr("The least and the most, in world units a second"),
             tr("/s")},
            {tr("Area"), pointFields(scene, &Emitter::area),
             tr("Objects start anywhere in a box of this size")},
            {tr("At the edge"),
             {choiceField(&Emitter::edge, {Edge::Bounce, Edge::Wrap, Edge::Remove, Edge::None, std::nullopt},
                          edgeTitles() << tr("As the world says"))}},
            {tr("Count"), {textField(&Emitter::count)}, tr("Objects in each shot")},
            {tr("Interval"), {textField(&Emitter::interval)}, tr("Frames between shots"), tr("frames")},
            {tr("Shots"), {orElse(textField(&Emitter::shots), tr("endless"))}},
        };
        if (is3d)
            rows.insert(
                rows.begin(),
                {tr("Pitch"), {textField(&Emitter::pitch)}, tr("In degrees, toward +z"), tr("degrees")});
        return rows;
    }

    static Properties ofBulletMl()
    {
        return {
            {tr("Aims at"),
             {orElse(textField(&Emitter::toward), tr("along its direction"))},
             tr("x y: where the pattern takes the player to be")},
            {tr("Rank"), {textField(&Emitter::rank)}, tr("The pattern's difficulty, from 0 to 1")},
            {tr("Scale"), {textField(&Emitter::scale)}, tr("World units to a pixel of the pattern")},
            {tr("Interval"),
             {textField(&Emitter::interval)},
             tr("Frames from the end of one run to the next"),
             tr("frames")},
            {tr("Runs"), {orElse(textField(&Emitter::shots), tr("endless"))}},
        };
    }

    static QStringList edgeTitles()
    {
        return {tr("Bounce"), tr("Wrap around"), tr("Disappear"), tr("Keep going")};
    }

    static std::vector<Field> rangeFields(Range Emitter::* range)
    {
        return {named(textField(range, &Range::min), tr("least"), QString()),
                named(textField(range, &Range::max), tr("most"), tr("to"))};
    }

    template <class Owner>
    static Field layerField(Layer Owner::* member, const Scene& scene)
    {
        std::vector<Layer> layers;
        QStringList names;
        for (Layer layer = 0; layer < scene.layers.count(); ++layer) {
            layers.push_back(layer);
            names.append(toText(scene.layers.name(layer)));
        }
        return choiceField(member, layers, names);
    }
};

} // namespace

Properties propertiesOf(const Scene& scene, const Selection& selection)
{
    if (selection.empty())
        return {};
    if (selection.emitters.empty())
        return Rows::ofObjects(scene, selection);
    return selection.objects.empty() ? Rows::ofEmitters(scene, selection) : Rows::ofMixture(scene);
}

Properties worldProperties(const Scene& scene)
{
    return Rows::ofWorld(scene);
}

} // namespace gridtune::ui
