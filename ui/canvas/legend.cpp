#include "ui/canvas/legend.hpp"

#include "ui/canvas/mark_painter.hpp"
#include "ui/canvas/swept_painter.hpp"
#include "ui/canvas/tag.hpp"
#include "ui/canvas/volume_titles.hpp"
#include "ui/theme/text.hpp"

#include <QCoreApplication>

namespace gridtune::ui {
namespace {

constexpr int legendMargin = 8;
constexpr int legendPadding = 10;
constexpr int markWidth = 18;
constexpr int gap = 12;

enum class Mark { Dot, Ring, DashedRing, Diamond, Line, Dashes, Square, Cross, Band };

struct Item {
    QString text;
    Mark mark;
    QColor color;
};

class Legend {
    Q_DECLARE_TR_FUNCTIONS(Legend)

public:
    /// Those that matter most come first, since a narrow canvas drops the last.
    static std::vector<Item> fixedItems(const Scene& scene, const Colors& colors, const LegendMarks& marks)
    {
        std::vector<Item> items;
        const auto add = [&](bool isShown, const Item& item) {
            if (isShown)
                items.push_back(item);
        };
        add(marks.search, {tr("visited"), Mark::Square, mixed(colors.canvas, colors.lit, 0.3)});
        add(marks.search, {tr("tested"), Mark::Ring, colors.lit});
        add(marks.queries, {tr("query"), Mark::DashedRing, colors.good});
        add(marks.search || marks.queries, {tr("found"), Mark::Ring, colors.good});
        add(!scene.emitters.empty(), {tr("emitter"), Mark::Diamond, colors.quietText});
        add(marks.hits, {tr("collision"), Mark::Ring, colors.hit});
        add(marks.misses, {tr("missed"), Mark::Ring, colors.bad});
        add(marks.tunnels, {tr("tunnelled"), Mark::Cross, colors.caution});
        add(marks.sweptPaths, {tr("swept path"), Mark::Band, withAlpha(colors.quietText, 0.45)});
        if (marks.volume)
            items.push_back({VolumeTitles::of(*marks.volume, scene.dimensions()), Mark::Line, colors.volume});
        return items;
    }

    /// These take the room that the layers leave.
    static std::vector<Item> cellItems(const Colors& colors, const LegendMarks& marks)
    {
        std::vector<Item> items;
        if (marks.tints)
            items.push_back({tr("occupancy"), Mark::Square, colors.fullCell});
        if (marks.flashes) {
            items.push_back({tr("split"), Mark::Line, colors.split});
            items.push_back({tr("merge"), Mark::Dashes, colors.merge});
        }
        return items;
    }
};

void paintMark(QPainter& painter, const Item& item, QPointF center)
{
    const bool filled = item.mark == Mark::Dot || item.mark == Mark::Square || item.mark == Mark::Band;
    painter.setBrush(filled ? QBrush(item.color) : QBrush());
    const bool dashed = item.mark == Mark::Dashes || item.mark == Mark::DashedRing;
    painter.setPen(filled ? QPen(Qt::NoPen) : QPen(item.color, 1.5, dashed ? Qt::DotLine : Qt::SolidLine));
    if (item.mark == Mark::Dot || item.mark == Mark::Ring || item.mark == Mark::DashedRing)
        painter.drawEllipse(center, 4.5, 4.5);
    else if (item.mark == Mark::Diamond)
        painter.drawPolygon(diamondAt(center, 5));
    else if (item.mark == Mark::Square)
        painter.drawRect(QRectF(center - QPointF(6, 6), QSizeF(12, 12)));
    else if (item.mark == Mark::Cross)
        painter.drawLines(crossAt(center, 4));
    else if (item.mark == Mark::Band)
        painter.drawRoundedRect(QRectF(center - QPointF(7, 3), QSizeF(14, 6)), 3, 3);
    else
        painter.drawLine(center - QPointF(6, 0), center + QPointF(6, 0));
}

} // namespace

void paintLegend(const PaintContext& context, const Scene& scene, const Sight& sight,
                 const LegendMarks& marks)
{
    const auto& [painter, view, colors] = context;
    const QFontMetrics metrics = painter.fontMetrics();
    const auto widthOf = [&](const Item& item) {
        return markWidth + metrics.horizontalAdvance(item.text) + gap;
    };

    std::vector<Item> items = Legend::fixedItems(scene, colors, marks);
    int width = 2 * legendPadding - gap;
    for (const Item& item : items)
        width += widthOf(item);
    for (; items.size() > 1 && width > view.size().width() - 2 * legendMargin; items.pop_back())
        width -= widthOf(items.back());
    // The layers come first, as many as fit. The Layers tab has them all. A lone one needs no name.
    for (Layer layer = 0, listed = 0; layer < scene.layers.count() && scene.layers.count() > 1; ++layer) {
        const Item item{labelOf(context, toText(scene.layers.name(layer)), 14), Mark::Dot,
                        colors.layer(layer)};
        if (sight.shows(layer) && width + widthOf(item) <= view.size().width() - 2 * legendMargin) {
            items.insert(items.begin() + listed++, item);
            width += widthOf(item);
        }
    }
    for (const Item& item : Legend::cellItems(colors, marks)) {
        if (width + widthOf(item) > view.size().width() - 2 * legendMargin)
            break;
        items.push_back(item);
        width += widthOf(item);
    }

    if (items.empty())
        return;
    const int height = metrics.height() + 10;
    const QRectF box(legendMargin, view.size().height() - legendMargin - height, width, height);
    paintPlate(context, box);
    double x = box.left() + legendPadding;
    for (const Item& item : items) {
        paintMark(painter, item, {x + 6, box.center().y()});
        painter.setPen(colors.quietText);
        painter.drawText(QRectF(x + markWidth, box.top(), widthOf(item), height), Qt::AlignVCenter,
                         item.text);
        x += widthOf(item);
    }
}

} // namespace gridtune::ui
