#include "core/scene/link_check.hpp"

#include "core/base/limits.hpp"
#include "core/scene/links.hpp"

#include <fmt/format.h>

namespace gridtune {
namespace {

/// `list` and `index` are the item's place in a scene file.
template <class Item>
Result<> checkLinksOf(const Item& item, const LinkedObjects& linked, std::string_view list, std::size_t index)
{
    Result<> verdict;
    forEachLink(item, [&](std::string_view key, const Name& name) {
        const auto place = [&] { return fmt::format("{}[{}].{}", list, index, key); };
        if (!linked.find(name))
            verdict = fail("the scene has no object with the id " + inQuotes(name.text), place());
        else if (name.text == item.id.text)
            verdict = fail("must name another object, not this one", place());
    });
    return verdict;
}

/// Every link names an object.
Result<> checkCarriersOf(const Scene& scene, const LinkedObjects& linked, std::size_t index)
{
    const auto refuse = [&](std::string cause) {
        return fail(std::move(cause), fmt::format("objects[{}].attach_to", index));
    };
    std::size_t below = index;
    for (std::size_t count = 0; count <= limits::carriers; ++count) {
        const auto* attachment = std::get_if<Attachment>(&scene.objects[below]->guidance);
        if (!attachment)
            return {};
        below = linked.find(attachment->carrier).value();
        if (below == index)
            return refuse(inQuotes(scene.objects[index]->id.text) +
                          " would ride on an object that it carries");
    }
    return refuse(overLimit(limits::carriers, "objects that carry each other"));
}

} // namespace

Result<> checkLinks(const Scene& scene)
{
    const LinkedObjects linked(scene);
    Result<> verdict;
    if (linked.empty())
        return verdict;
    for (std::size_t i = 0; i < scene.objects.size() && verdict; ++i)
        verdict = checkLinksOf(*scene.objects[i], linked, "objects", i);
    for (std::size_t i = 0; i < scene.emitters.size() && verdict; ++i)
        verdict = checkLinksOf(scene.emitters[i], linked, "emitters", i);
    for (std::size_t i = 0; i < scene.queries.size() && verdict; ++i)
        verdict = checkLinksOf(scene.queries[i], linked, "queries", i);
    for (std::size_t i = 0; i < scene.objects.size() && verdict; ++i)
        verdict = checkCarriersOf(scene, linked, i);
    return verdict;
}

} // namespace gridtune
