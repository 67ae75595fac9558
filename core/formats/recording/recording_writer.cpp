#include "core/formats/recording/recording_writer.hpp"

#include "core/formats/recording/packed_rows.hpp"
#include "core/formats/text/field.hpp"
#include "core/formats/text/words.hpp"
#include "core/scene/playback.hpp"

#include <fmt/format.h>

namespace gridtune {

RecordingWriter::RecordingWriter(const Scene& scene)
    : m_scene(scene),
      m_hasQueryColumns(!scene.queries.empty() ||
                        (scene.recording && scene.recording->source->hasQueryColumn()))
{
    for (Layer layer = 0; layer < scene.layers.count(); ++layer)
        m_hasQueryColumns = m_hasQueryColumns || scene.layers.isPassive(layer);
}

std::string RecordingWriter::header() const
{
    std::string options;
    for (Layer layer = 0; layer < m_scene.layers.count(); ++layer) {
        const std::string& name = m_scene.layers.name(layer);
        if (m_scene.layers.isQuery(layer) && name.find_first_of("\r\n") == std::string::npos)
            options += " --query-layer " + asOneWord(name);
    }
    const bool is3d = m_scene.dimensions() == 3;
    std::string text = options.empty() ? "" : '#' + options + '\n';
    text += is3d ? "frame,id,layer,xmin,ymin,zmin,xmax,ymax,zmax" : "frame,id,layer,xmin,ymin,xmax,ymax";
    if (m_hasQueryColumns)
        text += is3d ? ",query,x,y,z,radius,to_x,to_y,to_z,k" : ",query,x,y,radius,to_x,to_y,k";
    return text + '\n';
}

std::string RecordingWriter::rowsOf(const Frame& frame) const
{
    const std::string number = numberText(frame.number);
    const std::string noQuery(2 * frame.dimensions() + 2, ',');
    std::string rows;
    for (const Body& body : frame.bodies) {
        const Bounds box = boundsOf(body);
        rows +=
            number + ',' + csvField(nameOf(m_scene, body)) + ',' + csvField(frame.layers.name(body.layer));
        rows += cellsOf(box.min) + cellsOf(box.max);
        if (m_hasQueryColumns)
            rows += (body.queries() ? ",self" : ",") + noQuery;
        rows += '\n';
    }
    for (const Query& query : frame.queries)
        rows += fmt::format("{},{},{}{}\n", number,
                            query.owner ? csvField(nameOf(m_scene, frame.bodies[*query.owner])) : "",
                            csvField(frame.layers.name(query.layer)), cellsOf(query));
    return rows;
}

std::string RecordingWriter::cellsOf(const Query& query) const
{
    const std::string none = cellsOf(std::nullopt);
    if (const auto* ray = std::get_if<RayQuery>(&query.form))
        return fmt::format("{0}{0},{1}{2},{3},", none,
                           rowKindNames.of(ray->stopsAtFirst ? RowKind::First : RowKind::Ray),
                           cellsOf(ray->ray.from), cellsOf(ray->ray.to));
    if (const auto* nearest = std::get_if<NearestQuery>(&query.form))
        return fmt::format("{0}{0},nearest{1},{2}{0},{3}", none, cellsOf(nearest->at),
                           std::isinf(nearest->range) ? "" : numberText(nearest->range), nearest->count);
    const Geometry& shape = std::get<OverlapQuery>(query.form).shape;
    if (const auto* ball = std::get_if<Ball>(&shape))
        return fmt::format("{0}{0},overlap{1},{2}{0},", none, cellsOf(ball->center),
                           numberText(ball->radius));
    return fmt::format("{1}{2},overlap{0},{0},", none, cellsOf(boundsOf(shape).min),
                       cellsOf(boundsOf(shape).max));
}

std::string RecordingWriter::cellsOf(std::optional<Point> point) const
{
    std::string cells;
    for (int axis = 0; axis < m_scene.dimensions(); ++axis)
        cells += ',' + (point ? numberText((*point)[axis]) : "");
    return cells;
}

} // namespace gridtune
