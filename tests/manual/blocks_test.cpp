// Follows each page from top to bottom in a folder of its own, and runs every fenced block on the way.

#include "core/formats/load.hpp"
#include "tests/manual/desk.hpp"
#include "tests/manual/markdown.hpp"
#include "ui/teaching/editor_names.hpp"

#include <QFileInfo>
#include <QRegularExpression>

#include <map>
#include <set>

namespace gridtune::test::manual_blocks {
namespace {

Outcome failure(const std::string& cause)
{
    return {.status = 1, .err = cause};
}

/// A sample that is not whole goes in the place of @sample@, in tests/manual/around/PAGE.LANGUAGE.in.
std::string completed(const Sample& sample)
{
    static const QRegularExpression imports("^(#include|import) .*\n", QRegularExpression::MultilineOption);
    const QString name = sample.place.section('.', 0, 0) + '.' + sample.language + ".in";
    const std::string around = sourcePath("tests/manual/around/" + name.toStdString());
    if (!std::filesystem::exists(around))
        return sample.text.toStdString();
    QString head;
    for (const QRegularExpressionMatch& line : imports.globalMatch(sample.text))
        head += line.captured();
    const QString body = QString(sample.text).remove(imports);
    return (head + QString::fromStdString(readFile(around)).replace("@sample@", body)).toStdString();
}

Outcome runCommands(const Desk& desk, const Sample& sample)
{
    Outcome all{.status = 0};
    for (const QString& command : QString(sample.text).remove("\\\n").split('\n', Qt::SkipEmptyParts)) {
        if (!startsGridtune(command))
            continue;
        const Outcome one = desk.follow(command);
        all = {one.status, all.out + one.out, all.err + one.err};
        if (one.status != 0)
            break;
    }
    return all;
}

/// Code that starts with a path in a comment is quoted from that file, which has tests of its own.
Outcome checkQuotation(const QString& path, const QString& code)
{
    const QString source = QString::fromStdString(readFile(sourcePath(path.toStdString())));
    return source.simplified().contains(code.simplified()) ? Outcome{.status = 0}
                                                           : failure(path.toStdString() + " differs");
}

Outcome runCpp(const Desk& desk, const Sample& sample)
{
    static const QRegularExpression quotation("^// ((?:app|core|ui)/\\S+)\n");
    if (const auto quoted = quotation.match(sample.text); quoted.hasMatch())
        return checkQuotation(quoted.captured(1), sample.text.mid(quoted.capturedEnd()));
    desk.write("main.cpp", completed(sample));
    return desk.run(GRIDTUNE_COMPILER
                    " -std=c++20 -fno-exceptions -Wall -Werror main.cpp -o game " GRIDTUNE_LIBRARY
                    " && ./game");
}

/// Configures a game, and compiles its one file. Building the library again is left to tests/consumer.
Outcome runCMake(const Desk& desk, const Sample& sample)
{
    const Folder game;
    std::filesystem::create_directory_symlink(sourcePath({}), game.path("gridtune"));
    game.write("CMakeLists.txt", completed(sample));
    game.write("main.cpp", "#include <gridtune/grid.hpp>\n");
    return desk.run("cd '" + QString::fromStdString(game.path()) +
                    "' && cmake -G Ninja -B build -DCMAKE_CXX_COMPILER=" GRIDTUNE_COMPILER
                    " && ninja -C build CMakeFiles/game.dir/main.cpp.o");
}

/// Code that starts with a name in a comment is saved under it, for the commands that follow.
Outcome runJavaScript(const Desk& desk, const Sample& sample)
{
    static const QRegularExpression savedAs(R"(^// (\w+\.mjs)\n)");
    if (const QString name = savedAs.match(sample.text).captured(1); !name.isEmpty()) {
        desk.write(name.toStdString(), sample.text.toStdString());
        return desk.run("node " + name);
    }
    desk.write("game.mjs", completed(sample));
    return desk.run("node game.mjs");
}

/// A warning is a failure too.
Outcome load(const Desk& desk, const Sample& sample)
{
    const std::string text = completed(sample);
    const auto loaded = loadScene(desk.write("sample." + sample.language.toStdString(), text));
    if (!loaded)
        return failure(errorOf(loaded));
    Warnings warnings = loaded->warnings;
    if (loaded->kind == FileKind::Lesson) {
        const auto lesson = readLesson(text, ui::editorNames());
        warnings = lesson ? lesson->warnings : Warnings{errorOf(lesson)};
    }
    return warnings.empty() ? Outcome{.status = 0} : failure(warnings.front());
}

/// The drawings of the layout name each folder of the code, and no other.
Outcome checkDrawing(const Sample& sample)
{
    namespace fs = std::filesystem;
    std::set<QString> folders{"app", "core", "ui"};
    for (const char* top : {"core", "ui"}) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(sourcePath(top))) {
            if (entry.is_directory() && entry.path().string().find("/core/grid/") == std::string::npos)
                folders.insert(QString::fromStdString(entry.path().filename().string()));
        }
    }
    const bool isTree = !sample.text.contains("->");
    std::set<QString> named;
    const QRegularExpression name(isTree ? "^ *(\\w+)/" : "(\\w+)", QRegularExpression::MultilineOption);
    for (const QRegularExpressionMatch& match : name.globalMatch(sample.text))
        named.insert(match.captured(1));
    const bool agrees = isTree ? named == folders : std::ranges::includes(folders, named);
    return agrees ? Outcome{.status = 0} : failure("the folders are others");
}

Outcome runBlock(const Desk& desk, const Sample& sample)
{
    static const std::map<QString, Outcome (*)(const Desk&, const Sample&)> runners{
        {"sh", runCommands}, {"cpp", runCpp}, {"cmake", runCMake}, {"js", runJavaScript},
        {"json", load},      {"csv", load},   {"xml", load}};
    if (sample.place.startsWith("architecture.md") && sample.language == "text")
        return checkDrawing(sample);
    const auto runner = runners.find(sample.language);
    return runner == runners.end() ? failure("no test runs a block of this language")
                                   : runner->second(desk, sample);
}

} // namespace

class ManualBlocksTest : public QObject {
    Q_OBJECT

private slots:
    void blocksRun_data()
    {
        QTest::addColumn<QString>("path");
        for (const Page& page : allPages()) {
            if (!page.blocks.empty())
                QTest::newRow(qPrintable(QFileInfo(page.path).fileName())) << page.path;
        }
    }

    void blocksRun()
    {
        QFETCH(const QString, path);
        const Desk desk;
        for (QList<Sample> blocks = Page(path).blocks; !blocks.empty();) {
            const Sample sample = blocks.takeFirst();
            const Outcome outcome = runBlock(desk, sample);
            const QString printed = QString::fromStdString(outcome.out + outcome.err);
            // Text after code is what the code prints, which may be an error.
            const bool isShown = sample.language != "text" && blocks.value(0).language == "text";
            QVERIFY2(isShown ? printed == blocks.takeFirst().text : outcome.status == 0,
                     qPrintable(sample.place + ":\n" + printed));
        }
    }
};

GRIDTUNE_TEST(ManualBlocksTest)

} // namespace gridtune::test::manual_blocks

#include "blocks_test.moc"
