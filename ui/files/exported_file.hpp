#pragma once

#include "core/formats/export/config_export.hpp"

#include <QString>

namespace gridtune::ui {

/// What Export writes: a config, or a drop-in at some setting.
struct ExportedFile {
    const ExportFormat* format = nullptr;
    std::optional<TargetChoice> dropIn{}; ///< With a complete setting.

    /// The name that is suggested for it.
    QString name() const;
    /// A drop-in takes only the world and the layers from the scene.
    Result<std::string> textFor(const Scene& scene, const std::filesystem::path& path = {}) const;
};

} // namespace gridtune::ui
