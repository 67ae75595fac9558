#include "ui/theme/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QIconEngine>
#include <QPainter>
#include <QProxyStyle>
#include <QSvgRenderer>

namespace gridtune::ui {
namespace {

QByteArray resource(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

class Style final : public QProxyStyle {
public:
    Style() : QProxyStyle(QStringLiteral("Fusion")) {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override
    {
        if (hint == SH_Slider_AbsoluteSetButtons)
            return Qt::LeftButton;
        // Without the wheel, scrolling a form cannot change a choice by accident.
        if (hint == SH_ComboBox_AllowWheelScrolling || hint == SH_ComboBox_Popup ||
            hint == SH_DialogButtonBox_ButtonsHaveIcons)
            return 0;
        return QProxyStyle::styleHint(hint, option, widget, data);
    }
};

/// Draws from the SVG each time, so that an icon is sharp at any scale.
class IconEngine final : public QIconEngine {
public:
    IconEngine(QByteArray svg, QColor Colors::* color) : m_svg(std::move(svg)), m_color(color) {}

    QIconEngine* clone() const override { return new IconEngine(m_svg, m_color); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override
    {
        const Colors& colors = currentColors();
        QColor color = state == QIcon::On ? colors.accent : colors.*m_color;
        if (mode == QIcon::Disabled)
            color = mixed(colors.panel, colors.quietText, 0.5);
        QSvgRenderer(QByteArray(m_svg).replace("currentColor", color.name().toLatin1()))
            .render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    QByteArray m_svg;
    QColor Colors::* m_color;
};

QPalette paletteOf(const Colors& colors)
{
    QPalette palette(colors.panel, colors.panel);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, mixed(colors.panel, colors.quietText, 0.6));
    }
    palette.setColor(QPalette::Base, colors.field);
    palette.setColor(QPalette::AlternateBase, colors.panel);
    palette.setColor(QPalette::ToolTipBase, colors.field);
    palette.setColor(QPalette::PlaceholderText, mixed(colors.field, colors.quietText, 0.75));
    palette.setColor(QPalette::Highlight, colors.accent);
    palette.setColor(QPalette::HighlightedText, colors.onAccent);
    palette.setColor(QPalette::Link, colors.accent);
    return palette;
}

QString styleSheetOf(const Colors& colors)
{
    QString sheet = QString::fromUtf8(resource(QStringLiteral(":/style.qss")));
    const std::initializer_list<std::pair<const char*, QColor>> names{
        {"panel", colors.panel},
        {"field", colors.field},
        {"border", colors.border},
        {"text", colors.text},
        {"quiet", colors.quietText},
        {"onAccent", colors.onAccent},
        {"faint", mixed(colors.panel, colors.quietText, 0.6)},
        {"accent", colors.accent},
        {"handle", mixed(colors.quietText, colors.text, 0.6)},
        {"bar", mixed(colors.panel, colors.accent, 0.7)},
        {"bad", colors.bad},
        {"good", colors.good},
        {"litTint", mixed(colors.field, colors.lit, 0.28)},
        {"split", colors.split},
        {"merge", colors.merge},
        {"hover", mixed(colors.panel, colors.text, 0.1)},
        {"accentTint", mixed(colors.panel, colors.accent, 0.22)},
        {"goodTint", mixed(colors.panel, colors.good, 0.14)},
        {"cautionTint", mixed(colors.panel, darkColors().caution, 0.14)},
        {"badTint", mixed(colors.panel, colors.bad, 0.18)},
    };
    for (const auto& [name, color] : names)
        sheet.replace(QStringLiteral("$(%1)").arg(QLatin1String(name)), color.name());
    sheet.replace("$(smallSize)", QString::number(0.9 * QFontInfo(QApplication::font()).pointSizeF()));
    sheet.replace("$(fixedFont)", QFontDatabase::systemFont(QFontDatabase::FixedFont).family());
    return sheet.replace("$(tick)", colors.onAccent.lightness() < 128 ? "tick_dark" : "tick_light");
}

} // namespace

void applyTheme(const Colors& colors)
{
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle(new Style);
    QApplication::setPalette(paletteOf(colors));
    qApp->setStyleSheet(styleSheetOf(colors));
}

void applySystemTheme()
{
    // A palette with nothing set in it lets the desktop's own show through.
    QApplication::setPalette(QPalette());
    applyTheme(currentColors());
}

void setLargeText(bool large)
{
    static const QFont usual = QApplication::font();
    QFont font = usual;
    if (large)
        font.setPointSizeF(largeTextScale * QFontInfo(usual).pointSizeF());
    if (font == QApplication::font())
        return;
    QApplication::setFont(font);
    // A widget that has a style sheet takes a new font only when it is styled again.
    qApp->setStyleSheet(styleSheetOf(currentColors()));
}

QIcon themedIcon(const QString& name, QColor Colors::* color)
{
    return QIcon(new IconEngine(resource(QStringLiteral(":/icons/%1.svg").arg(name)), color));
}

} // namespace gridtune::ui
