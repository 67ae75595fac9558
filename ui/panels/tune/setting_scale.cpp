#include "ui/panels/tune/setting_scale.hpp"

#include "core/targets/target.hpp"

namespace gridtune::ui {

int SettingScale::valueIn(const Scene& scene) const
{
    return settingOf(scene.grid).*value;
}

Draft SettingScale::withValue(Draft draft, int newValue) const
{
    if (newValue != valueIn(draft.scene))
        draft.scene.grid.*choice = newValue;
    return draft;
}

int SettingScale::stopOf(int number) const
{
    return static_cast<int>(std::ranges::upper_bound(stops, number) - stops.begin()) - 1;
}

int SettingScale::stepped(int number, bool up) const
{
    const int stop = up ? stopOf(number) + 1 : stopOf(number - 1);
    return stop >= 0 && stop < std::ssize(stops) ? stops[stop] : number;
}

const SettingScale& depthScale()
{
    static constexpr std::array stops{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    static constexpr SettingScale scale{&Setting::maxDepth, &TargetChoice::maxDepth, stops};
    return scale;
}

const SettingScale& limitScale()
{
    // A limit's effect goes with its ratio to the last, so the steps widen.
    static constexpr std::array stops{1,  2,  3,  4,  5,  6,   7,   8,   10,  12,  16,  20,
                                      24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024};
    static constexpr SettingScale scale{&Setting::cellLimit, &TargetChoice::cellLimit, stops};
    return scale;
}

void applySetting(Document& document, Setting setting)
{
    document.applyOrReport(Document::tr("Change Setting"),
                           limitScale().withValue(depthScale().withValue(document.draft(), setting.maxDepth),
                                                  setting.cellLimit));
}

} // namespace gridtune::ui
