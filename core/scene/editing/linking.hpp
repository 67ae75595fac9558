#pragma once

// Edits of what things ride on, aim at and chase. None leaves a link that dangles, or a ring of riders.

#include "core/scene/editing/selection.hpp"

namespace gridtune {

enum class LinkKind { Attach, Aim, Chase };
inline constexpr std::array linkKinds{LinkKind::Attach, LinkKind::Aim, LinkKind::Chase};

/// The id that the thing's link of this kind names. Null if it has none.
const Name* linkOf(const Object& object, LinkKind kind);
const Name* linkOf(const Emitter& emitter, LinkKind kind);
const Name* linkOf(const SceneQuery& query, LinkKind kind);

/// Those of `selection` that can have such a link. Anything can ride, emitters and rays can aim, and objects
/// and stock emitters can chase.
Selection linkable(const Scene& scene, Selection selection, LinkKind kind);

/// Links those of the selection that can be linked, apart from `target` itself, to the object with that
/// index. The link replaces any motion that it rules out, and a new rider stays where it is in the frame
/// shown. Without a `chaseSpeed`, a chaser keeps its own.
Result<> setLink(Scene& scene, const Selection& selection, LinkKind kind, std::size_t target,
                 const Sight& sight, std::optional<double> chaseSpeed = {});
/// A rider stays where it is in the frame shown, and a chaser goes back to its start.
void clearLink(Scene& scene, const Selection& selection, LinkKind kind, const Sight& sight);
/// Ends every link to one of these objects in the same way.
void clearLinksTo(Scene& scene, const std::set<std::size_t>& objects, const Sight& sight);

/// Has every object of a layer carry the query with this index, from its own place. With no layer, a query
/// that one carried stays where it is made first in the frame shown.
void setCarrierLayer(Scene& scene, std::size_t query, std::optional<Layer> layer, const Sight& sight);

/// The links to the object follow it.
void renameObject(Scene& scene, std::size_t object, const Name& id);
/// Of the object with this id.
Result<std::size_t> findObject(const Scene& scene, std::string_view id);

/// A short list of objects to offer for a link: a lone selected one, those with a name, those on a path, and
/// the rest if they are few.
std::vector<std::size_t> likelyLinkTargets(const Scene& scene, const Selection& selection);

} // namespace gridtune
