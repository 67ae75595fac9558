#include "ui/panels/inspector/property.hpp"

#include "ui/canvas/motion_titles.hpp"
#include "ui/panels/inspector/field_makers.hpp"
#include "ui/panels/inspector/property_rows.hpp"

namespace gridtune::ui {
namespace {

class SharedRows {
    Q_DECLARE_TR_FUNCTIONS(Properties)

public:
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
};

/// What `valueOf` gives for every selected thing, if that is the same.
template <class Value, class ValueOf>
std::optional<Value> commonValue(const Scene& scene, const Selection& selection, const ValueOf& valueOf)
{
    std::optional<Value> first;
    bool same = true;
    forEachSelected(scene, selection, [&](const auto& thing) {
        if (!first)
            first = valueOf(thing);
        same = same && valueOf(thing) == *first;
    });
    return same ? first : std::nullopt;
}

Properties mixtureProperties(const Workspace& workspace)
{
    const Scene& scene = workspace.document.scene();
    Properties rows{layerProperty(scene)};
    for (const LinkKind kind : linkKinds) {
        if (!linkable(scene, workspace.document.selection(), kind).empty())
            rows.push_back(linkProperty(workspace, kind));
    }
    return rows;
}

} // namespace

QStringList layerTitles(const Scene& scene)
{
    QStringList names;
    for (Layer layer = 0; layer < scene.layers.count(); ++layer)
        names.append(toText(scene.layers.name(layer)));
    return names;
}

QStringList edgeTitles()
{
    return {SharedRows::tr("Bounce"), SharedRows::tr("Wrap around"), SharedRows::tr("Disappear"),
            SharedRows::tr("Keep going")};
}

Property layerProperty(const Scene& scene)
{
    const QStringList names = layerTitles(scene);
    const auto read = [names](const Scene& in, const Selection& selection) {
        const auto layer = commonValue<Layer>(in, selection, [](const auto& thing) { return thing.layer; });
        return layer ? std::optional(names.value(*layer)) : std::nullopt;
    };
    const auto write = [names](Draft& draft, const QString& text) {
        changeSelected(
            draft.scene, draft.selection,
            [layer = static_cast<Layer>(names.indexOf(text))](auto& thing) { thing.layer = layer; });
        return Result<>();
    };
    return {SharedRows::tr("Layer"), {{.read = read, .write = write, .choices = names}}};
}

Property linkProperty(const Workspace& workspace, LinkKind kind)
{
    const auto read = [kind](const Scene& scene, const Selection& selection) {
        const auto id =
            commonValue<std::string_view>(scene, linkable(scene, selection, kind), [&](const auto& thing) {
                const Name* name = linkOf(thing, kind);
                return name ? std::string_view(name->text) : std::string_view();
            });
        return id ? std::optional(toText(*id)) : std::nullopt;
    };
    const auto write = [&workspace, kind](Draft& draft, const QString& text) -> Result<> {
        if (text.isEmpty()) {
            clearLink(draft.scene, draft.selection, kind, workspace.sight());
            return {};
        }
        return findObject(draft.scene, text.toStdString()).and_then([&](std::size_t target) {
            return setLink(draft.scene, draft.selection, kind, target, workspace.sight());
        });
    };
    const auto suggest = [&document = workspace.document] {
        QStringList ids;
        for (const std::size_t index : likelyLinkTargets(document.scene(), {})) {
            // A band around a horde often takes in the player too.
            const Name& id = document.scene().objects[index]->id;
            if (!document.selection().objects.contains(index) ||
                (document.selection().size() > 1 && !id.isNumber))
                ids.append(toText(id.text));
        }
        return ids;
    };
    return {MotionTitles::of(kind),
            {{.read = read, .write = write, .placeholder = SharedRows::tr("nothing"), .suggest = suggest}},
            SharedRows::tr("The id of an object. Down lists likely ones, and an empty field ends the link")};
}

void addSweptProperty(Properties& rows, const Scene& scene, const Selection& selection)
{
    const auto isInSweptLayer = [&](const auto& thing) { return scene.layers.isSwept(thing.layer); };
    if (commonValue<bool>(scene, selection, isInSweptLayer).value_or(false))
        return;
    const QStringList titles{SharedRows::tr("Its shape"), SharedRows::tr("Its swept path")};
    rows.push_back(
        {SharedRows::tr("Collides as"),
         {selection.objects.empty() ? choiceField(&Emitter::swept, {false, true}, titles)
                                    : choiceField(&Object::swept, {false, true}, titles)},
         SharedRows::tr("A swept path reaches from where an object was a frame ago to where it is")});
}

bool areAllLinked(const Scene& scene, const Selection& selection, LinkKind kind)
{
    return commonValue<bool>(scene, selection,
                             [&](const auto& thing) { return linkOf(thing, kind) != nullptr; })
        .value_or(false);
}

Properties propertiesOf(const Workspace& workspace)
{
    const Selection& selection = workspace.document.selection();
    if (selection.empty())
        return {};
    if (selection.objects.size() == selection.size())
        return objectProperties(workspace);
    if (selection.emitters.size() == selection.size())
        return emitterProperties(workspace);
    return selection.queries.size() == selection.size() ? queryProperties(workspace)
                                                        : mixtureProperties(workspace);
}

Properties worldProperties(const Scene& scene)
{
    return SharedRows::ofWorld(scene);
}

} // namespace gridtune::ui
