#include "ui/files/code_offers.hpp"

#include "core/formats/export/config_export.hpp"
#include "core/tuning/wording.hpp"
#include "ui/document/document.hpp"
#include "ui/theme/widgets.hpp"

#include <QFile>

namespace gridtune::ui {

CodeDialog::Contents CodeOffers::configsOf(const Scene& scene, const std::optional<Setting>& recommended)
{
    std::vector<CodeDialog::Choice> choices;
    for (const ExportFormat& format : exportFormats()) {
        const auto text = exportConfig(scene, format);
        choices.push_back(
            {toText(format.name), toText(format.title), toText(text.value_or("")),
             text ? QString() : tr("This cannot be exported: %1.").arg(messageOf(text.error()))});
    }
    const TargetKind& kind = kindOf(scene.grid);
    const QString setting = toText(settingText(kind.parameters, settingOf(scene.grid)));
    CodeDialog::Contents contents{.title = tr("Export Config"),
                                  .label = tr("Format"),
                                  .setting = "exportFormats/" + toText(kind.name),
                                  .choices = std::move(choices),
                                  .remark = setting.isEmpty()
                                                ? tr("For %1").arg(toText(kind.title))
                                                : tr("For %1: %2").arg(toText(kind.title), setting),
                                  .usual = toText(kind.exportFormat)};
    if (recommended) {
        contents.lead = tr("This is your current setting. The recommendation is %1.")
                            .arg(toText(settingText(kind.parameters, *recommended)));
        contents.detour = tr("&Apply the Recommendation");
    }
    return contents;
}

CodeDialog::Contents CodeOffers::recorders()
{
    std::vector<CodeDialog::Choice> choices{
        {"gridtune_recorder.hpp", tr("C++")},
        {"GridtuneRecorder.cs", tr("C# and Unity")},
        {"gridtune_recorder.gd", tr("GDScript")},
        {"gridtune_recorder.mjs", tr("JavaScript, quadtree-js and quadtree-ts")},
        {"gridtune_recorder.lua", tr("Lua and LÖVE")}};
    for (CodeDialog::Choice& choice : choices) {
        if (QFile file(":/recorders/" + choice.key); file.open(QIODevice::ReadOnly))
            choice.code = QString::fromUtf8(file.readAll());
        else
            choice.problem = file.errorString();
    }
    return {tr("Record from Your Game"),
            tr("Language"),
            "recorder",
            std::move(choices),
            tr("One file, with no dependencies"),
            tr("Save this file into your game, and call it as its first lines show. Play a busy half minute. "
               "Then drop the recording that it wrote on gridtune's window.")};
}

} // namespace gridtune::ui
