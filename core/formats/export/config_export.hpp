#pragma once

#include "core/targets/target_kind.hpp"

namespace gridtune {

/// What a game is given.
struct Config {
    const TargetKind& target;
    Bounds world;
    Setting setting; ///< Complete.
    const Layers& layers;
    Numbers numbers;
};

/// A form in which a game can take a config.
struct ExportFormat {
    std::string_view name;
    std::string_view title;
    std::string_view extension;
    std::string (*write)(const Config& config);
};

std::span<const ExportFormat> exportFormats();
/// The error lists the formats that there are.
Result<const ExportFormat*> findExportFormat(std::string_view name);
/// The format that a file's extension stands for, or else null.
const ExportFormat* exportFormatOf(const std::filesystem::path& path);

/// Refuses a setting that the target would read as another.
Result<std::string> exportConfig(const Scene& scene, const ExportFormat& format);

} // namespace gridtune
