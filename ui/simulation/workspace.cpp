#include "ui/simulation/workspace.hpp"

namespace gridtune::ui {

LayerView::LayerView(Document& document) : m_document(document)
{
    connect(&document, &Document::replaced, this, [this] {
        m_hidden.clear();
        // A passive layer holds a level's walls, and is seldom the one to paint into.
        const Layers& layers = m_document.scene().layers;
        Layer first = 0;
        while (first < layers.count() && layers.isPassive(first))
            ++first;
        setActive(first < layers.count() ? first : 0);
    });
}

void LayerView::setActive(Layer layer)
{
    m_active = layer;
    emit changed();
}

std::uint32_t LayerView::hiddenIn(const Layers& layers) const
{
    std::uint32_t hidden = 0;
    for (Layer layer = 0; layer < layers.count(); ++layer)
        hidden |= static_cast<std::uint32_t>(m_hidden.contains(layers.name(layer))) << layer;
    return hidden;
}

void LayerView::setHidden(Layer layer, bool hidden)
{
    const std::string& name = m_document.scene().layers.name(layer);
    if (hidden)
        m_hidden.insert(name);
    else
        m_hidden.erase(name);

    const Scene& scene = m_document.scene();
    Selection selection = m_document.selection();
    std::erase_if(selection.objects,
                  [&](std::size_t i) { return hidden && scene.objects[i]->layer == layer; });
    std::erase_if(selection.emitters,
                  [&](std::size_t i) { return hidden && scene.emitters[i].layer == layer; });
    std::erase_if(selection.queries,
                  [&](std::size_t i) { return hidden && scene.queries[i].layer == layer; });
    m_document.select(std::move(selection));
    emit changed();
}

Workspace::Workspace()
{
    QObject::connect(&code, &Tuner::changed, &tuner, [this] { tuner.setPaused(code.isActive()); });
    QObject::connect(&code, &CodeTuner::started, &validator, &ValidationRunner::cancelCheckAll);
}

void Workspace::watchTuning(const QObject* receiver, const std::function<void()>& follow) const
{
    QObject::connect(&tuner, &Tuner::changed, receiver, follow);
    QObject::connect(&code, &Tuner::changed, receiver, follow);
}

} // namespace gridtune::ui
