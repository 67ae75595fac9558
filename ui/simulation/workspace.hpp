#pragma once

#include "ui/simulation/code_tuner.hpp"
#include "ui/simulation/frame_timer.hpp"
#include "ui/simulation/inquiry.hpp"
#include "ui/simulation/model_tuner.hpp"
#include "ui/simulation/profiler.hpp"
#include "ui/simulation/tunnel_watch.hpp"
#include "ui/simulation/viewpoint.hpp"

namespace gridtune::ui {

/// How the user works with the layers. It is not saved, and not undone.
class LayerView : public QObject {
    Q_OBJECT

public:
    explicit LayerView(Document& document);

    /// The layer that tools paint into.
    Layer active() const { return std::min(m_active, m_document.scene().layers.count() - 1); }
    void setActive(Layer layer);
    /// A bit for each of `layers` that is hidden.
    std::uint32_t hiddenIn(const Layers& layers) const;
    /// Hiding deselects, so that nothing out of sight is moved or deleted.
    void setHidden(Layer layer, bool hidden);

signals:
    void changed();

private:
    Document& m_document;
    Layer m_active = 0;
    std::set<std::string> m_hidden; ///< By name, since removing a layer renumbers the rest.
};

/// The models behind one window. Widgets and tools watch these, and never each other.
struct Workspace {
    Document document;
    LayerView layerView{document};
    Viewpoint viewpoint{document};
    Transport transport{document};
    LiveFrame live{document, transport};
    ValidationRunner validator{document, live};
    TunnelWatch tunnels{document, transport, validator};
    Inquiry inquiry{document, transport, live};
    std::mutex stopwatch;
    Profiler profiler{document, stopwatch};
    FrameTimer frameTimer{live, profiler, stopwatch};
    OtherScenes otherScenes{document};
    ModelTuner tuner{document, otherScenes, live, stopwatch};
    CodeTuner code{document, otherScenes, transport, stopwatch};

    Workspace();

    /// The one that the Tune tab is about.
    Tuner& activeTuner() { return code.isActive() ? static_cast<Tuner&>(code) : tuner; }
    const Tuner& activeTuner() const { return code.isActive() ? static_cast<const Tuner&>(code) : tuner; }
    /// Calls `follow` whenever that one changes, or the other takes its place.
    void watchTuning(const QObject* receiver, const std::function<void()>& follow) const;

    Sight sight() const
    {
        return {transport.frame(), layerView.hiddenIn(document.scene().layers), viewpoint.projection(),
                playedIn(live.shown()), viewpoint.showsQueries()};
    }
};

} // namespace gridtune::ui
