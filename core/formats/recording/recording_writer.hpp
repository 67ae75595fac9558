#pragma once

#include "core/scene/scene.hpp"

namespace gridtune {

/// Writes a scene's frames as a recording of their bounding boxes and their queries. The numbers read back
/// the same.
class RecordingWriter {
public:
    /// `scene` must outlive it.
    explicit RecordingWriter(const Scene& scene);

    /// With a line of options above it, if the scene has query layers.
    std::string header() const;
    /// A line for each body, and then for each query.
    std::string rowsOf(const Frame& frame) const;

private:
    /// The cells from `xmin` on.
    std::string cellsOf(const Query& query) const;
    /// A cell for each axis, each after a comma.
    std::string cellsOf(std::optional<Point> point) const;

    const Scene& m_scene;
    bool m_hasQueryColumns;
};

} // namespace gridtune
