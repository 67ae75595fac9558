#pragma once

#include "ui/teaching/course.hpp"

#include <QWidget>

class QVBoxLayout;

namespace gridtune::ui {

/// Lists the lessons, with a tick for each that is completed and the error of each that is broken.
class LessonsPanel : public QWidget {
    Q_OBJECT

public:
    explicit LessonsPanel(Course& course);

signals:
    void chosen(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rebuild();
    void addEntry(QVBoxLayout& layout, const LessonFile& file);

    Course& m_course;
    QWidget* m_list = nullptr;
};

} // namespace gridtune::ui
