#include "ui/theme/icon_label.hpp"

#include <QPainter>

namespace gridtune::ui {

void IconLabel::setIcon(const QString& name, QColor Colors::* color)
{
    if (name == m_name && color == m_color)
        return;
    m_name = name;
    m_color = color;
    m_icon = name.isEmpty() ? QIcon() : themedIcon(name, color);
    update();
}

void IconLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

} // namespace gridtune::ui
