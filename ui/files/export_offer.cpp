#include "ui/files/export_offer.hpp"

#include "ui/theme/text.hpp"

#include <QSettings>

namespace gridtune::ui {

bool ExportOffer::leadsToDropIn(const ExportFormat& format) const
{
    const TargetKind& kind = kindOf(scene->grid);
    // The target of a painted scene says little, since a new scene has one before the user has chosen any.
    const bool hasBroadphase = scene->recording || kind.exportFormat == format.name;
    const bool isUsual = !hasBroadphase || std::ranges::count(dropInTargets(), &kind) > 0;
    return !hasOwnCode && QSettings().value(dropInSettingOf(kind), isUsual).toBool();
}

bool ExportOffer::hasSettingFor(const TargetKind& target) const
{
    return kindOf(scene->grid).structure == target.structure;
}

TargetChoice ExportOffer::untimedChoice(const TargetKind& target) const
{
    const TargetChoice choice = withTarget({scene->grid.target, settingOf(scene->grid)}, target);
    return {choice.target, settingOf(choice)};
}

bool hasDropIns(const ExportFormat& language)
{
    return std::ranges::count(dropInLanguages(), &language) > 0;
}

QString languageSettingOf(const TargetKind& target)
{
    return "exportFormats/" + toText(target.name);
}

QString dropInSettingOf(const TargetKind& target)
{
    return "exportsDropIn/" + toText(target.name);
}

} // namespace gridtune::ui
