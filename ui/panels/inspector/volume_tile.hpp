#pragma once

#include "core/scene/shape.hpp"
#include "ui/canvas/image_file.hpp"

#include <QWidget>

namespace gridtune::ui {

/// A small picture of a volume over its shape, with a title and a few figures under it.
class VolumeTile : public QWidget {
    Q_OBJECT

public:
    /// As the viewer sees them, and so all in the plane z = 0.
    struct Picture {
        Geometry shape;
        std::optional<Geometry> volume;
        Bounds frame; ///< What the tile shows. Tiles with one frame have one scale.
        unsigned layer = 0;
        bool mirrored = false;
    };

    explicit VolumeTile(int figureLines);

    void setPicture(Picture picture);
    void setText(const QString& title, const QStringList& figures);
    /// A copy of it as it is now, larger, for an image.
    Pane pane(const Colors& colors) const;

    QSize sizeHint() const override { return minimumSizeHint(); }
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int m_figureLines;
    Picture m_picture;
    QString m_title;
    QStringList m_figures;
};

} // namespace gridtune::ui
