#pragma once

#include "core/formats/export/drop_in_export.hpp"

#include <QString>

namespace gridtune::ui {

/// What Export has to offer, and where it starts.
struct ExportOffer {
    SceneSnapshot scene;
    Result<TargetChoice> config;            ///< What a config would hold.
    std::optional<Setting> recommended{};   ///< For the config.
    bool hasOwnCode = false;                ///< It is being timed.
    const ExportFormat* language = nullptr; ///< To start in, in place of the one that is remembered.
    const TargetKind* dropIn = nullptr;     ///< To start at.

    /// Whether choosing that language selects a drop-in: as the user last chose, or else unless the game
    /// seems to have a broadphase.
    bool leadsToDropIn(const ExportFormat& format) const;
    /// Whether the scene's setting is for a structure of that kind.
    bool hasSettingFor(const TargetKind& target) const;
    /// That drop-in at the scene's setting, or else at its default.
    TargetChoice untimedChoice(const TargetKind& target) const;
};

bool hasDropIns(const ExportFormat& language);
// Where the user's last choices for that target are remembered.
QString languageSettingOf(const TargetKind& target);
QString dropInSettingOf(const TargetKind& target);

} // namespace gridtune::ui
