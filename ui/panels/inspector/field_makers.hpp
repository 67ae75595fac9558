#pragma once

// Builds a Field from the path of members that leads to a value, such as &Object::at, &Point::x.
// The field reads and writes that value in every selected object or emitter, or in the scene.

#include "ui/panels/inspector/property.hpp"
#include "ui/panels/inspector/property_text.hpp"

namespace gridtune::ui {

template <class Owner, class Visit>
void readEach(const Scene& scene, const Selection& selection, const Visit& visit)
{
    if constexpr (std::is_same_v<Owner, Object>) {
        for (const std::size_t index : selection.objects)
            visit(*scene.objects[index]);
    } else if constexpr (std::is_same_v<Owner, Emitter>) {
        for (const std::size_t index : selection.emitters)
            visit(scene.emitters[index]);
    } else {
        visit(scene);
    }
}

template <class Owner, class Change>
void changeEach(Draft& draft, const Change& change)
{
    if constexpr (std::is_same_v<Owner, Object>) {
        for (const std::size_t index : draft.selection.objects) {
            Object object = *draft.scene.objects[index];
            change(object);
            if (object != *draft.scene.objects[index])
                draft.scene.objects[index] = std::make_shared<const Object>(std::move(object));
        }
    } else if constexpr (std::is_same_v<Owner, Emitter>) {
        for (const std::size_t index : draft.selection.emitters)
            change(draft.scene.emitters[index]);
    } else {
        change(draft.scene);
    }
}

/// `access` leads from an owner to its value, and `show` and `parse` between that and text.
template <class Owner, class Value, class Access, class Show, class Parse>
Field makeField(const Access& access, const Show& show, const Parse& parse)
{
    const auto read = [=](const Scene& scene, const Selection& selection) {
        const Value* first = nullptr;
        bool same = true;
        readEach<Owner>(scene, selection, [&](const Owner& owner) {
            first = first ? first : &access(owner);
            same = same && access(owner) == *first;
        });
        return first && same ? std::optional<QString>(show(*first)) : std::nullopt;
    };
    const auto write = [=](Draft& draft, const QString& text) {
        Value value{};
        return parse(text, value).map([&] {
            changeEach<Owner>(draft, [&](Owner& owner) { access(owner) = value; });
        });
    };
    return {read, write};
}

template <class Owner, class First, class... Rest>
Field textField(First Owner::* first, Rest... rest)
{
    const auto access = [=](auto& owner) -> auto& { return ((owner.*first).*....*rest); };
    using Value = std::remove_reference_t<decltype(access(std::declval<Owner&>()))>;
    return makeField<Owner, Value>(
        access, [](const Value& value) { return fieldText(value); },
        [](const QString& text, Value& value) { return readField(text, value); });
}

/// `values[i]` is shown as `choices[i]`.
template <class Owner, class Value>
Field choiceField(Value Owner::* member, const std::vector<Value>& values, const QStringList& choices)
{
    Field field = makeField<Owner, Value>(
        [=](auto& owner) -> auto& { return owner.*member; },
        [=](const Value& value) { return choices.value(std::ranges::find(values, value) - values.begin()); },
        [=](const QString& text, Value& value) {
            value = values.at(choices.indexOf(text));
            return Result<>();
        });
    field.choices = choices;
    return field;
}

inline Field named(Field field, const QString& part, const std::optional<QString>& prefix = {})
{
    field.part = part;
    field.prefix = prefix.value_or(part);
    return field;
}

inline Field orElse(Field field, const QString& placeholder)
{
    field.placeholder = placeholder;
    return field;
}

template <class... Path>
std::vector<Field> pointFields(const Scene& scene, Path... path)
{
    std::vector fields{named(textField(path..., &Point::x), "x"), named(textField(path..., &Point::y), "y")};
    if (scene.dimensions() == 3)
        fields.push_back(named(textField(path..., &Point::z), "z"));
    return fields;
}

} // namespace gridtune::ui
