#include "ui/panels/tune/heat_map_file.hpp"

#include "core/formats/file_kind.hpp"
#include "core/tuning/sweep_table.hpp"
#include "core/tuning/wording.hpp"
#include "ui/canvas/image_file.hpp"
#include "ui/panels/tune/heat_map_painter.hpp"
#include "ui/theme/text.hpp"

namespace gridtune::ui {
namespace {

constexpr double margin = 16;
constexpr double headingHeight = 44;

QSizeF sizeFor(const TuneOptions& range)
{
    const double columnWidth = range.limits.back() < 10'000 ? 42 : 60;
    return {std::max(560.0, 80 + columnWidth * static_cast<double>(range.limits.size())),
            headingHeight + 84 + 22 * static_cast<double>(std::max<std::size_t>(range.depths.size(), 4))};
}

void paint(QPainter& painter, const Tuning& tuning, const Colors& colors)
{
    const auto& [sweep, advice] = tuning;
    const QRectF whole({}, sizeFor(sweep.options));
    const QRectF inside = whole.adjusted(margin, margin, -margin, -margin);
    painter.fillRect(whole, colors.canvas);
    painter.setPen(colors.text);
    painter.drawText(inside, Qt::TextWordWrap,
                     toText(sweep.target->name) + ": " + toText(headlineOf(sweep, advice)));
    HeatMapPainter map(painter, inside.adjusted(0, headingHeight, 0, 0), sweep.options, colors);
    map.paintAxes();
    map.paintLegend(tuning);
    map.paintCells(tuning);
    map.paintCurrent(advice.current.setting);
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
        const Pane pane{sizeFor(tuning.sweep.options),
                        [&](QPainter& painter) { paint(painter, tuning, colors); }};
        return encodeImage({&pane, 1}, *format, format == ImageFormat::Png ? 2 : 1);
    });
}

} // namespace gridtune::ui
