#include "ui/shell/lesson_menu.hpp"

#include "ui/theme/widgets.hpp"

#include <QDir>

namespace gridtune::ui {

LessonMenu::LessonMenu(Course& course, const QList<QAction*>& stepActions, QWidget* window)
    : QMenu(tr("&Lessons"), window), m_course(course), m_dialogs(window), m_endOfList(addSeparator())
{
    addActions(stepActions);
    addSeparator();
    addAction(tr("&Open Lesson..."), this, [this] {
        if (const QString path = m_dialogs.lessonToOpen(lessonFolder()); !path.isEmpty())
            emit chosen(path);
    });
    QAction* copy = addAction(tr("Save a &Copy to Edit..."), this, &LessonMenu::saveCopy);
    copy->setEnabled(false);
    connect(&course, &Course::lessonChanged, this,
            [this, copy] { copy->setEnabled(m_course.file() != nullptr); });
    connect(this, &QMenu::aboutToShow, &course, &Course::refreshFiles);
    connect(&course, &Course::filesChanged, this, &LessonMenu::listLessons);
    listLessons();
}

void LessonMenu::listLessons()
{
    while (actions().front() != m_endOfList) {
        QAction* old = actions().front();
        removeAction(old);
        old->deleteLater();
    }
    for (const LessonFile& file : m_course.files()) {
        // Choosing a broken one shows what is wrong with it.
        QString title = file.lesson ? toText((*file.lesson)->title).simplified()
                                    : tr("%1 (broken)").arg(QFileInfo(file.path).fileName());
        auto* action = new QAction(title.replace('&', "&&"), this);
        connect(action, &QAction::triggered, this, [this, path = file.path] { emit chosen(path); });
        insertAction(m_endOfList, action);
    }
}

void LessonMenu::saveCopy()
{
    const LessonFile file = *m_course.file();
    QDir().mkpath(lessonFolder());
    const QString path = m_dialogs.write(
        {tr("Save a Copy"), QDir(lessonFolder()).filePath("my_" + QFileInfo(file.path).fileName()),
         tr("Lessons (*.lesson)"), tr("The lesson was not saved.")},
        file.text);
    if (path.isEmpty())
        return;
    m_course.refreshFiles();
    emit wrote(tr("Saved the lesson as %1. Change it in a text editor.").arg(QDir::toNativeSeparators(path)));
}

} // namespace gridtune::ui
