#pragma once

#include "ui/document/document.hpp"

namespace gridtune::ui {

/// The plane that shows its cells and that tools draw on. A 2D scene is all on this one.
struct Slice {
    int axis = 2; ///< That it lies across.
    double at = 0;

    /// An offset in x and y, laid along the slice.
    Point along(Point offset) const;
    Point onto(Point point) const;
    Bounds onto(const Bounds& bounds) const { return {onto(bounds.min), onto(bounds.max)}; }
    bool operator==(const Slice&) const = default;
};

/// Where the user looks at the scene from, and where the slice is. It is not saved, and not undone.
class Viewpoint : public QObject {
    Q_OBJECT

public:
    enum class Preset { Orbit, Top, Front, Side };

    explicit Viewpoint(const Document& document);

    bool is3d() const { return m_document.scene().dimensions() == 3; }
    /// The plain one for a 2D scene, which is also how a 3D one looks from straight below.
    Projection projection() const;
    /// Whether a 2D scene is shown upside down, so that y points up.
    bool isMirrored() const { return m_yUp && !is3d(); }
    /// In 3D, z points up unless y does.
    int upAxis() const { return m_yUp ? 1 : 2; }
    void setYUp(bool up);

    /// The one that it was given last, or `Orbit` once it has been turned.
    Preset preset() const { return m_preset; }
    /// Also turns the slice to face the viewer, or for `Orbit` to lie level.
    void setPreset(Preset preset);
    /// In degrees: around the up axis, and toward the view from above.
    void turn(double yaw, double pitch);

    Slice slice() const;
    /// From 0 at the world's minimum to 1 at its maximum. Each axis keeps its own.
    double sliceShare() const { return m_sliceShares[m_sliceAxis]; }
    void setSliceShare(double share);
    void setSliceAxis(int axis);

    /// Whether the canvas outlines each object's bounding volume.
    bool showsVolumes() const { return m_showsVolumes; }
    void setShowsVolumes(bool shown);
    /// Whether it draws the three fitted spheres around the object that is asked about.
    bool showsSphereFits() const { return m_showsSphereFits; }
    void setShowsSphereFits(bool shown);
    bool showsQueries() const { return m_showsQueries; }
    void setShowsQueries(bool shown);
    bool showsLegend() const { return m_showsLegend; }
    void setShowsLegend(bool shown);
    /// With large text and thick lines, for a projector.
    bool isPresenting() const { return m_isPresenting; }
    void setPresenting(bool presenting);

signals:
    void changed();
    /// After `changed`, when the view has jumped, and the world should be fitted again.
    void jumped();

private:
    const Document& m_document;
    bool m_yUp = false;
    Preset m_preset = Preset::Orbit;
    double m_yaw = 0;
    double m_pitch = 0;
    int m_sliceAxis = 2;
    Point m_sliceShares = diagonal(0.5, 3);
    bool m_showsVolumes = false;
    bool m_showsSphereFits = false;
    bool m_showsQueries = true;
    bool m_showsLegend = true;
    bool m_isPresenting = false;
};

} // namespace gridtune::ui
