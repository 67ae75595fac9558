#pragma once

#include "ui/teaching/course.hpp"

#include <QFrame>

class QLabel;
class QPushButton;

namespace gridtune::ui {

class IconLabel;

/// The open lesson's step and its task, above the canvas, so that every tab stays in reach. Its actions go
/// back, go on, reset, restart and leave.
class LessonBar : public QFrame {
    Q_OBJECT

public:
    explicit LessonBar(Course& course);

private:
    void goOn();
    void refresh();

    Course& m_course;
    QLabel* m_title;
    QLabel* m_place;
    QLabel* m_text;
    IconLabel* m_mark;
    QLabel* m_task;
    QPushButton* m_back;
    QPushButton* m_next;
};

} // namespace gridtune::ui
