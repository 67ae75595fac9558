#pragma once

#include <QCoreApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QWidget>

namespace gridtune::test {

/// As a drag from another program ends.
inline void drop(const QMimeData& data, QWidget& window)
{
    // Qt 6.4 takes only a QPoint here, which current Qt has deprecated.
    constexpr bool takesFractions =
        std::is_constructible_v<QDragEnterEvent, QPointF, Qt::DropActions, QMimeData*, Qt::MouseButtons,
                                Qt::KeyboardModifiers>;
    const std::conditional_t<takesFractions, QPointF, QPoint> at(9, 9);
    QDragEnterEvent enter(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(at, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &enter);
    QCoreApplication::sendEvent(&window, &release);
}

} // namespace gridtune::test
