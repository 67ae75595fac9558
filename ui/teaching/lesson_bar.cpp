#include "ui/teaching/lesson_bar.hpp"

#include "ui/theme/icon_label.hpp"
#include "ui/theme/widgets.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace gridtune::ui {

LessonBar::LessonBar(Course& course)
    : m_course(course),
      m_title(headingLabel()),
      m_place(quietLabel()),
      m_text(plainLabel()),
      m_mark(new IconLabel),
      m_task(plainLabel()),
      m_back(new QPushButton(tr("Back"))),
      m_next(new QPushButton)
{
    setRole(this, "lesson");
    const QAction* back =
        addAction(tr("&Back a Step"), Qt::Key_PageUp, this, [&course] { course.goTo(course.step() - 1); });
    const QAction* next = addAction(tr("&Next Step"), Qt::Key_PageDown, this, &LessonBar::goOn);
    const QAction* reset = addAction(tr("Re&set Step"), &course, [&course] { course.goTo(course.step()); });
    addAction(tr("&Restart Lesson"), &course, &Course::restart);
    const QAction* leave = addAction(tr("&Leave Lesson"), &course, &Course::leave);
    for (const auto& [button, action] : {std::pair(m_back, back), std::pair(m_next, next)}) {
        button->setAccessibleName(action->text().remove('&'));
        button->setToolTip(withShortcut(button->accessibleName(), action->shortcut()));
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QPushButton::clicked, action, &QAction::trigger);
    }
    QPushButton* again = linkButton(tr("Reset"));
    again->setAccessibleName(tr("Reset the step"));
    again->setToolTip(tr("Set the tool, the setting and the selection up for this step again"));
    connect(again, &QPushButton::clicked, reset, &QAction::trigger);
    auto* close = new QToolButton;
    close->setIcon(themedIcon("close"));
    close->setAccessibleName(tr("Leave the lesson"));
    close->setToolTip(tr("Leave the lesson, and go back to your own scene"));
    connect(close, &QToolButton::clicked, leave, &QAction::trigger);

    m_place->setContentsMargins(0, 0, 8, 0);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_text->setObjectName("lessonText");
    m_task->setObjectName("lessonTask");
    for (QLabel* label : {m_text, m_task}) {
        label->setWordWrap(true);
        label->setAlignment(Qt::AlignTop);
        // The canvas must not jump under the pointer when a drag meets the task.
        keepLinesFor(label, 2);
    }
    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    for (QWidget* control : std::initializer_list<QWidget*>{m_place, again, m_back, m_next, close})
        top->addWidget(control);
    auto* task = new QHBoxLayout;
    task->addWidget(m_mark, 0, Qt::AlignTop);
    task->addWidget(m_task, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(14, 6, 8, 4);
    layout->setSpacing(5);
    layout->addLayout(top);
    layout->addWidget(m_text);
    layout->addLayout(task);

    connect(&course, &Course::changed, this, &LessonBar::refresh);
    refresh();
}

void LessonBar::goOn()
{
    if (m_course.step() + 1 < m_course.lesson()->steps.size())
        m_course.goTo(m_course.step() + 1);
    else if (const LessonFile* next = m_course.following())
        m_course.open(*next);
    else
        m_course.leave();
}

void LessonBar::refresh()
{
    const Lesson* lesson = m_course.lesson();
    setVisible(lesson != nullptr);
    for (QAction* action : actions())
        action->setEnabled(lesson && (action != actions().front() || m_course.step() > 0));
    if (!lesson)
        return;
    const bool hasTask = lesson->steps[m_course.step()].task.has_value();
    const bool isOpen = hasTask && !m_course.isMet();
    m_title->setText(toText(lesson->title).simplified());
    m_place->setText(tr("Step %1 of %2").arg(m_course.step() + 1).arg(lesson->steps.size()));
    m_text->setText(m_course.text());
    m_task->setText(m_course.taskText());
    setRole(m_task, isOpen ? "task" : "met");
    m_mark->setIcon(hasTask ? std::array{"check", "task"}[static_cast<std::size_t>(isOpen)] : "",
                    isOpen ? &Colors::accent : &Colors::good);
    m_mark->setAccessibleName(isOpen ? tr("Task to do") : tr("Task done"));
    m_back->setEnabled(m_course.step() > 0);
    const QString last = m_course.following() ? tr("Next lesson") : tr("Finish");
    m_next->setText(m_course.step() + 1 < lesson->steps.size() ? tr("Next") : last);
    // A teacher may go on at any time, but the button stands out only when there is nothing left to do.
    setRole(m_next, isOpen ? "" : "primary");
}

} // namespace gridtune::ui
