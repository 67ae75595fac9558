#include "core/scene/editing/selection.hpp"

namespace gridtune {
namespace {

constexpr std::array selectionParts{&Selection::objects, &Selection::emitters, &Selection::queries};

} // namespace

void Selection::add(const Selection& other)
{
    for (const auto part : selectionParts)
        (this->*part).insert((other.*part).begin(), (other.*part).end());
}

void Selection::toggle(const Selection& other)
{
    for (const auto part : selectionParts) {
        for (const std::size_t index : other.*part) {
            if (!(this->*part).insert(index).second)
                (this->*part).erase(index);
        }
    }
}

bool Selection::includes(const Selection& other) const
{
    return std::ranges::all_of(selectionParts,
                               [&](auto part) { return std::ranges::includes(this->*part, other.*part); });
}

Selection selectAll(const Scene& scene, const Sight& sight)
{
    Selection selection = selectWhere(scene, [&](const auto& thing) { return sight.shows(thing.layer); });
    if (!sight.showsQueries)
        selection.queries.clear();
    return selection;
}

Selection selectByIds(const Scene& scene, const std::vector<std::string>& ids)
{
    return selectWhere(scene, [&](const auto& thing) { return std::ranges::count(ids, thing.id.text) > 0; });
}

Selection selectLayer(const Scene& scene, Layer layer)
{
    return selectWhere(scene, [&](const auto& thing) { return thing.layer == layer; });
}

} // namespace gridtune
