#include "core/scene/editing/object_changes.hpp"

namespace gridtune {

Scene withoutObjects(const Scene& scene)
{
    // This does not compile if a member is missing.
    const auto& [world, grid, layers, objects, emitters, recording, frames, edge, seed, numbers, volume,
                 comparison, queries, otherScenes, unknownKeys] = scene;
    return {world, grid,    layers, {},         emitters, recording,   frames,     edge,
            seed,  numbers, volume, comparison, queries,  otherScenes, unknownKeys};
}

ObjectChanges::ObjectChanges(const List& before, const List& after)
{
    for (std::size_t from = 0, to = 0; from < before.size() || to < after.size();) {
        const std::size_t leftBefore = before.size() - from;
        const std::size_t leftAfter = after.size() - to;
        if (leftBefore > 0 && leftAfter > 0 && before[from] == after[to]) {
            ++from;
            ++to;
            continue;
        }
        // The list with more to go has the odd one out. If neither has more, it was replaced.
        if (leftBefore >= leftAfter)
            m_removed.take(before, from++);
        if (leftAfter >= leftBefore)
            m_added.take(after, to++);
    }
}

void ObjectChanges::Part::take(const List& list, std::size_t place)
{
    places.push_back(place);
    objects.push_back(list[place]);
}

ObjectChanges::List ObjectChanges::exchanged(const List& list, const Part& leaving, const Part& arriving)
{
    const std::size_t size = list.size() - leaving.places.size() + arriving.places.size();
    List result;
    result.reserve(size);
    for (std::size_t from = 0, left = 0, arrived = 0; result.size() < size;) {
        if (arrived < arriving.places.size() && arriving.places[arrived] == result.size())
            result.push_back(arriving.objects[arrived++]);
        else if (left < leaving.places.size() && leaving.places[left] == from + left)
            ++left;
        else
            result.push_back(list[left + from++]);
    }
    return result;
}

} // namespace gridtune
