#pragma once

#include "core/scene/scene.hpp"

#include <span>

namespace gridtune {

/// A form in which a game can take a scene's world, setting and layers.
struct ExportFormat {
    std::string_view name;
    std::string_view title;
    std::string_view extension;
    std::string (*write)(const Scene& scene);
};

std::span<const ExportFormat> exportFormats();
/// The error lists the formats that there are.
Result<const ExportFormat*> findExportFormat(std::string_view name);

} // namespace gridtune
