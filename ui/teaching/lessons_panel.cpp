#include "ui/teaching/lessons_panel.hpp"

#include "ui/theme/icon_label.hpp"
#include "ui/theme/widgets.hpp"

#include <QBoxLayout>
#include <QDir>
#include <QLabel>
#include <QPushButton>

namespace gridtune::ui {

LessonsPanel::LessonsPanel(Course& course) : m_course(course)
{
    QVBoxLayout* layout = sectionLayout(this, {});
    layout->addWidget(noteLabel(tr("Your own scene is kept while you take a lesson.")));
    layout->addStretch();
    connect(&course, &Course::filesChanged, this, &LessonsPanel::rebuild);
    connect(&course, &Course::lessonChanged, this, &LessonsPanel::rebuild);
}

void LessonsPanel::showEvent(QShowEvent* /*event*/)
{
    m_course.refreshFiles();
    rebuild();
}

void LessonsPanel::rebuild()
{
    if (!isVisible())
        return;
    if (m_list) {
        m_list->hide();
        m_list->deleteLater();
    }
    m_list = new QWidget;
    auto* entries = new QVBoxLayout(m_list);
    entries->setContentsMargins(0, 2, 0, 0);
    entries->setSpacing(9);
    for (const LessonFile& file : m_course.files())
        addEntry(*entries, file);
    qobject_cast<QVBoxLayout*>(layout())->insertWidget(1, m_list);
}

void LessonsPanel::addEntry(QVBoxLayout& layout, const LessonFile& file)
{
    auto* mark = new IconLabel;
    auto* words = new QVBoxLayout;
    words->setSpacing(0);
    auto* row = new QHBoxLayout;
    row->addWidget(mark, 0, Qt::AlignTop);
    row->addLayout(words, 1);
    layout.addLayout(row);
    if (!file.lesson) {
        Error error = file.lesson.error();
        error.file = QFileInfo(file.path).fileName().toStdString();
        QLabel* problem = problemLabel();
        problem->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        words->addWidget(problem);
        showProblem(problem, messageOf(error));
        mark->setIcon("warning", &Colors::bad);
        return;
    }
    const Lesson& lesson = **file.lesson;
    const bool isCompleted = Course::isCompleted(file);
    const bool isOpen = m_course.file() && m_course.file()->path == file.path;
    mark->setIcon(isCompleted ? "check" : "task", isCompleted ? &Colors::good : &Colors::quietText);
    mark->setAccessibleName(isCompleted ? tr("Completed") : tr("Not completed"));
    const QString title = toText(lesson.title).simplified();
    QPushButton* button = linkButton(QString(title).replace('&', "&&"));
    button->setAccessibleName(title);
    button->setProperty("current", isOpen);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button, &QPushButton::clicked, this, [this, path = file.path] { emit chosen(path); });
    words->addWidget(button);
    if (!lesson.summary.empty())
        words->addWidget(noteLabel(toText(lesson.summary)));
}

} // namespace gridtune::ui
