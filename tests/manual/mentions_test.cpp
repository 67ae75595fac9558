// Runs the commands and the options that the pages give in a line or a table, and looks up their names.

#include "tests/manual/desk.hpp"
#include "tests/manual/markdown.hpp"

#include <QDirIterator>
#include <QRegularExpression>

#include <map>

namespace gridtune::test::manual_mentions {
namespace {

QList<Sample> spansMatching(const QString& pattern)
{
    const QRegularExpression wanted(QRegularExpression::anchoredPattern(pattern));
    QList<Sample> spans;
    for (const Page& page : allPages()) {
        for (const Sample& span : page.spans) {
            if (wanted.match(span.text).hasMatch() &&
                std::ranges::count(spans, span.text, &Sample::text) == 0)
                spans.append(span);
        }
    }
    return spans;
}

/// Fails the test if there are none, since a loop over them would then check nothing.
QList<Sample> spansToCheck(const QString& pattern)
{
    QList<Sample> spans = spansMatching(pattern);
    if (spans.empty())
        QTest::qFail(qPrintable("no page has anything like " + pattern), __FILE__, __LINE__);
    return spans;
}

void addRows(const QString& pattern)
{
    QTest::addColumn<QString>("text");
    for (const Sample& span : spansToCheck(pattern))
        QTest::newRow(qPrintable(span.place + ' ' + span.text)) << span.text;
}

/// With a value for each word in capitals. An earlier row wins.
QString filledIn(QString command)
{
    static const std::vector<std::pair<QString, QString>> values{
        {"(--runtime|--timeout)", "--adapter FILE \\1"},
        {"--adapter FILE", "--adapter resources/adapters/example.mjs"},
        {"--adapter NAME", "--adapter rbush"},
        {"PROGRAM", "node"},
        {"LANGUAGE", "javascript"},
        {"--config FILE", "--config config.json"},
        {"--encoding NAME", "--encoding GBK"},
        {"--heat-map FILE", "--heat-map map.csv"},
        {"--query-layer NAME", "--query-layer bullets"},
        {"--passive-layer NAME", "--passive-layer player"},
        {"--swept-layer NAME", "--swept-layer bullets"},
        {"--set NAME=VALUE", "--set max_depth=3"},
        {"--sweep NAME=LIST", "--sweep max_depth=3,4"},
        {"render wave.csv -o OUT", "render wave.csv -o out.png"},
        {"-o (OUT|FILE)", "-o out.csv"},
        {"SUBCOMMAND", "stats"},
        {"FILE", "wave.csv"},
        {"FORMAT", "lua"},
        {"NAME", "loose"},
        {"LIST", "frame,id,x,y,radius,layer"},
        {"COMMAND", "'./bench {depth} {limit} {file}'"},
        {"A:B", "bullets:player"},
        {"X0,Y0,X1,Y1", "0,0,400,400"},
        {"WxH", "300x200"},
        {"\\b(N|R|PERCENT)\\b", "1"},
        {"\\b(MS|SECONDS)\\b", "1000"}};
    command.remove('[').remove(']');
    for (const auto& [pattern, value] : values)
        command.replace(QRegularExpression(pattern), value);
    return command;
}

QString wordsOfFiles(const QStringList& folders)
{
    QString words;
    for (const QString& folder : folders) {
        QDirIterator files(QString::fromStdString(sourcePath(folder.toStdString())), QDir::Files,
                           QDirIterator::Subdirectories);
        while (files.hasNext()) {
            const QString path = files.next();
            words += path + '\n' + QString::fromStdString(readFile(path.toStdString()));
        }
    }
    return words;
}

} // namespace

class ManualMentionsTest : public QObject {
    Q_OBJECT

    struct Option {
        QString subcommand; ///< The first that takes it.
        bool hasValue = false;
    };

    Desk m_desk;
    QStringList m_subcommands;
    std::map<QString, Option> m_options;

    QString helpOf(const QString& subcommand) const
    {
        return QString::fromStdString(m_desk.run("gridtune " + subcommand + " --help").out);
    }

    void verifyRuns(const QString& command) const
    {
        const Outcome outcome = m_desk.follow(command);
        QVERIFY2(outcome.status == 0, qPrintable(command + '\n' + QString::fromStdString(outcome.err)));
    }

private slots:
    void initTestCase()
    {
        const QRegularExpression subcommand("^  ([a-z]+)  ", QRegularExpression::MultilineOption);
        const QRegularExpression option("^ +(?:-\\w, *)?(--[\\w-]+)( [^ \n])?",
                                        QRegularExpression::MultilineOption);
        for (const QRegularExpressionMatch& match : subcommand.globalMatch(helpOf({})))
            m_subcommands.append(match.captured(1));
        QVERIFY(m_subcommands.contains("tune"));
        for (const QString& name : m_subcommands + QStringList{""}) {
            for (const QRegularExpressionMatch& match : option.globalMatch(helpOf(name)))
                m_options.try_emplace(match.captured(1), name, match.hasCaptured(2));
        }
        QVERIFY(m_options.contains("--depth"));
    }

    void commandsRun_data() { addRows("(gridtune|app/run) .+"); }

    void commandsRun()
    {
        QFETCH(const QString, text);
        verifyRuns(filledIn(text));
    }

    void subcommandsRun_data() { addRows('(' + m_subcommands.join('|') + ")( \\[?-.+)?"); }

    void subcommandsRun()
    {
        QFETCH(const QString, text);
        const QString name = text.section(' ', 0, 0);
        const bool lacksRequired = text == name && !spansMatching(name + " \\[?(-o|--to) .+").empty();
        const QString file = name == "fit" ? " outline.csv " : " wave.csv ";
        verifyRuns(filledIn("gridtune " + name + (lacksRequired ? " --help" : file + text.section(' ', 1))));
    }

    void optionsRun_data() { addRows("--\\w.*"); }

    void optionsRun()
    {
        QFETCH(const QString, text);
        const QString name = text.section(' ', 0, 0);
        QVERIFY(m_options.contains(name));
        const auto& [subcommand, hasValue] = m_options.at(name);
        if (hasValue && text == name)
            return;
        const QString file = name == "--3d" || name == "--plane" ? " match.csv " : " wave.csv ";
        for (const QString& choice : text.section(' ', 1).split('|'))
            verifyRuns(filledIn("gridtune " + subcommand + file + (subcommand == "render" ? "-o OUT " : "") +
                                name + ' ' + choice));
    }

    void everySubcommandAndOptionIsMentioned()
    {
        for (const QString& name : std::as_const(m_subcommands))
            QVERIFY2(!spansMatching(name + "( .+)?").empty(), qPrintable(name));
        for (const auto& [name, option] : m_options)
            QVERIFY2(!spansMatching("(.+ )?" + name + "( .+)?").empty(), qPrintable(name));
    }

    void cmakeOptionsExist()
    {
        for (const Sample& span : spansToCheck("-D\\w+=.+"))
            VERIFY_CONTAINS(readFile(GRIDTUNE_BINARY_DIR "/CMakeCache.txt"),
                            '\n' + span.text.mid(2).section('=', 0, 0).toStdString() + ':');
    }

    void pathsExist()
    {
        for (const Sample& span : spansToCheck("(app|core|ui|tests|resources|\\.ci)/[\\w./]+"))
            QVERIFY2(std::filesystem::exists(sourcePath(span.text.toStdString())),
                     qPrintable(span.place + ' ' + span.text));
    }

    void namesAreInTheCode()
    {
        const QString headers = wordsOfFiles({"core/grid/include"});
        const QString code =
            wordsOfFiles({"app", "core", "ui", "resources/adapters", "resources/dropins",
                          "resources/recorders", "tests/libraries/node_modules/@timohausmann"});
        const QRegularExpression library("^(library|fitting|fixed-point)\\.md");
        const QRegularExpression name(R"([\w/]+\.[ch]pp|\b[A-Za-z][a-z]+[A-Z]\w*(?=[(<{:]|$))");
        QStringList unknown;
        int checked = 0;
        for (const Page& page : allPages()) {
            // That page shows what an export makes of a layer's name.
            for (const Sample& span : page.path.endsWith("export.md") ? QList<Sample>() : page.spans) {
                const QString found = name.match(span.text).captured();
                if (found.isEmpty() || span.text.startsWith("tests/") || span.text.contains('*'))
                    continue;
                ++checked;
                const bool isPublic = library.match(span.place).hasMatch();
                if (!(isPublic && !found.contains("config") ? headers : code).contains(found))
                    unknown.append(span.place + ' ' + found);
            }
        }
        QVERIFY(checked > 0);
        QVERIFY2(unknown.empty(), qPrintable(unknown.join('\n')));
    }
};

GRIDTUNE_TEST(ManualMentionsTest)

} // namespace gridtune::test::manual_mentions

#include "mentions_test.moc"
