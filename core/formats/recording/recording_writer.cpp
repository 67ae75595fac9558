#include "core/formats/recording/recording_writer.hpp"

#include "core/formats/text/field.hpp"
#include "core/scene/playback.hpp"

namespace gridtune {

std::string boxesHeader(int dimensions)
{
    return dimensions == 3 ? "frame,id,layer,xmin,ymin,zmin,xmax,ymax,zmax\n"
                           : "frame,id,layer,xmin,ymin,xmax,ymax\n";
}

std::string boxesRows(const Scene& scene, const Frame& frame)
{
    const std::string number = numberText(frame.number);
    std::string rows;
    for (const Body& body : frame.bodies) {
        rows += number + ',' + csvField(nameOf(scene, body)) + ',' + csvField(frame.layers.name(body.layer));
        const Bounds box = boundsOf(body.geometry);
        for (const Point corner : {box.min, box.max}) {
            for (int axis = 0; axis < frame.dimensions(); ++axis)
                rows += ',' + numberText(corner[axis]);
        }
        rows += '\n';
    }
    return rows;
}

} // namespace gridtune
