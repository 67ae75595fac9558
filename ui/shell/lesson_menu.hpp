#pragma once

#include "ui/files/dialogs.hpp"
#include "ui/teaching/course.hpp"

#include <QMenu>

namespace gridtune::ui {

/// Lists the lessons, and opens and copies their files.
class LessonMenu : public QMenu {
    Q_OBJECT

public:
    /// `stepActions` are those for the open lesson.
    LessonMenu(Course& course, const QList<QAction*>& stepActions, QWidget* window);

signals:
    void chosen(const QString& path);
    /// Says what has been written, and where.
    void wrote(const QString& message);

private:
    void listLessons();
    void saveCopy();

    Course& m_course;
    Dialogs m_dialogs;
    QAction* m_endOfList;
};

} // namespace gridtune::ui
