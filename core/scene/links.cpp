#include "core/scene/links.hpp"

namespace gridtune {

LinkedObjects::LinkedObjects(const Scene& scene)
{
    const auto add = [this](std::string_view /*key*/, const Name& name) { m_indices.try_emplace(name.text); };
    for (const auto& object : scene.objects)
        forEachLink(*object, add);
    for (const Emitter& emitter : scene.emitters)
        forEachLink(emitter, add);
    for (const SceneQuery& query : scene.queries)
        forEachLink(query, add);

    std::size_t missing = m_indices.size();
    for (std::uint32_t i = 0; i < scene.objects.size() && missing > 0; ++i) {
        const auto found = m_indices.find(scene.objects[i]->id.text);
        if (found != m_indices.end() && !found->second) {
            found->second = i;
            --missing;
        }
    }
}

std::optional<std::uint32_t> LinkedObjects::find(const Name& name) const
{
    const auto found = m_indices.find(name.text);
    return found == m_indices.end() ? std::nullopt : found->second;
}

} // namespace gridtune
