#include "ui/canvas/image_file.hpp"

#include "core/base/limits.hpp"
#include "core/formats/file_kind.hpp"
#include "core/tuning/wording.hpp"
#include "ui/canvas/tag.hpp"
#include "ui/theme/text.hpp"

#include <QBuffer>
#include <QCoreApplication>
#include <QSvgGenerator>

namespace gridtune::ui {
namespace {

/// In pixels, so that text is as large beside the shapes whatever the screen.
QFont imageFont(double scale = 1)
{
    QFont font;
    font.setPixelSize(qRound(13 * scale));
    return font;
}

QSize pixelsOf(const Pane& pane, double scale)
{
    return (pane.size * scale).toSize().expandedTo({1, 1});
}

QSize pixelsOf(std::span<const Pane> panes, double scale)
{
    QSize whole(0, 0);
    for (const Pane& pane : panes)
        whole = {whole.width() + pixelsOf(pane, scale).width(),
                 std::max(whole.height(), pixelsOf(pane, scale).height())};
    return whole;
}

void paintOn(QPaintDevice& device, const Pane& pane)
{
    QPainter painter(&device);
    painter.setFont(imageFont());
    pane.paint(painter);
}

Result<std::string> pngOf(std::span<const Pane> panes, double scale)
{
    QImage whole(pixelsOf(panes, scale), QImage::Format_RGB32);
    whole.fill(Qt::white);
    int left = 0;
    for (const Pane& pane : panes) {
        QImage part(pixelsOf(pane, scale), QImage::Format_RGB32);
        if (whole.isNull() || part.isNull())
            return fail("there is not enough memory for an image of this size");
        part.fill(Qt::white);
        part.setDevicePixelRatio(scale);
        paintOn(part, pane);
        part.setDevicePixelRatio(1);
        QPainter(&whole).drawImage(left, 0, part);
        left += part.width();
    }
    QBuffer bytes;
    if (!whole.save(&bytes, "PNG"))
        return fail("the image could not be encoded");
    return bytes.data().toStdString();
}

/// What stands between the tags of the `svg` element.
QByteArray svgContentOf(const Pane& pane)
{
    QBuffer bytes;
    QSvgGenerator generator;
    generator.setOutputDevice(&bytes);
    generator.setTitle({});
    generator.setDescription({});
    paintOn(generator, pane);
    // Qt's name for the font may be one that only this desktop knows.
    const QFont font = imageFont();
    const QByteArray text =
        QByteArray(bytes.data())
            .replace("font-family=\"" + font.family().toUtf8(),
                     "font-family=\"" + QFontInfo(font).family().toUtf8() + ", sans-serif");
    const qsizetype start = text.indexOf('>', text.indexOf("<svg")) + 1;
    return text.sliced(start, text.lastIndexOf("</svg>") - start);
}

/// QSvgGenerator cannot clip, and gives sizes in millimetres, so the outer elements are written here.
std::string svgOf(std::span<const Pane> panes, double scale)
{
    const auto element = [](const QString& attributes, QSize pixels, QSizeF units,
                            const QByteArray& content) {
        return QStringLiteral(R"(<svg %1 width="%2" height="%3" viewBox="0 0 %4 %5">)")
                   .arg(attributes)
                   .arg(pixels.width())
                   .arg(pixels.height())
                   .arg(units.width())
                   .arg(units.height())
                   .toUtf8() +
               content + "</svg>\n";
    };
    const QString space = QStringLiteral(R"(xmlns="http://www.w3.org/2000/svg")");
    const QSize whole = pixelsOf(panes, scale);
    if (panes.size() == 1)
        return element(space, whole, panes[0].size, svgContentOf(panes[0])).toStdString();
    QByteArray parts;
    int left = 0;
    for (const Pane& pane : panes) {
        parts += element(QStringLiteral(R"(x="%1")").arg(left), pixelsOf(pane, scale), pane.size,
                         svgContentOf(pane));
        left += pixelsOf(pane, scale).width();
    }
    return element(space, whole, whole, parts).toStdString();
}

class Caption {
    Q_DECLARE_TR_FUNCTIONS(Caption)

public:
    static void paint(QPainter& painter, const CanvasSnapshot& snapshot)
    {
        const PaintContext context{painter, snapshot.subject.view, *snapshot.subject.colors};
        const ShownFrame& shown = *snapshot.subject.shown;
        QString counts = tr("Candidates %1, collisions %2")
                             .arg(countText(shown.result.counts.tests), countText(shown.result.counts.hits));
        if (const std::size_t missed = snapshot.verdict.missedCount(); missed > 0)
            counts = (snapshot.hasCodeMisses ? tr("%1; your code missed %2") : tr("%1, missed %2"))
                         .arg(counts, countText(missed));
        const TargetKind& kind = kindOf(shown.choice);
        const QString setting = toText(settingText(kind.parameters, settingOf(shown.choice)));
        const QString title =
            setting.isEmpty() ? toText(kind.name) : tr("%1, %2").arg(toText(kind.name), setting);
        const QPointF line(0, tagSize(context, title).height() + 2);
        const QPointF top(context.view.size().width() / 2, 2);
        paintTag(context, top + line, title, context.colors.text);
        paintTag(context, top + 2 * line, counts,
                 snapshot.verdict.agrees() ? context.colors.text : context.colors.bad);
    }
};

} // namespace

Result<ImageFormat> imageFormatOf(const std::filesystem::path& path)
{
    if (extensionOf(path) == ".png")
        return ImageFormat::Png;
    if (extensionOf(path) == ".svg")
        return ImageFormat::Svg;
    return fail("name a file that ends in .png or .svg");
}

Result<std::string> encodeImage(std::span<const Pane> panes, ImageFormat format, double scale)
{
    return format == ImageFormat::Png ? pngOf(panes, scale) : svgOf(panes, scale);
}

Result<std::string> encodeStills(std::vector<CanvasSnapshot> snapshots, ImageFormat format, double scale)
{
    std::vector<Pane> panes;
    for (CanvasSnapshot& snapshot : snapshots) {
        if (format == ImageFormat::Svg &&
            snapshot.subject.shown->result.frame.bodies.size() > limits::svgObjects)
            return fail("over the limit of " + withCommas(limits::svgObjects) +
                        " objects in an SVG; a PNG can have any number");
        snapshot.subject.view.setThinLine(1);
        snapshot.subject.endsAtWorld = true;
        panes.push_back({snapshot.subject.view.size(), [&](QPainter& painter) {
                             painter.setFont(imageFont(snapshot.textScale));
                             paintSnapshot(painter, snapshot);
                             if (snapshots.size() > 1)
                                 Caption::paint(painter, snapshot);
                         }});
    }
    return encodeImage(panes, format, scale);
}

} // namespace gridtune::ui
