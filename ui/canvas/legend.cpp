#include "ui/canvas/legend.hpp"

#include "ui/canvas/body_painter.hpp"

#include <QCoreApplication>

namespace gridtune::ui {
namespace {

constexpr int margin = 8;
constexpr int padding = 10;
constexpr int markWidth = 18;
constexpr int gap = 12;

enum class Mark { Dot, Ring, Diamond, Line, Dashes, Square };

struct Item {
    QString text;
    Mark mark;
    QColor color;
};

class Legend {
    Q_DECLARE_TR_FUNCTIONS(Legend)

public:
    static std::vector<Item> fixedItems(const Scene& scene, const Colors& colors, bool withVolumes)
    {
        std::vector<Item> items{{tr("hit"), Mark::Ring, colors.hit},
                                {tr("split"), Mark::Line, colors.split},
                                {tr("merge"), Mark::Dashes, colors.merge},
                                {tr("fuller cell"), Mark::Square, colors.fullCell}};
        if (withVolumes)
            items.insert(items.begin() + 1, {tr("volume"), Mark::Ring, colors.volume});
        if (kindOf(scene.grid).canLose())
            items.insert(items.begin() + 1, {tr("missed"), Mark::Ring, colors.bad});
        if (!scene.emitters.empty())
            items.insert(items.begin(), {tr("emitter"), Mark::Diamond, colors.quietText});
        return items;
    }
};

void paintMark(QPainter& painter, const Item& item, QPointF center)
{
    const bool filled = item.mark == Mark::Dot || item.mark == Mark::Square;
    painter.setBrush(filled ? QBrush(item.color) : QBrush());
    painter.setPen(filled ? QPen(Qt::NoPen)
                          : QPen(item.color, 1.5, item.mark == Mark::Dashes ? Qt::DotLine : Qt::SolidLine));
    if (item.mark == Mark::Dot || item.mark == Mark::Ring)
        painter.drawEllipse(center, 4.5, 4.5);
    else if (item.mark == Mark::Diamond)
        painter.drawPolygon(diamondAt(center, 5));
    else if (item.mark == Mark::Square)
        painter.drawRect(QRectF(center - QPointF(6, 6), QSizeF(12, 12)));
    else
        painter.drawLine(center - QPointF(6, 0), center + QPointF(6, 0));
}

} // namespace

void paintPlate(const Easel& easel, const QRectF& box)
{
    easel.painter.setRenderHint(QPainter::Antialiasing);
    easel.painter.setPen(Qt::NoPen);
    easel.painter.setBrush(withAlpha(mixed(easel.colors.canvas, easel.colors.panel, 0.7), 0.94));
    easel.painter.drawRoundedRect(box, 6, 6);
}

void paintLegend(const Easel& easel, const Scene& scene, const Sight& sight, bool withVolumes)
{
    const auto& [painter, view, colors] = easel;
    const QFontMetrics metrics = painter.fontMetrics();
    const auto widthOf = [&](const Item& item) {
        return markWidth + metrics.horizontalAdvance(item.text) + gap;
    };

    std::vector<Item> items = Legend::fixedItems(scene, colors, withVolumes);
    int width = 2 * padding - gap;
    for (const Item& item : items)
        width += widthOf(item);
    // The layers come first, as many as fit. The Layers tab has them all.
    for (Layer layer = 0, listed = 0; layer < scene.layers.count(); ++layer) {
        const QString name = QString::fromStdString(scene.layers.name(layer)).simplified();
        const Item item{metrics.elidedText(name, Qt::ElideRight, 110), Mark::Dot, colors.layer(layer)};
        if (sight.shows(layer) && width + widthOf(item) <= view.size().width() - 2 * margin) {
            items.insert(items.begin() + listed++, item);
            width += widthOf(item);
        }
    }

    const int height = metrics.height() + 10;
    const QRectF box(margin, view.size().height() - margin - height, width, height);
    paintPlate(easel, box);
    double x = box.left() + padding;
    for (const Item& item : items) {
        paintMark(painter, item, {x + 6, box.center().y()});
        painter.setPen(colors.quietText);
        painter.drawText(QRectF(x + markWidth, box.top(), widthOf(item), height), Qt::AlignVCenter,
                         item.text);
        x += widthOf(item);
    }
}

} // namespace gridtune::ui
