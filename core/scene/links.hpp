#pragma once

// The ids by which objects, emitters and queries name the object that they ride on, aim at or chase.

#include "core/scene/scene.hpp"

#include <unordered_map>

namespace gridtune {

/// Each calls `visit(key, name)` for every object that the item names. `key` is that of a scene file.
template <class Item, class Visit>
    requires std::same_as<std::remove_const_t<Item>, Object>
void forEachLink(Item& object, const Visit& visit)
{
    if (auto* attachment = std::get_if<Attachment>(&object.guidance))
        visit("attach_to", attachment->carrier);
    if (auto* chase = std::get_if<Chase>(&object.guidance))
        visit("chase", chase->target);
}

template <class Item, class Visit>
    requires std::same_as<std::remove_const_t<Item>, Emitter>
void forEachLink(Item& emitter, const Visit& visit)
{
    if (emitter.carrier)
        visit("attach_to", *emitter.carrier);
    if (emitter.aimAt)
        visit("aim_at", *emitter.aimAt);
    if (emitter.chased)
        visit("chase", *emitter.chased);
}

template <class Item, class Visit>
    requires std::same_as<std::remove_const_t<Item>, SceneQuery>
void forEachLink(Item& query, const Visit& visit)
{
    if (auto* attachment = std::get_if<Attachment>(&query.carrier))
        visit("attach_to", attachment->carrier);
    if (auto* ray = std::get_if<RayForm>(&query.form); ray && ray->aimAt)
        visit("aim_at", *ray->aimAt);
}

/// The objects of a scene that something in it names. The scene must outlive this.
class LinkedObjects {
public:
    explicit LinkedObjects(const Scene& scene);

    bool empty() const { return m_indices.empty(); }
    /// The object's index, if a link has this name and an object has it too.
    std::optional<std::uint32_t> find(const Name& name) const;

private:
    std::unordered_map<std::string_view, std::optional<std::uint32_t>> m_indices;
};

} // namespace gridtune
