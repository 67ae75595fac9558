#pragma once

#include "ui/simulation/workspace.hpp"

#include <QWidget>

namespace gridtune::ui {

/// The scene's bounding volume, and whether it runs in fixed point.
class SceneSection : public QWidget {
    Q_OBJECT

public:
    /// Each is one undo step. The menu has them too.
    static void setVolume(Document& document, Volume volume);
    static void setFixedPoint(Document& document, bool isFixed);

    explicit SceneSection(Workspace& workspace);

private:
    QWidget* makeVolumeChoice(Document& document);
};

} // namespace gridtune::ui
