#include "app/sweep_options.hpp"

#include <set>

namespace gridtune::app {
namespace {

void join(std::vector<TypedValues>& lists, TypedValues more)
{
    if (const auto same = std::ranges::find(lists, more.name, &TypedValues::name); same != lists.end())
        std::ranges::move(more.texts, std::back_inserter(same->texts));
    else
        lists.push_back(std::move(more));
}

using ParameterSearch = std::function<Result<const Parameter*>(std::string_view name)>;

Result<std::vector<ListedValues>> listedValuesOf(std::span<const TypedValues> typed,
                                                 const ParameterSearch& find)
{
    // Two spellings of one name make one list.
    std::vector<TypedValues> lists;
    for (const TypedValues& list : typed) {
        auto parameter = find(list.name);
        if (!parameter) {
            parameter.error().place = list.option;
            return fail(parameter.error());
        }
        join(lists, {(*parameter)->name, list.option, list.texts});
    }
    std::vector<ListedValues> listed;
    for (const TypedValues& list : lists) {
        auto values = checkValues(**find(list.name), list);
        if (!values)
            return fail(values.error());
        listed.push_back(std::move(*values));
    }
    return listed;
}

} // namespace

Result<std::vector<TypedValues>> typedValuesOf(const Request& request)
{
    std::vector<TypedValues> lists;
    for (const auto& [option, text] : request.repeatedOptions) {
        const auto assignment = parseAssignment(option, text);
        auto texts = assignment.and_then([](const Assignment& given) { return expandList(given.text); });
        if (!texts)
            return fail(texts.error().cause, option);
        join(lists, {assignment->name, option, std::move(*texts)});
    }
    return lists;
}

Result<ListedValues> checkValues(const Parameter& parameter, const TypedValues& typed)
{
    std::set<double> numbers;
    std::set<std::string> seenWords;
    std::vector<ParameterValue> words;
    for (const std::string& text : typed.texts) {
        const auto value = parseValue(parameter, text);
        if (!value)
            return fail(value.error().cause, placeOf(typed.option, parameter));
        if (value->isNumber())
            numbers.insert(value->number());
        else if (seenWords.insert(value->text()).second)
            words.push_back(*value);
    }
    ListedValues listed{parameter.name, {numbers.begin(), numbers.end()}};
    std::ranges::move(words, std::back_inserter(listed.values));
    return listed;
}

Result<std::vector<ListedValues>> listedValuesFor(const TargetKind& kind, std::span<const TypedValues> typed)
{
    return listedValuesOf(typed, [&](std::string_view name) { return parameterOf(kind, name); });
}

Result<std::vector<ListedValues>> listedValuesFor(const Adapter& adapter, std::span<const TypedValues> typed)
{
    auto lists = listedValuesOf(typed, [&](std::string_view name) {
        return findParameter(adapter.parameters(), name, adapter.name());
    });
    if (!lists)
        return lists;
    for (auto& [name, values] : *lists) {
        for (ParameterValue& value : values) {
            const auto entry = adapter.check(name, value);
            if (!entry)
                return fail(entry.error().cause, "--sweep " + name);
            value = entry->value;
        }
    }
    return lists;
}

} // namespace gridtune::app
