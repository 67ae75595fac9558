#pragma once

#include "ui/theme/theme.hpp"

#include <QWidget>

namespace gridtune::ui {

/// An icon from resources/icons, as high as a line of text, that follows the theme and the font.
class IconLabel : public QWidget {
public:
    IconLabel() { setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed); }

    /// An empty name leaves it blank.
    void setIcon(const QString& name, QColor Colors::* color);
    QSize sizeHint() const override { return QSize(1, 1) * (fontMetrics().height() + 2); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_name;
    QColor Colors::* m_color = nullptr;
    QIcon m_icon;
};

} // namespace gridtune::ui
