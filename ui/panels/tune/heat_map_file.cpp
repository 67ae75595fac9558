#include "ui/panels/tune/heat_map_file.hpp"

#include "core/formats/file_kind.hpp"
#include "core/tuning/sweep_table.hpp"
#include "core/tuning/wording.hpp"
#include "ui/canvas/image_file.hpp"
#include "ui/panels/tune/heat_map_painter.hpp"
#include "ui/theme/text.hpp"

#include <QGuiApplication>

namespace gridtune::ui {
namespace {

constexpr double margin = 16;
constexpr double headingHeight = 56;

QSizeF sizeFor(const Sweep& sweep)
{
    constexpr double leastWidth = 560;
    constexpr double longestSide = 2000;
    if (sweep.axes.empty())
        return {leastWidth, 2 * headingHeight};
    const HeatMapAxes axes(sweep.axes, {}, QFontMetrics(QGuiApplication::font()));
    const HeatMapLayout cells = axes.layout();
    const double width = std::max(42, axes.labelWidth(cells.columns()) + 12) *
                         static_cast<double>(cells.columns().values.size());
    const double height = 22 * static_cast<double>(cells.rows() ? cells.rows()->values.size() : 10);
    // The area of empty bounds is negative, by the room that the labels take.
    return QSizeF(2 * margin, 2 * margin + headingHeight) - axes.area().size() +
           QSizeF(std::clamp(width, leastWidth - 80, longestSide), std::clamp(height, 110.0, longestSide));
}

void paint(QPainter& painter, const Tuning& tuning, const Colors& colors)
{
    const QRectF whole({}, sizeFor(tuning.sweep));
    const QRectF inside = whole.adjusted(margin, margin, -margin, -margin);
    painter.fillRect(whole, colors.canvas);
    painter.setPen(colors.text);
    painter.drawText(inside, Qt::TextWordWrap,
                     toText(headlineOf(tuning) + ' ' + sourceOf(tuning.sweep) + '.'));
    const QRectF below = inside.adjusted(0, headingHeight, 0, 0);
    if (tuning.sweep.axes.empty()) {
        painter.drawText(below, HeatMapPainter::noAxesText());
        return;
    }
    HeatMapPainter map(painter, below, tuning.sweep.axes, colors);
    map.paintFrame();
    map.paintLegend(tuning);
    map.paintCosts(tuning);
    map.paintCurrent(tuning.recommendation.current.setting);
}

} // namespace

Result<> checkHeatMapName(const std::filesystem::path& path)
{
    if (extensionOf(path) != ".csv" && !imageFormatOf(path))
        return fail("name a file that ends in .png, .svg or .csv");
    return {};
}

Result<std::string> encodeHeatMap(const Tuning& tuning, const std::filesystem::path& path,
                                  const Colors& colors)
{
    return checkHeatMapName(path).and_then([&]() -> Result<std::string> {
        const Result<ImageFormat> format = imageFormatOf(path);
        if (!format)
            return sweepCsv(tuning);
        const Pane pane{sizeFor(tuning.sweep), [&](QPainter& painter) { paint(painter, tuning, colors); }};
        return encodeImage({&pane, 1}, *format, format == ImageFormat::Png ? 2 : 1);
    });
}

} // namespace gridtune::ui
