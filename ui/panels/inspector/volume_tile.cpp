#include "ui/panels/inspector/volume_tile.hpp"

#include "ui/canvas/body_painter.hpp"

namespace gridtune::ui {
namespace {

constexpr int pictureHeight = 64;
constexpr int gap = 3;

/// The picture in `area`, and the lines under it.
void paintTile(QPainter& painter, const QRect& area, const VolumeTile::Picture& picture,
               const QStringList& lines, const Colors& colors)
{
    const QFontMetrics metrics = painter.fontMetrics();
    QRect line(area.left(), area.bottom() + 1 + gap, area.width(), metrics.lineSpacing());
    painter.setPen(colors.text);
    for (const QString& text : lines) {
        painter.drawText(line, Qt::AlignCenter, metrics.elidedText(text, Qt::ElideRight, area.width()));
        painter.setPen(colors.quietText);
        line.translate(0, line.height());
    }

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors.canvas);
    painter.drawRoundedRect(area, 5, 5);
    painter.setClipRect(area);
    painter.translate(area.topLeft());
    ViewTransform view;
    view.resize(area.size());
    view.setYUp(picture.mirrored);
    view.fit(picture.frame, {7, 7, 7, 7});
    const auto draw = [&](const Geometry& geometry, const QColor& color, double opacity) {
        painter.setPen(QPen(color, 1.2));
        painter.setBrush(withAlpha(color, isLine(geometry) ? 0 : opacity));
        painter.drawPath(pathOf(geometry, view));
    };
    draw(picture.shape, colors.layer(picture.layer), 0.45);
    if (picture.volume)
        draw(*picture.volume, colors.volume, 0.12);
}

} // namespace

VolumeTile::VolumeTile(int figureLines) : m_figureLines(figureLines)
{
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void VolumeTile::setPicture(Picture picture)
{
    m_picture = std::move(picture);
    update();
}

void VolumeTile::setText(const QString& title, const QStringList& figures)
{
    m_title = title;
    m_figures = figures;
    setAccessibleName(title);
    setAccessibleDescription(figures.join(", "));
    update();
}

QSize VolumeTile::minimumSizeHint() const
{
    return {pictureHeight, pictureHeight + gap + (1 + m_figureLines) * fontMetrics().lineSpacing()};
}

void VolumeTile::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintTile(painter, QRect(0, 0, width(), pictureHeight), m_picture, QStringList{m_title} + m_figures,
              currentColors());
}

Pane VolumeTile::pane(const Colors& colors) const
{
    constexpr QRect area(4, 4, 152, 152);
    constexpr QSize size(160, 232);
    return {size,
            [=, &colors, picture = m_picture, lines = QStringList{m_title} + m_figures](QPainter& painter) {
                painter.fillRect(QRect({}, size), colors.canvas);
                paintTile(painter, area, picture, lines, colors);
            }};
}

} // namespace gridtune::ui
