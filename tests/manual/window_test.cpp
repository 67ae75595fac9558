#include "tests/support/editor.hpp"
#include "ui/manual/manual_window.hpp"
#include "ui/manual/page_view.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace gridtune::test::manual_window {
namespace {

/// The editor, with its manual opened by F1.
struct Reader {
    Editor editor;
    QWidget& window = openManual(editor);
    ui::PageView& view = editor.find<ui::PageView>("Page", &window);
    QListWidget& list = editor.find<QListWidget>("Contents", &window);

    static QWidget& openManual(Editor& editor)
    {
        editor.key(Qt::Key_F1);
        const auto isOpen = [] { return qobject_cast<ui::ManualWindow*>(QApplication::activeWindow()); };
        if (!QTest::qWaitFor([&] { return isOpen() != nullptr; }, patience))
            qFatal("the manual did not open");
        return *QApplication::activeWindow();
    }

    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::keyClick(window.focusWidget(), key, modifiers);
    }

    void search(const QString& words) const
    {
        key(Qt::Key_F, Qt::ControlModifier);
        QTest::keyClicks(window.focusWidget(), words);
    }

    void choose(const QString& title)
    {
        const QListWidgetItem* item = list.findItems(title, Qt::MatchExactly).constLast();
        list.scrollToItem(item);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(item).center());
    }

    /// Scrolls to it first.
    QPoint placeOf(const QString& text)
    {
        QTextCursor inside = view.document()->find(text);
        inside.setPosition(inside.selectionStart() + 2);
        view.setTextCursor(inside);
        return view.cursorRect().center();
    }

    QString chosen() const
    {
        return list.selectedItems().empty() ? "" : list.selectedItems().front()->text();
    }
};

} // namespace

class ManualWindowTest : public QObject {
    Q_OBJECT

private slots:
    void opensBesideTheEditorAndKeepsItsPlace()
    {
        Reader reader;
        QCOMPARE(reader.view.page(), "contents.md");
        QVERIFY(!QApplication::activeModalWidget());
        reader.choose("Targets");
        QCOMPARE(reader.window.windowTitle(), "Targets - gridtune manual");
        reader.key(Qt::Key_Escape);
        QVERIFY(!reader.window.isVisible());

        QCOMPARE(&Reader::openManual(reader.editor), &reader.window);
        QCOMPARE(reader.view.page(), "targets.md");
        reader.key(Qt::Key_F1);
        QCOMPARE(reader.view.page(), "contents.md");
        reader.editor.chooseFromMenu("Tutorial");
        QCOMPARE(reader.chosen(), "Tutorial");
        reader.editor.chooseFromMenu("Shortcuts");
        QCOMPARE(reader.view.page(), "shortcuts.md");
    }

    void keysInTheManualLeaveTheSceneAlone()
    {
        Reader reader;
        reader.key(Qt::Key_BracketRight);
        QCOMPARE(reader.editor.undoSteps(), 0);
        reader.editor.key(Qt::Key_BracketRight);
        QCOMPARE(reader.editor.undoSteps(), 1);
    }

    void followsALinkToItsHeadingAndGoesBack()
    {
        Reader reader;
        auto& forward = reader.editor.find<QAbstractButton>("Forward", &reader.window);
        QVERIFY(!reader.editor.find<QAbstractButton>("Back", &reader.window).isEnabled());
        reader.choose("Shortcuts");
        const QPoint link = reader.placeOf("Compare side by side");
        const int scrolled = reader.view.verticalScrollBar()->value();
        QVERIFY(scrolled > 0);
        QTest::mouseClick(reader.view.viewport(), Qt::LeftButton, {}, link);
        QCOMPARE(reader.chosen(), "Asking why");
        QCOMPARE(reader.view.textCursor().block().text(), "Comparing");
        QVERIFY(reader.view.viewport()->rect().contains(reader.view.cursorRect()));
        QVERIFY(!forward.isEnabled());

        reader.key(Qt::Key_Left, Qt::AltModifier);
        QCOMPARE(reader.chosen(), "Shortcuts");
        QCOMPARE(reader.view.verticalScrollBar()->value(), scrolled);
        QTest::mouseClick(&forward, Qt::LeftButton);
        QCOMPARE(reader.view.page(), "why.md");
    }

    void worksByKeyboardAlone()
    {
        Reader reader;
        reader.key(Qt::Key_Tab);
        reader.key(Qt::Key_Return);
        QCOMPARE(reader.view.page(), "tutorial.md");
        reader.key(Qt::Key_F, Qt::ControlModifier);
        reader.key(Qt::Key_Down);
        reader.key(Qt::Key_End);
        QCOMPARE(reader.view.page(),
                 reader.list.item(reader.list.count() - 1)->data(Qt::UserRole).toString());
        reader.key(Qt::Key_Return);
        QCOMPARE(reader.window.focusWidget(), &reader.view);
    }

    void searchFindsSectionsWithAllTheWords()
    {
        Reader reader;
        const int pages = reader.list.count();
        reader.search("ROWS bad");
        QVERIFY(reader.list.count() < pages);
        reader.key(Qt::Key_Return);
        QCOMPARE(reader.view.page(), "recordings.md");
        QCOMPARE(reader.chosen(), "Bad rows");
        QVERIFY(std::ranges::any_of(reader.view.extraSelections(), [&](const auto& mark) {
            return mark.cursor.selectedText() == "Bad" &&
                   reader.view.viewport()->rect().contains(reader.view.cursorRect(mark.cursor));
        }));

        reader.search("rows <b>zebra");
        reader.key(Qt::Key_Return);
        QCOMPARE(reader.list.count(), 0);
        QVERIFY(reader.window.findChild<QLabel*>()->isVisible());

        reader.key(Qt::Key_Escape);
        QVERIFY(reader.window.isVisible());
        QCOMPARE(reader.list.count(), pages);
        QCOMPARE(reader.chosen(), "Recordings");
        QVERIFY(reader.view.extraSelections().empty());
    }

    void everyPageFitsItsWidth()
    {
        Reader reader;
        reader.window.resize(1280, 680);
        for (const ui::Chapter& chapter : ui::manualChapters()) {
            for (const ui::ManualLink& page : chapter.pages) {
                reader.choose(page.title);
                QCOMPARE(reader.view.page(), page.place);
                QVERIFY2(reader.view.horizontalScrollBar()->maximum() == 0, qPrintable(page.place));
                QVERIFY2(!reader.view.toPlainText().contains("\\|"), qPrintable(page.place));
            }
        }
    }

    void picturesShrinkWithTheWindow()
    {
        Reader reader;
        reader.choose("Asking why");
        const auto picture = [&] {
            return reader.view.document()
                ->resource(QTextDocument::ImageResource, {"why.png"})
                .value<QImage>();
        };
        for (const int width : {800, 600}) {
            reader.window.resize(width, 600);
            QCoreApplication::processEvents();
            QCOMPARE(picture().width(),
                     (reader.view.viewport()->width() - 48) * reader.view.devicePixelRatio());
        }
    }

    void textGrowsAndShrinks()
    {
        Reader reader;
        const double usual = reader.view.document()->defaultFont().pointSizeF();
        reader.key(Qt::Key_Equal, Qt::ControlModifier);
        QVERIFY(reader.view.document()->defaultFont().pointSizeF() > usual);
        reader.key(Qt::Key_Minus, Qt::ControlModifier);
        QCOMPARE(reader.view.document()->defaultFont().pointSizeF(), usual);
    }

    void anEmptyCellKeepsItsColumn()
    {
        Reader reader;
        reader.choose("Performance");
        int emptyCells = 0;
        for (const QTextFrame* frame : reader.view.document()->rootFrame()->childFrames()) {
            const auto* table = qobject_cast<const QTextTable*>(frame);
            for (int index = 0; table && index < table->rows() * table->columns(); ++index) {
                const QTextTableCell cell = table->cellAt(index / table->columns(), index % table->columns());
                QCOMPARE(cell.columnSpan(), 1);
                emptyCells += cell.firstPosition() == cell.lastPosition() ? 1 : 0;
            }
        }
        QVERIFY(emptyCells > 0);
    }

    void aTableAfterCodeStartsWithItsHeading()
    {
        Reader reader;
        reader.choose("The tuner");
        const QTextCursor heading =
            reader.view.document()->find("Option", 0, QTextDocument::FindCaseSensitively);
        QCOMPARE(heading.currentTable()->firstPosition(), heading.selectionStart());
        QCOMPARE(heading.charFormat().fontWeight(), QFont::Bold);
    }

    void followsTheTheme()
    {
        Reader reader;
        for (const auto& [theme, colors] :
             {std::pair("Dark", ui::darkColors()), {"Light", ui::lightColors()}}) {
            reader.editor.chooseFromMenu(theme);
            QCoreApplication::processEvents();
            QCOMPARE(reader.view.document()->find("tutorial").charFormat().foreground().color(),
                     colors.accent);
            QCOMPARE(reader.view.grab().toImage().pixelColor(2, 2), colors.field);
        }
    }
};

GRIDTUNE_TEST(ManualWindowTest)

} // namespace gridtune::test::manual_window

#include "window_test.moc"
