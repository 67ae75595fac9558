#include "ui/panels/tune/target_box.hpp"

#include "ui/theme/widgets.hpp"

namespace gridtune::ui {

TargetBox::TargetBox(std::string_view TargetKind::* caption) : m_caption(caption)
{
    setAccessibleName(tr("Target"));
    setToolTip(tr("The implementation that the setting is meant for"));
    for (const TargetKind& kind : targetKinds())
        addItem(toText(kind.*m_caption), toText(kind.name));
    connect(this, &QComboBox::activated, this,
            [this] { emit chosen(currentData().toString().toStdString()); });
}

void TargetBox::showTarget(const std::string& name, int dimensions)
{
    setCurrentIndex(findData(toText(name)));
    for (int index = 0; index < count(); ++index) {
        const TargetKind& kind = targetKinds()[index];
        const bool fits = dimensions <= kind.mostDimensions;
        setItemText(index, fits ? toText(kind.*m_caption) : tr("%1 (2D only)").arg(toText(kind.name)));
        setItemEnabled(this, index, fits);
    }
}

} // namespace gridtune::ui
