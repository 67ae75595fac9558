#pragma once

#include "core/formats/export/config_export.hpp"

namespace gridtune {

/// A broadphase in one source file with no dependencies: one of the files of resources/dropins.
struct DropIn {
    const ExportFormat* language = nullptr; ///< One of `dropInLanguages`.
    const TargetKind* target = nullptr;     ///< One of `dropInTargets`, whose rules and parameters it has.

    bool operator==(const DropIn&) const = default;
};

/// The formats of code in which the drop-ins are written.
std::vector<const ExportFormat*> dropInLanguages();
/// `hash`, and then `gridtune`.
std::vector<const TargetKind*> dropInTargets();

/// Refuses a language or a target that has no drop-in, and a 3D scene in a language whose drop-ins are flat.
/// Each error names what was asked for, and lists the choices.
Result<DropIn> findDropIn(std::string_view language, std::string_view target, int dimensions);

/// "spatial hash", "quadtree" or "octree"
std::string_view structureNameOf(const TargetKind& target, int dimensions);

/// The name that is suggested for the file: "broadphase.lua" or "Broadphase.cs".
std::filesystem::path dropInFileName(const ExportFormat& language);

/// The file, with the setting and the scene's world and layers built in. Parameters that the setting leaves
/// out have their initial values. The scene's own target plays no part. `path` is where it will be
/// saved, if that is known.
std::string dropInSource(const DropIn& dropIn, const Scene& scene, const Setting& setting,
                         const std::filesystem::path& path = {});
/// A few lines that show its use in a game loop, with that upkeep and those layers. The file has them too, in
/// a comment.
std::string dropInUsage(const DropIn& dropIn, const Scene& scene, const Setting& setting,
                        const std::filesystem::path& path = {});

} // namespace gridtune
