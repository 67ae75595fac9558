#pragma once

#include "core/formats/export/config_export.hpp"

namespace gridtune {

/// Refuses to write a config in `format` under a name that stands for anything else, such as "level.gridtune"
/// or "config.py", or over a scene or a recording of any name. An extension that says nothing is allowed.
Result<> checkConfigDestination(const std::filesystem::path& destination, const ExportFormat& format);
/// The same for a drop-in.
Result<> checkDropInDestination(const std::filesystem::path& destination, const ExportFormat& language);

} // namespace gridtune
