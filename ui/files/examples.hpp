#pragma once

#include "core/formats/scene_reader.hpp"

#include <QString>

namespace gridtune::ui {

/// A scene from resources/examples.
struct Example {
    QString name; ///< Of its file.
    QString title;
    QString hint; ///< What to try.

    Result<LoadedScene> load() const;
};

/// The first is what the editor starts with.
std::vector<Example> examples();

} // namespace gridtune::ui
