#include "tests/manual/markdown.hpp"
#include "tests/support/support.hpp"
#include "ui/manual/pages.hpp"

#include <QDir>
#include <QImageReader>
#include <QTextBlock>
#include <QTextDocument>

namespace gridtune::test::manual_links {
namespace {

/// A page as Qt reads it.
struct Parts {
    explicit Parts(const QString& path)
    {
        QTextDocument document;
        document.setMarkdown(Page(path).text);
        title = document.begin().text();
        for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
            if (const QString anchor = ui::anchorOf(block); !anchor.isEmpty())
                anchors.append(anchor);
            for (const QTextLayout::FormatRange& run : block.textFormats()) {
                if (run.format.isImageFormat())
                    pictures.append(run.format.toImageFormat().name());
                else if (run.format.isAnchor())
                    links.append(run.format.anchorHref());
            }
        }
    }

    QString title;
    QStringList anchors;
    QStringList links;
    QStringList pictures;
};

QStringList filesOfManual(const QString& pattern)
{
    return QDir(QString::fromStdString(sourcePath("resources/manual")))
        .entryList({pattern}, QDir::Files, QDir::Name);
}

} // namespace

class ManualLinksTest : public QObject {
    Q_OBJECT

private slots:
    void linksLeadSomewhere_data()
    {
        QTest::addColumn<QString>("path");
        for (const Page& page : allPages()) {
            // The manual's own links must work in the window, which has nothing but the manual.
            const QString name = QFileInfo(page.path).fileName();
            QTest::newRow(qPrintable(name)) << (name == "README.md" ? page.path : ui::manualPath(name));
        }
    }

    void linksLeadSomewhere()
    {
        QFETCH(const QString, path);
        const QDir folder = QFileInfo(path).dir();
        const Parts parts(path);
        QVERIFY(!parts.title.isEmpty());
        QCOMPARE(QStringList(parts.anchors).removeDuplicates(), 0);
        for (const QString& link : parts.links) {
            const QString file = link.startsWith('#') ? path : folder.filePath(link.section('#', 0, 0));
            QVERIFY2(QFileInfo::exists(file), qPrintable(link));
            QVERIFY2(!link.contains('#') || Parts(file).anchors.contains(link.section('#', 1)),
                     qPrintable(link));
        }
        for (const QString& picture : parts.pictures)
            QVERIFY2(QImageReader(folder.filePath(picture)).canRead(), qPrintable(picture));
    }

    void contentsListEveryPageOnceByItsTitle()
    {
        QStringList listed{ui::contentsPage};
        for (const ui::Chapter& chapter : ui::manualChapters()) {
            for (const ui::ManualLink& page : chapter.pages) {
                listed.append(page.place);
                QCOMPARE(page.title, Parts(ui::manualPath(page.place)).title);
            }
        }
        listed.sort();
        QCOMPARE(listed, filesOfManual("*.md"));
    }

    void everyPictureIsShown()
    {
        QStringList unused = filesOfManual("*.png");
        QVERIFY(!unused.empty());
        for (const Page& page : allPages()) {
            for (const QString& picture : Parts(page.path).pictures)
                unused.removeAll(QFileInfo(picture).fileName());
        }
        QCOMPARE(unused.join(' '), "");
    }
};

GRIDTUNE_TEST(ManualLinksTest)

} // namespace gridtune::test::manual_links

#include "links_test.moc"
