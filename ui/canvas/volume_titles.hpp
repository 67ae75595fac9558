#pragma once

#include "core/scene/volume.hpp"

#include <QCoreApplication>

namespace gridtune::ui {

class VolumeTitles {
    Q_DECLARE_TR_FUNCTIONS(VolumeTitles)

public:
    static QString of(Volume volume, int dimensions)
    {
        // In the order of Volume.
        const std::array titles{tr("AABB"), dimensions == 3 ? tr("Sphere") : tr("Circle"), tr("Oriented box"),
                                dimensions == 3 ? tr("14-DOP") : tr("8-DOP"), tr("Convex hull")};
        return titles[static_cast<std::size_t>(volume)];
    }
};

} // namespace gridtune::ui
