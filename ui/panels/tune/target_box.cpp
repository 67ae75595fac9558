#include "ui/panels/tune/target_box.hpp"

#include "core/tuning/wording.hpp"
#include "ui/theme/widgets.hpp"

namespace gridtune::ui {

QString choiceText(const TargetChoice& choice)
{
    const TargetKind& kind = kindOf(choice);
    return choiceText(kind.name, kind.parameters, settingOf(choice));
}

QString choiceText(std::string_view name, Parameters parameters, const Setting& setting)
{
    const QString values = toText(settingText(parameters, setting));
    return values.isEmpty() ? toText(name) : TargetBox::tr("%1 at %2").arg(toText(name), values);
}

QString builtInText(const TargetChoice& choice)
{
    return (kindOf(choice).isTimed() ? TargetBox::tr("the library %1") : TargetBox::tr("the model of %1"))
        .arg(choiceText(choice));
}

TargetBox::TargetBox(std::string_view TargetKind::* caption) : m_caption(caption)
{
    setAccessibleName(tr("Implementation"));
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setToolTip(tr("The implementation that the setting is meant for"));
    for (const TargetKind& kind : targetKinds()) {
        addItem(toText(kind.*m_caption), toText(kind.name));
        setItemData(count() - 1, toText(kind.description), Qt::ToolTipRole);
    }
    connect(this, &QComboBox::activated, this,
            [this] { emit chosen(currentData().toString().toStdString()); });
}

void TargetBox::showTarget(const std::string& name, int dimensions)
{
    setCurrentIndex(findData(toText(kindOf({name}).name)));
    for (int index = 0; index < count(); ++index) {
        const TargetKind& kind = targetKinds()[index];
        const bool fits = dimensions <= kind.mostDimensions;
        setItemText(index, fits ? toText(kind.*m_caption) : tr("%1 (2D only)").arg(toText(kind.name)));
        setItemEnabled(this, index, fits);
    }
    fitListOf(this);
}

} // namespace gridtune::ui
