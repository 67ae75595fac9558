#include "ui/document/setting_edits.hpp"

namespace gridtune::ui {

TargetChoice withValues(TargetChoice choice, const Setting& values)
{
    for (const Parameter& parameter : kindOf(choice).parameters) {
        const ParameterValue* value = values.find(parameter.name);
        if (!value || *value == valueOf(parameter, choice.setting))
            continue;
        if (parameter.isOptional && *value == parameter.initial)
            choice.setting.erase(parameter.name);
        else
            choice.setting.set(parameter.name, *value);
    }
    return choice;
}

Draft withValues(Draft draft, const Setting& values)
{
    draft.scene.grid = withValues(draft.scene.grid, values);
    return draft;
}

void applySetting(Document& document, const Setting& values)
{
    document.applyOrReport(Document::tr("Change Setting"), withValues(document.draft(), values));
}

void applyTarget(Document& document, const TargetKind& kind)
{
    Draft draft = document.draft();
    if (draft.scene.grid.target != kind.name)
        draft.scene.grid = withTarget(draft.scene.grid, kind);
    document.applyOrReport(Document::tr("Change Implementation"), std::move(draft));
}

void applyChoice(Document& document, const TargetChoice& choice)
{
    Draft draft = document.draft();
    const bool isSameKind = &kindOf(choice) == &kindOf(draft.scene.grid);
    draft.scene.grid = isSameKind ? TargetChoice{draft.scene.grid.target, choice.setting} : choice;
    document.applyOrReport(isSameKind ? Document::tr("Change Setting")
                                      : Document::tr("Change Implementation"),
                           std::move(draft));
}

} // namespace gridtune::ui
