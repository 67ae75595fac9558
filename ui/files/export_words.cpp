#include "ui/files/export_words.hpp"

#include "core/tuning/wording.hpp"
#include "ui/document/document.hpp"
#include "ui/panels/tune/target_box.hpp"
#include "ui/theme/text.hpp"

namespace gridtune::ui {
namespace {

QString capitalised(const QString& text)
{
    return text.left(1).toUpper() + text.mid(1);
}

} // namespace

QString ExportWords::title(const TargetKind& target, int dimensions)
{
    return capitalised(tr("%1 drop-in").arg(toText(structureNameOf(target, dimensions))));
}

QString ExportWords::languagesOf(const TargetKind& target, int dimensions)
{
    QStringList titles;
    for (const ExportFormat* language : dropInLanguages()) {
        if (findDropIn(language->name, target.name, dimensions))
            titles.append(toText(language->title));
    }
    const QString last = titles.takeLast();
    return titles.empty() ? tr("Choose %1 as the language").arg(last)
                          : tr("Choose %1 or %2 as the language").arg(titles.join(", "), last);
}

QString ExportWords::setting(const TargetChoice& choice)
{
    const QString values = capitalised(toText(settingText(kindOf(choice).parameters, choice.setting)));
    return (updatesInPlace(choice.setting) ? tr("%1, update what moved") : tr("%1, rebuild every frame"))
        .arg(values);
}

QString ExportWords::config(const Result<TargetChoice>& choice)
{
    return choice ? tr("For %1").arg(choiceText(*choice)) : QString();
}

QString ExportWords::cost(const TuningOption& option)
{
    return tr("%1/frame").arg(toText(millisecondsText(option.cost, true)));
}

QString ExportWords::gain(const TuningOption& option, const DropInTimes& times)
{
    const double other = times.best.back().cost;
    return option.cost > 0 && other > nearBestRatio * option.cost
               ? tr("%1× faster").arg(toText(ratioText(other / option.cost)))
               : QString();
}

QString ExportWords::progress(const ExportFormat& language)
{
    return tr("Finding the best setting of each drop-in, in %1...").arg(toText(language.title));
}

QString ExportWords::timing(const TuningOption& option, const DropInTimes& times)
{
    const QString timed =
        (option.sceneRatios.empty()
             ? tr("Timed on your scene in %1. The file has this setting, your world and your layers built "
                  "in.")
             : tr("Tuned for all your scenes in %1. The time, the world and the layers are this scene's."))
            .arg(toText(times.runtime));
    return option.misses.missed == 0 ? timed
                                     : tr("%1 It misses %2.").arg(timed, toText(missesText(option.misses)));
}

QString ExportWords::failure(Error error)
{
    // A runtime's own error may fill a page.
    constexpr int mostLines = 4;
    error.cause = toText(error.cause).section('\n', 0, mostLines - 1).toStdString();
    return sentenceOf(error);
}

} // namespace gridtune::ui
