#pragma once

// The parts that `propertiesOf` is made of.

#include "core/scene/editing/linking.hpp"
#include "ui/panels/inspector/property.hpp"

namespace gridtune::ui {

// Each is for a selection that holds only things of its kind.
Properties objectProperties(const Workspace& workspace);
Properties emitterProperties(const Workspace& workspace);
Properties queryProperties(const Workspace& workspace);

Property layerProperty(const Scene& scene);
/// The id of the object that the selected things are linked to. It acts on those that can have the link.
Property linkProperty(const Workspace& workspace, LinkKind kind);
/// For objects or for emitters, unless their layers sweep them anyway.
void addSweptProperty(Properties& rows, const Scene& scene, const Selection& selection);
/// Whether every selected thing has such a link.
bool areAllLinked(const Scene& scene, const Selection& selection, LinkKind kind);

QStringList layerTitles(const Scene& scene);
/// In the order of Edge.
QStringList edgeTitles();

} // namespace gridtune::ui
