#include "ui/panels/volume_tile.hpp"

#include "ui/canvas/body_painter.hpp"

#include <QApplication>

namespace gridtune::ui {
namespace {

constexpr int pictureHeight = 76;
constexpr int gap = 3;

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
    const Colors& colors = colorsOf(QApplication::palette());
    QPainter painter(this);
    QRect line(0, pictureHeight + gap, width(), fontMetrics().lineSpacing());
    painter.setPen(colors.text);
    for (const QString& text : QStringList{m_title} + m_figures) {
        painter.drawText(line, Qt::AlignCenter, fontMetrics().elidedText(text, Qt::ElideRight, width()));
        painter.setPen(colors.quietText);
        line.translate(0, line.height());
    }

    const QRect area(0, 0, width(), pictureHeight);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors.canvas);
    painter.drawRoundedRect(area, 5, 5);
    painter.setClipRect(area);
    ViewTransform view;
    view.resize(area.size());
    view.setYUp(m_picture.mirrored);
    view.fit(m_picture.frame, {7, 7, 7, 7});
    const auto draw = [&](const Geometry& geometry, const QColor& color, double opacity) {
        painter.setPen(QPen(color, 1.2));
        painter.setBrush(withAlpha(color, isLine(geometry) ? 0 : opacity));
        painter.drawPath(pathOf(geometry, view));
    };
    draw(m_picture.shape, colors.layer(m_picture.layer), 0.45);
    if (m_picture.volume)
        draw(*m_picture.volume, colors.volume, 0.12);
}

} // namespace gridtune::ui
