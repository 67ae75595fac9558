#include "ui/tools/drag_tool.hpp"

namespace gridtune::ui {

void DragTool::press(const Pointer& pointer)
{
    if (pointer.button != Qt::LeftButton || !canReachSlice())
        return;
    m_gesture.emplace(document(), QObject::tr("Add %1").arg(info().title));
    m_id = FreshIds(document().scene()).next();
    m_from = pointer.at;
    show(m_from);
}

void DragTool::move(const Pointer& pointer)
{
    if (m_gesture && m_gesture->isOpen())
        show(isDrag(m_from, pointer.at) ? pointer.at : m_from);
}

void DragTool::release(const Pointer& /*pointer*/)
{
    if (m_gesture && m_gesture->isOpen()) {
        m_gesture->finish();
        added();
    }
    m_gesture.reset();
}

void DragTool::show(Point to)
{
    Draft draft = m_gesture->start();
    add(draft, m_id, m_from, to);
    m_gesture->show(std::move(draft));
}

} // namespace gridtune::ui
