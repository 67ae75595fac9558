#pragma once

// Builds a Field from the path of members that leads to a value, such as &Object::at, &Point::x.
// The field reads and writes that value in every selected object, emitter or query, or in the scene.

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
    } else if constexpr (std::is_same_v<Owner, SceneQuery>) {
        for (const std::size_t index : selection.queries)
            visit(scene.queries[index]);
    } else {
        visit(scene);
    }
}

template <class Owner, class Change>
void changeEach(Draft& draft, const Change& change)
{
    if constexpr (std::is_same_v<Owner, Scene>) {
        change(draft.scene);
    } else {
        changeSelected(draft.scene, draft.selection, [&]<class Thing>(Thing& thing) {
            if constexpr (std::is_same_v<Thing, Owner>)
                change(thing);
        });
    }
}

/// `access` gives a pointer to an owner's value, or null if it has none, which reads as an empty field.
/// `show` and `parse` lead between a value and text.
template <class Owner, class Value, class Access, class Show, class Parse>
Field makeField(const Access& access, const Show& show, const Parse& parse)
{
    const auto read = [=](const Scene& scene, const Selection& selection) -> std::optional<QString> {
        std::optional<const Value*> first;
        bool same = true;
        readEach<Owner>(scene, selection, [&](const Owner& owner) {
            const Value* value = access(owner);
            first = first.value_or(value);
            same = same && (value && *first ? *value == **first : value == *first);
        });
        if (!first || !same)
            return std::nullopt;
        return *first ? show(**first) : QString();
    };
    const auto write = [=](Draft& draft, const QString& text) {
        Value value{};
        return parse(text, value).map([&] {
            changeEach<Owner>(draft, [&](Owner& owner) {
                if (Value* own = access(owner))
                    *own = value;
            });
        });
    };
    return {read, write};
}

template <class Owner, class Access>
Field textFieldAt(const Access& access)
{
    using Value = std::remove_pointer_t<decltype(access(std::declval<Owner&>()))>;
    return makeField<Owner, Value>(
        access, [](const Value& value) { return fieldText(value); },
        [](const QString& text, Value& value) { return readField(text, value); });
}

template <class Owner, class First, class... Rest>
Field textField(First Owner::* first, Rest... rest)
{
    return textFieldAt<Owner>([=](auto& owner) { return &((owner.*first).*....*rest); });
}

/// `values[i]` is shown as `choices[i]`.
template <class Owner, class Value, class Access>
Field choiceFieldAt(const Access& access, const std::vector<Value>& values, const QStringList& choices)
{
    Field field = makeField<Owner, Value>(
        access,
        [=](const Value& value) { return choices.value(std::ranges::find(values, value) - values.begin()); },
        [=](const QString& text, Value& value) {
            value = values.at(choices.indexOf(text));
            return Result<>();
        });
    field.choices = choices;
    return field;
}

template <class Owner, class Value>
Field choiceField(Value Owner::* member, const std::vector<Value>& values, const QStringList& choices)
{
    return choiceFieldAt<Owner>([=](auto& owner) { return &(owner.*member); }, values, choices);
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

/// `fieldOf` makes one from a member of Point.
template <class FieldOf>
std::vector<Field> axisFields(int dimensions, const FieldOf& fieldOf)
{
    std::vector fields{named(fieldOf(&Point::x), "x"), named(fieldOf(&Point::y), "y")};
    if (dimensions == 3)
        fields.push_back(named(fieldOf(&Point::z), "z"));
    return fields;
}

template <class... Members>
std::vector<Field> pointFields(const Scene& scene, Members... members)
{
    return axisFields(scene.dimensions(), [=](auto axis) { return textField(members..., axis); });
}

} // namespace gridtune::ui
