#include "core/scene/editing/linking.hpp"

#include "core/scene/editing/handles.hpp"
#include "core/scene/editing/picking.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

template <class Thing>
auto& slotOf(Thing& emitter, LinkKind kind)
{
    if (kind == LinkKind::Attach)
        return emitter.carrier;
    return kind == LinkKind::Aim ? emitter.aimAt : emitter.chased;
}

/// Sets one kind of link, or with no target clears it. `before` is the scene as it was.
struct Relinker {
    const Locator& before;
    LinkKind kind;
    std::optional<Name> target{};
    Point carrierPlace{};
    std::optional<double> chaseSpeed{};

    void operator()(Object& object, std::size_t index) const
    {
        if (!target && !linkOf(object, kind))
            return;
        if (kind == LinkKind::Attach || linkOf(object, LinkKind::Attach))
            object.at = before.placeOrStartOf(index) - carrierPlace;
        const auto* chase = std::get_if<Chase>(&object.guidance);
        const double speed = chaseSpeed.value_or(chase ? chase->speed : Chase().speed);
        object.velocity = {};
        if (!target)
            object.guidance = {};
        else if (kind == LinkKind::Attach)
            object.guidance = Attachment{*target};
        else
            object.guidance = Chase{*target, speed};
    }

    void operator()(Emitter& emitter) const
    {
        if (kind == LinkKind::Attach) {
            emitter.at = placeOfRider(emitter) - carrierPlace;
        } else if (target) {
            emitter.toward.reset();
            emitter.aimAt = emitter.chased = std::nullopt;
        }
        if (kind == LinkKind::Chase && chaseSpeed)
            emitter.speed = {*chaseSpeed, *chaseSpeed};
        slotOf(emitter, kind) = target;
    }

    void operator()(SceneQuery& query) const
    {
        if (kind == LinkKind::Aim) {
            std::get<RayForm>(query.form).aimAt = target;
            return;
        }
        // One that a layer carries has no single place, and keeps its offset.
        if (!std::holds_alternative<EachOfLayer>(query.carrier))
            query.at = placeOfRider(query) - carrierPlace;
        if (target)
            query.carrier = Attachment{*target};
        else if (linkOf(query, kind))
            query.carrier = {};
    }

    template <class Thing>
    Point placeOfRider(const Thing& thing) const
    {
        const Name* carrier = linkOf(thing, LinkKind::Attach);
        return carrier ? before.placeOrStartOf(before.indexOf(*carrier).value()) + thing.at : thing.at;
    }

    void applyTo(Scene& scene, const Selection& selection) const
    {
        for (const std::size_t index : selection.objects) {
            Object object = *scene.objects[index];
            (*this)(object, index);
            if (object != *scene.objects[index])
                scene.objects[index] = std::make_shared<const Object>(std::move(object));
        }
        for (const std::size_t index : selection.emitters)
            (*this)(scene.emitters[index]);
        for (const std::size_t index : selection.queries)
            (*this)(scene.queries[index]);
    }
};

std::string_view whyNoneCanLink(LinkKind kind)
{
    // In the order of LinkKind.
    constexpr std::array<std::string_view, 3> causes{
        "an object cannot ride on itself", "only an emitter or a ray can aim",
        "only other objects and stock emitters can chase an object"};
    return causes[static_cast<std::size_t>(kind)];
}

} // namespace

const Name* linkOf(const Object& object, LinkKind kind)
{
    if (const auto* attachment = std::get_if<Attachment>(&object.guidance);
        attachment && kind == LinkKind::Attach)
        return &attachment->carrier;
    const auto* chase = std::get_if<Chase>(&object.guidance);
    return chase && kind == LinkKind::Chase ? &chase->target : nullptr;
}

const Name* linkOf(const Emitter& emitter, LinkKind kind)
{
    const std::optional<Name>& name = slotOf(emitter, kind);
    return name ? &*name : nullptr;
}

const Name* linkOf(const SceneQuery& query, LinkKind kind)
{
    if (const auto* attachment = std::get_if<Attachment>(&query.carrier);
        attachment && kind == LinkKind::Attach)
        return &attachment->carrier;
    const auto* ray = std::get_if<RayForm>(&query.form);
    return ray && ray->aimAt && kind == LinkKind::Aim ? &*ray->aimAt : nullptr;
}

Selection linkable(const Scene& scene, Selection selection, LinkKind kind)
{
    if (kind == LinkKind::Aim) {
        selection.objects.clear();
        std::erase_if(selection.queries,
                      [&](std::size_t i) { return !std::holds_alternative<RayForm>(scene.queries[i].form); });
    } else if (kind == LinkKind::Chase) {
        selection.queries.clear();
        std::erase_if(selection.emitters,
                      [&](std::size_t i) { return scene.emitters[i].pattern == Pattern::BulletMl; });
    }
    return selection;
}

Result<> setLink(Scene& scene, const Selection& selection, LinkKind kind, std::size_t target,
                 const Sight& sight, std::optional<double> chaseSpeed)
{
    Selection linked = linkable(scene, selection, kind);
    linked.objects.erase(target);
    if (linked.empty())
        return fail(std::string(whyNoneCanLink(kind)));
    const Scene before = scene;
    const Locator locator = sight.locatorIn(before);
    Relinker relinker{locator, kind, before.objects[target]->id, {}, chaseSpeed};
    if (kind == LinkKind::Attach) {
        for (auto carrier = locator.carrierOf(target); carrier; carrier = locator.carrierOf(*carrier)) {
            if (linked.objects.contains(*carrier))
                return fail(fmt::format("{} already rides on {}", inQuotes(relinker.target->text),
                                        inQuotes(before.objects[*carrier]->id.text)));
        }
        relinker.carrierPlace = locator.placeOrStartOf(target);
    }
    relinker.applyTo(scene, linked);
    return {};
}

void clearLink(Scene& scene, const Selection& selection, LinkKind kind, const Sight& sight)
{
    const Scene before = scene;
    Relinker{sight.locatorIn(before), kind}.applyTo(scene, linkable(before, selection, kind));
}

void clearLinksTo(Scene& scene, const std::set<std::size_t>& objects, const Sight& sight)
{
    if (LinkedObjects(scene).empty())
        return;
    const Scene before = scene;
    const Locator locator = sight.locatorIn(before);
    for (const LinkKind kind : linkKinds) {
        Relinker{locator, kind}.applyTo(scene, selectWhere(before, [&](const auto& thing) {
                                            const Name* name = linkOf(thing, kind);
                                            return name && objects.contains(locator.indexOf(*name).value());
                                        }));
    }
}

void setCarrierLayer(Scene& scene, std::size_t query, std::optional<Layer> layer, const Sight& sight)
{
    SceneQuery& own = scene.queries[query];
    if (layer) {
        if (std::holds_alternative<std::monostate>(own.carrier))
            own.at = {};
        own.carrier = EachOfLayer{*layer};
    } else if (std::holds_alternative<EachOfLayer>(own.carrier)) {
        const std::vector<Query::Form> forms = formsInSight(scene, query, sight);
        own.at = forms.empty() ? centerOf(scene.world) : anchorOf(forms.front());
        own.carrier = {};
    }
}

void renameObject(Scene& scene, std::size_t object, const Name& id)
{
    const std::string old = scene.objects[object]->id.text;
    const auto namesIt = [&](const auto& thing) {
        bool found = false;
        forEachLink(thing,
                    [&](std::string_view /*key*/, const Name& name) { found = found || name.text == old; });
        return found;
    };
    changeSelected(scene, selectWhere(scene, namesIt), [&](auto& thing) {
        forEachLink(thing,
                    [&](std::string_view /*key*/, Name& name) { name = name.text == old ? id : name; });
    });
    changeSelected(scene, {.objects = {object}}, [&](auto& thing) { thing.id = id; });
}

Result<std::size_t> findObject(const Scene& scene, std::string_view id)
{
    const auto found =
        std::ranges::find_if(scene.objects, [&](const auto& object) { return object->id.text == id; });
    if (found == scene.objects.end())
        return fail("no object has the id " + inQuotes(id));
    return static_cast<std::size_t>(found - scene.objects.begin());
}

std::vector<std::size_t> likelyLinkTargets(const Scene& scene, const Selection& selection)
{
    constexpr std::size_t most = 20;
    std::vector<std::size_t> listed;
    std::vector<std::size_t> others;
    for (std::size_t i = 0; i < scene.objects.size() && listed.size() < most; ++i) {
        const Object& object = *scene.objects[i];
        if (!object.id.isNumber || std::holds_alternative<Path>(object.guidance))
            listed.push_back(i);
        else if (others.size() <= most && !linkOf(object, LinkKind::Chase))
            others.push_back(i);
    }
    if (listed.size() + others.size() <= most)
        listed.insert(listed.end(), others.begin(), others.end());
    if (selection.objects.size() == 1 && std::ranges::count(listed, *selection.objects.begin()) == 0)
        listed.insert(listed.begin(), *selection.objects.begin());
    return listed;
}

} // namespace gridtune
