#include "ui/tools/tool.hpp"

#include "core/scene/contact.hpp"
#include "core/scene/editing/picking.hpp"
#include "ui/canvas/mark_painter.hpp"

#include <cmath>

namespace gridtune::ui {

bool isDragIn(const ViewTransform& view, Point from, Point to)
{
    return lengthOf(view.projection().flat(to - from)) > view.toWorld(4);
}

Layer Tool::paintLayer() const
{
    const Layer layer = workspace().layerView.active();
    if (!workspace().sight().shows(layer))
        workspace().layerView.setHidden(layer, false);
    return layer;
}

bool Tool::canReachSlice()
{
    if (view().isSliceEdgeOn())
        emit remarked(tr("The slice is edge-on. Turn the view, or slice across another axis."));
    return !view().isSliceEdgeOn();
}

std::vector<Selection> Tool::thingsUnder(Point at) const
{
    return thingsAt(document().scene(), workspace().sight(), tipAt(at), view().toWorld(emitterMarkSize));
}

std::optional<std::size_t> Tool::objectAt(Point at, const Selection& passedOver) const
{
    return linkTargetAt(document().scene(), workspace().sight(), tipAt(at), passedOver);
}

Point Tool::withThirdSide(Point size) const
{
    if (const int axis = view().slice().axis; dimensions() == 3)
        size[axis] = std::min(size[(axis + 1) % axisCount], size[(axis + 2) % axisCount]);
    return size;
}

const Body* Tool::playedBodyTouching(const Geometry& area) const
{
    const Sight sight = workspace().sight();
    for (const Body& body : workspace().live.shown()->result.frame.bodies) {
        if (body.origin != Origin::Object && sight.shows(body.layer) &&
            touches(area, sight.projection.flat(body.geometry)))
            return &body;
    }
    return nullptr;
}

double smallSizeIn(const Bounds& world)
{
    const double size = longestSideOf(world) / 160;
    const double unit = std::pow(10, std::floor(std::log10(std::max(size, 1e-6))));
    return std::max(1.0, std::round(size / unit)) * unit;
}

} // namespace gridtune::ui
