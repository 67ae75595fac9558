#pragma once

#include "core/teaching/cell_tree.hpp"
#include "ui/canvas/cell_painter.hpp"
#include "ui/canvas/crowd_painter.hpp"
#include "ui/simulation/live_frame.hpp"

namespace gridtune::ui {

/// The cells, the bodies and the queries of a frame as an image. It is painted again only when they change,
/// so a pointer that moves over a crowd costs no more than over nothing.
class ScenePicture {
public:
    /// All that the picture depends on, apart from the flashes.
    struct Subject {
        std::shared_ptr<const ShownFrame> shown;
        Bounds world;
        ViewTransform view;
        const Colors* colors = nullptr;
        std::uint32_t hiddenLayers = 0;
        int upAxis = 2;
        std::shared_ptr<const CellTree> tree{}; ///< In place of the frame's own.
        bool endsAtWorld = false;               ///< Otherwise a tree's cells beyond a 2D world show dimly.
        bool showsQueries = true;

        /// The frame shown may be a moment behind the transport, and the marks on it should match it.
        Sight sight() const
        {
            return {shown->result.frame.index, hiddenLayers, view.projection(), playedIn(shown),
                    showsQueries};
        }
        bool operator==(const Subject&) const = default;
    };

    /// For showing on `device`.
    const QImage& imageOf(const Subject& subject, const Flashes& flashes, const QPaintDevice& device,
                          double magnification = 1);

private:
    Subject m_subject;
    qint64 m_flashTime = 0;
    QImage m_image;
    CrowdPainter m_crowdPainter;
};

/// The same, over a background of the canvas's colour. Flashes need a painter that is on an image.
void paintScene(QPainter& painter, const ScenePicture::Subject& subject, const Flashes& flashes,
                CrowdPainter& crowdPainter);

} // namespace gridtune::ui
