#include "tests/replay/replays.hpp"

#include <filesystem>

namespace gridtune::test::replay_script_harnesses {
namespace {

void addRuntimes()
{
    QTest::addColumn<QString>("runtime");
    for (const char* runtime : {"node", "luajit", "lua5.1", "lua5.4"})
        QTest::newRow(runtime) << runtime;
}

/// It fails if the harness breaks a promise.
AdapterSource strictAdapter(const QString& runtime)
{
    return {.name = sourcePath("tests/replay/adapters/strict") + (runtime == "node" ? ".mjs" : ".lua"),
            .runtime = runtime.toStdString()};
}

/// "NAME=VALUE[SWEEP...]" for each. A word is in quotes.
std::string textOf(const std::vector<DeclaredParameter>& parameters)
{
    std::string text;
    for (const DeclaredParameter& parameter : parameters) {
        const auto shown = [&](const ParameterValue& value) {
            if (value.isNumber())
                return fmt::format("{}", value.number());
            return parameter.isFlag ? value.text() : '\'' + value.text() + '\'';
        };
        text += parameter.name + '=' + shown(parameter.value) + '[';
        for (const ParameterValue& value : parameter.sweep)
            text += shown(value) + ' ';
        text += ']';
    }
    return text;
}

std::string scanInJavaScript(const std::string& query, const std::string& more = {})
{
    return "export function create() { const all = [];\nreturn { insert(o) { all.push(o); }, query: () => " +
           query + ", " + more + " }; }";
}

std::string scanInLua(const std::string& query, const std::string& more = {})
{
    return "return { create = function() local all = {}\nreturn { insert = function(o) all[#all + 1] = o "
           "end, "
           "query = function() return " +
           query + " end, " + more + " } end }";
}

void addMistake(const char* title, const std::string& text, const char* message)
{
    QTest::newRow(title) << QString::fromStdString(text) << message;
}

} // namespace

class ScriptHarnessesTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    SceneSnapshot m_twoBalls = recordedScene("x,y,radius\n10,10,5\n12,12,5\n");

    std::string differenceOf(const std::string& name, const std::string& text,
                             const std::string& runtime = {}) const
    {
        return differenceFromPipeline(
            {.name = m_folder.write(name, text), .project = m_folder.path(), .runtime = runtime}, m_twoBalls);
    }

private slots:
    void anAdapterGetsWhatIsPromised_data() { addRuntimes(); }

    void anAdapterGetsWhatIsPromised()
    {
        QFETCH(const QString, runtime);
        const SceneSnapshot flat = busyScene({.seed = 5});
        const auto adapter = Adapter::load(strictAdapter(runtime), *flat);
        QCOMPARE(errorOf(adapter), "no error");
        const OptionalCalls calls = adapter->calls();
        QVERIFY(calls.remove && calls.clear && calls.finish && calls.ray && calls.nearest && !calls.move);
        QVERIFY(!calls.pairs);
        QCOMPARE(differenceFromPipeline(*adapter, flat), "");
        QCOMPARE(differenceFromPipeline(*adapter, flat, {{"upkeep", "update"}, {"returns", "objects"}}), "");

        const Setting moving{{"dimensions", 3},
                             {"upkeep", "update"},
                             {"moves", "true"},
                             {"returns", runtime == "node" ? "typed ids" : "ids"}};
        QCOMPARE(differenceFromPipeline(strictAdapter(runtime), busyScene({.dimensions = 3}), moving), "");
        if (runtime == "node")
            QCOMPARE(differenceFromPipeline(*adapter, flat, {{"returns", "a set"}}), "");
    }

    void pairsReplaceTheQueriesOfStoredObjects_data() { addRuntimes(); }

    void pairsReplaceTheQueriesOfStoredObjects()
    {
        QFETCH(const QString, runtime);
        const SceneSnapshot flat = busyScene({.seed = 5});
        const auto adapter = Adapter::load(strictAdapter(runtime), *flat, {{"pairs", "true"}});
        QCOMPARE(errorOf(adapter), "no error");
        QVERIFY(adapter->calls().pairs);
        QCOMPARE(differenceFromPipeline(*adapter, flat), "");
        QCOMPARE(differenceFromPipeline(*adapter, flat, {{"returns", "objects"}}), "");
        const Setting solid{{"dimensions", 3}, {"returns", runtime == "node" ? "typed ids" : "ids"}};
        QCOMPARE(differenceFromPipeline(*adapter, busyScene({.dimensions = 3}), solid), "");
    }

    void layersAndPairsReachTheAdapter_data() { addRuntimes(); }

    void layersAndPairsReachTheAdapter()
    {
        QFETCH(const QString, runtime);
        // A query finds only its own layer. Object 0 is in layer 0, and the others are in layer 31.
        const std::string inJavaScript =
            scanInJavaScript("[]", "query: (area) => all.filter((o) => o.layer === area.layer), "
                                   "pairs: () => [0, 1, 0, 2, 0, 3]");
        const std::string inLua =
            scanInLua("{}", "query = function(area) local found = {} for _, o in ipairs(all) do "
                            "found[#found + 1] = o.layer == area.layer and o or nil end return found end, "
                            "pairs = function() return { 0, 1, 0, 2, 0, 3 } end");
        const auto harness =
            openHarness({.name = runtime == "node" ? m_folder.write("layers.mjs", inJavaScript)
                                                   : m_folder.write("layers.lua", inLua),
                         .runtime = runtime.toStdString()});
        QCOMPARE(errorOf(harness), "no error");
        // Object 1 touches object 0 at a corner. Object 2 is apart from it in x, and object 3 in z.
        ReplayJob job{.world = {{0, 0, 0}, {9, 9, 9}},
                      .steps = {{0, 7, 0, 0, 8, 0, 1, 1, 0, 2, 2, 1, 0, 3, 0},
                                {7, 1, 31, 8, 1, 2, 2, 1, 3, 3, 2, 0, 3, 1},
                                {7, 2, 31, 8, 2, 5, 1, 0, 6, 2, 1, 0, 3, 2},
                                {7, 3, 31, 8, 3, 1, 1, 5, 2, 2, 6, 0, 3, 3},
                                {9, 0, 0, 0, 9, 9, 9, 0},
                                {12, 31, 6, 0, 6, 1, 13}},
                      .laps = {{.plays = {{.step = 0}, {.step = 1}, {.step = 2}, {.step = 3}}}}};
        for (const std::size_t step : {4, 5, 4})
            job.laps.front().plays.push_back({.step = step, .wantsAnswers = true});
        const auto laps = (*harness)->run(job, [](double) {}, {});
        QCOMPARE(errorOf(laps), "no error");
        QCOMPARE(laps->front().answers,
                 (std::vector<FoundIds>{{0, endOfSearch},
                                        {0, endOfSearch, 1, endOfSearch, 0, 1, endOfSearch},
                                        {1, 2, 3, endOfSearch}}));
    }

    void parametersAreDeclaredInAStableOrder_data() { addRuntimes(); }

    void parametersAreDeclaredInAStableOrder()
    {
        QFETCH(const QString, runtime);
        const auto harness = openHarness(strictAdapter(runtime));
        QCOMPARE(errorOf(harness), "no error");
        QCOMPARE(
            textOf((*harness)->declaration().parameters),
            runtime == "node"
                ? "dimensions=2[]ratio=0.1[1e-07 0.1 ]returns='wrappers'['wrappers' 'objects' 'typed ids' "
                  "'a set' ]moves=false[false true ]pairs=false[]"
                : "max_depth=3[]dimensions=2[]moves=false[false true ]pairs=false[]ratio=0.1[1e-07 0.1 ]"
                  "returns='wrappers'['wrappers' 'objects' 'ids' ]");
    }

    void lapsRepeatAndKeepTheirLimits_data() { addRuntimes(); }

    void lapsRepeatAndKeepTheirLimits()
    {
        QFETCH(const QString, runtime);
        const bool isNode = runtime == "node";
        const auto harness =
            openHarness({.name = m_folder.write(isNode ? "scan.mjs" : "scan.lua",
                                                isNode ? scanInJavaScript("all") : scanInLua("all")),
                         .runtime = runtime.toStdString()});
        QCOMPARE(errorOf(harness), "no error");
        // Two boxes that share an edge, and a third that is apart only in z.
        const ReplayStep fill{0, 7, 0, 0, 8, 0, -2, 0, 0, 1, 1, 1, 0, 3, 0, 7, 1, 0, 8, 1, 1, 0,
                              0, 2, 1, 1, 0, 3, 1,  7, 2, 0, 8, 2, 0, 0, 5, 2, 1, 6, 0, 3, 2};
        ReplayStep manyQueries;
        for (int count = 0; count < 20'000; ++count)
            manyQueries.insert(manyQueries.end(), {6, 0});
        const ReplayJob job{.world = {{0, 0, 0}, {9, 9, 9}},
                            .steps = {fill, {6, 0, 6, 2}, manyQueries},
                            .laps = {{.plays = {{.step = 0}, {.step = 2, .limit = 0}, {.step = 1}}},
                                     {.plays = {{.step = 0}, {.step = 1, .wantsAnswers = true}}},
                                     {.plays = {{.step = 0}, {.step = 1}, {.step = 1}},
                                      .repeatFrom = 1,
                                      .leastMilliseconds = 200}}};
        const auto laps = (*harness)->run(job, [](double) {}, {});
        QCOMPARE(errorOf(laps), "no error");
        QVERIFY(laps->at(0).isOverLimit);
        QCOMPARE(laps->at(0).milliseconds.size(), 1U);
        QCOMPARE(laps->at(1).answers, (std::vector<FoundIds>{{0, 1, endOfSearch, 2, endOfSearch}}));
        QVERIFY(laps->at(2).milliseconds.size() > 3);
        QCOMPARE(laps->at(2).milliseconds.size() % 2, 1U);
    }

    void filesLoadAsPeopleSaveThem()
    {
        const std::string mark = "\xEF\xBB\xBF";
        QCOMPARE(differenceOf("My Tree #1 100%.MJS", mark + scanInJavaScript("all")), "");
        for (const char* runtime : {"luajit", "lua5.1", "lua5.4"})
            QCOMPARE(differenceOf("My Tree.LUA", mark + "#!/usr/bin/lua\r\n" + scanInLua("all"), runtime),
                     "");
    }

    void aCopyWithTheIdIsACandidate()
    {
        QCOMPARE(differenceOf("copies.mjs", scanInJavaScript("all.map((o) => ({ id: o.id }))")), "");
        QCOMPARE(differenceOf("copies.lua", scanInLua("{ { id = 0 }, { id = 1 } }")), "");
    }

    void anAdapterFindsItsProjectsModules()
    {
        std::filesystem::create_directories(m_folder.path("tools"));
        std::filesystem::create_directories(m_folder.path("node_modules/tree"));
        m_folder.write("node_modules/tree/index.js", "");
        m_folder.write("tree.lua", "");
        QCOMPARE(differenceOf("tools/mine.mjs", "import 'tree';" + scanInJavaScript("all")), "");
        QCOMPARE(differenceOf("tools/mine.lua", "require('tree')" + scanInLua("all")), "");
    }

    void mistakesInJavaScriptAreNamed_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto declaring = [](const std::string& entry) {
            return "export const parameters = { n: " + entry + " };" + scanInJavaScript("all");
        };
        addMistake("syntax", "\n\nlet let", "mine.mjs:3");
        addMistake("throws", scanInJavaScript("all.no.such"), "mine.mjs:2");
        addMistake("no create", "export default {}", "must have `export function create(setting, world)`");
        addMistake("async create", "export async function create() {}", "create must not be async");
        addMistake("async insert", scanInJavaScript("all", "async insert() {}"), "insert must not be async");
        addMistake("no structure", "export function create() {}", "function insert, but returned undefined");
        addMistake("no query", "export const create = () => ({ insert() {} })", "with the function query");
        addMistake("no array", scanInJavaScript("undefined"), "query must return an array of candidates");
        addMistake("wrappers", scanInJavaScript("all.map((data) => ({ data }))"), "add unwrap(candidate)");
        addMistake("bad unwrap", scanInJavaScript("all", "unwrap: (c) => c.data"),
                   "unwrap returned the candidate undefined");
        addMistake("unknown id", scanInJavaScript("[2]"), "candidate 2, but no object has that id");
        addMistake("no pairs", scanInJavaScript("all", "pairs() {}"), "pairs must return an array");
        addMistake("odd pairs", scanInJavaScript("all", "pairs: () => [0, 1, 0]"),
                   "two candidates for each pair, but its list has 3");
        addMistake("nested pairs", scanInJavaScript("all", "pairs: () => [all, all]"),
                   "pairs returned the candidate [");
        addMistake("unknown in a pair", scanInJavaScript("all", "pairs: () => [0, 2]"),
                   "pairs returned the candidate 2");
        addMistake("bare sweep", declaring("[1, 2]"), "n must be like { value: 4, sweep: [2, 4, 8] }");
        addMistake("misspelt", declaring("{ value: 1, values: [2] }"), "n must be like");
        addMistake("mixed", declaring("{ value: 1, sweep: ['2'] }"), "n is a number, but its sweep has '2'");
        addMistake("infinite", declaring("Infinity"), "n has the value Infinity; use a finite number");
    }

    void mistakesInJavaScriptAreNamed()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(differenceOf("mine.mjs", text.toStdString()), message.toStdString());
    }

    void mistakesInLuaAreNamed_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto declaring = [](const std::string& entry) {
            return "return { create = print, parameters = { n = " + entry + " } }";
        };
        addMistake("syntax", "\n\nreturn {", "mine.lua:3:");
        addMistake("throws", scanInLua("all.no.such"), "mine.lua:2:");
        addMistake("no table", "function create() end", "must end with `return { parameters");
        addMistake("no structure", "return { create = function() end }", "function insert, but returned nil");
        addMistake("no query", "return { create = function() return { insert = print } end }",
                   "with the function query");
        addMistake("no list", scanInLua("nil"), "query must return a list of candidates, but returned nil");
        addMistake("a set", scanInLua("{ [all[1]] = true }"), "must return a list that counts from 1");
        addMistake("from 0", scanInLua("{ [0] = all[1], all[2] }"), "one of its keys is 0");
        addMistake("wrappers", scanInLua("{ { data = all[1] } }"), "add unwrap(candidate)");
        addMistake("unknown id", scanInLua("{ 2 }"), "candidate 2, but no object has that id");
        addMistake("no pairs", scanInLua("all", "pairs = function() end"), "pairs must return a list");
        addMistake("odd pairs", scanInLua("all", "pairs = function() return { 0, 1, 0 } end"),
                   "two candidates for each pair, but its list has 3");
        addMistake("unknown in a pair", scanInLua("all", "pairs = function() return { 0, 2 } end"),
                   "pairs returned the candidate 2");
        addMistake("bare sweep", declaring("{ 1, 2 }"), "n must be like { value = 4, sweep = { 2, 4, 8 } }");
        addMistake("mixed", declaring("{ value = 1, sweep = { true } }"),
                   "n is a number, but its sweep has true");
    }

    void mistakesInLuaAreNamed()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        const std::string folder(100, 'f'); // Lua shortens a long path.
        std::filesystem::create_directories(m_folder.path(folder));
        for (const char* runtime : {"luajit", "lua5.1", "lua5.4"})
            VERIFY_CONTAINS(differenceOf(folder + "/mine.lua", text.toStdString(), runtime),
                            message.toStdString());
    }

    void aLuaMethodIsToldToDropSelf()
    {
        const std::string text = scanInLua("all", "insert = function(self, o) end");
        for (const char* runtime : {"luajit", "lua5.4"})
            VERIFY_CONTAINS(differenceOf("mine.lua", text, runtime), "insert is called with a dot");
    }
};

GRIDTUNE_TEST(ScriptHarnessesTest)

} // namespace gridtune::test::replay_script_harnesses

#include "script_harnesses_test.moc"
