// Adapters in C#, C++ and GDScript, in their real runtimes.

#include "tests/replay/replays.hpp"
#include "tests/support/process.hpp"

#include <filesystem>
#include <map>

namespace gridtune::test::replay_compiled_adapters {
namespace {

namespace fs = std::filesystem;

void addExtensions()
{
    QTest::addColumn<QString>("extension");
    for (const char* extension : {"cs", "cpp", "gd"})
        QTest::newRow(extension) << extension;
}

/// "every_call.cs:74", where the adapter fails on purpose.
std::string placeOfFailure(const std::string& name)
{
    const std::string text = readFile(sourcePath("tests/replay/adapters/" + name));
    const std::string before = text.substr(0, text.find(" The failure."));
    return fmt::format("{}:{}", name, std::ranges::count(before, '\n') + 1);
}

/// How a failure is told, in the form of Mono for .NET too.
std::string reportOf(const std::string& error)
{
    return QString::fromStdString(error).replace(":line ", ":").toStdString();
}

/// Its one step creates the structure, and then inserts an object and queries with it.
ReplayJob oneObjectJob()
{
    return {.world = {{0, 0, 0}, {9, 9, 0}},
            .steps = {{0, 7, 0, 0, 8, 0, 1, 1, 0, 2, 2, 0, 0, 3, 0, 2, 6, 0}}};
}

std::ptrdiff_t countBelow(const std::string& folder)
{
    return std::distance(fs::recursive_directory_iterator(folder), {});
}

} // namespace

class CompiledAdaptersTest : public QObject {
    Q_OBJECT

    Folder m_folder;
    /// A shell, a compiler or a string in any of the languages would read something into this name.
    std::string m_awkwardFolder = m_folder.path("-a \"b\" $(c), 'é';*");
    std::ptrdiff_t m_filesAtFirst = 0;
    SceneSnapshot m_flat = busyScene();
    SceneSnapshot m_solid = busyScene({.seed = 2, .dimensions = 3});
    SceneSnapshot m_twoBalls = recordedScene("x,y,radius\n10,10,5\n12,12,5\n");
    std::map<QString, Result<Adapter>> m_everyCall; ///< Each is compiled once.

    std::string differenceOf(const std::string& name, const std::string& text) const
    {
        fs::create_directories(fs::path(m_folder.path(name)).parent_path());
        return reportOf(differenceFromPipeline({.name = m_folder.write(name, text)}, m_twoBalls));
    }

private slots:
    void initTestCase()
    {
        fs::copy(sourcePath("tests/replay/adapters"), m_awkwardFolder);
        m_filesAtFirst = countBelow(m_awkwardFolder);
        for (const char* extension : {"cs", "cpp", "gd"}) {
            const AdapterSource source{.name = m_awkwardFolder + "/every_call." + extension,
                                       .project = m_awkwardFolder};
            QCOMPARE(errorOf(m_everyCall.emplace(extension, Adapter::load(source, *m_flat)).first->second),
                     "no error");
        }
    }

    void theExampleAnswersRightly_data() { addExtensions(); }

    void theExampleAnswersRightly()
    {
        QFETCH(const QString, extension);
        const auto adapter = Adapter::load(
            {.name = sourcePath("resources/adapters/example." + extension.toStdString())}, *m_flat);
        QCOMPARE(errorOf(adapter), "no error");
        QCOMPARE(adapter->current(), (Setting{{"max_depth", 4}, {"cell_limit", 10}, {"upkeep", "rebuild"}}));
        for (const SceneSnapshot& scene : {m_flat, m_solid}) {
            QCOMPARE(differenceFromPipeline(*adapter, scene), "");
            QCOMPARE(differenceFromPipeline(*adapter, scene,
                                            {{"max_depth", 8}, {"cell_limit", 1}, {"upkeep", "update"}}),
                     "");
        }

        // A pile on the middle of the world, one on a corner of it, and a ball that touches a centre line.
        std::string rows = "x,y,radius\n495,500,5\n";
        for (int copy = 0; copy < 20; ++copy)
            rows += "500,500,0\n1000,0,1\n";
        QCOMPARE(
            differenceFromPipeline(*adapter, recordedScene(rows), {{"max_depth", 30}, {"cell_limit", 1}}),
            "");
    }

    void anAdapterGetsEveryCall_data() { addExtensions(); }

    void anAdapterGetsEveryCall()
    {
        QFETCH(const QString, extension);
        const Adapter& adapter = *m_everyCall.at(extension);
        const auto [remove, move, clear, finish, ray, nearest, pairs] = adapter.calls();
        QVERIFY(remove && move && clear && finish && ray && nearest && pairs);
        QCOMPARE(
            differenceFromPipeline(adapter, m_flat, {{"fault", "déjà vu"}, {"answer", 42}, {"slack", 2}}),
            "");
        QCOMPARE(differenceFromPipeline(adapter, m_solid, {{"upkeep", "update"}}), "");
        VERIFY_CONTAINS(differenceFromPipeline(adapter, m_flat, {{"is_sound", "false"}}), "fault in create");
        VERIFY_CONTAINS(differenceFromPipeline(adapter, m_flat, {{"fault", "nearest"}}), "frame 0: ");
        VERIFY_CONTAINS(differenceFromPipeline(adapter, m_flat, {{"fault", "pairs"}}), "fault in pairs");
        VERIFY_CONTAINS(differenceFromPipeline(adapter, m_flat, {{"fault", "odd"}}), "odd number");
        VERIFY_CONTAINS(differenceFromPipeline(adapter, m_flat, {{"fault", "clear"}}), "frame 1: ");
    }

    void layersAndPairsReachTheAdapter_data() { addExtensions(); }

    void layersAndPairsReachTheAdapter()
    {
        QFETCH(const QString, extension);
        // Object 0 is in layer 0. Objects 1 and 2 are in layer 31, and 2 touches neither of the others.
        ReplayJob job = oneObjectJob();
        job.steps.push_back({7, 1, 31, 8, 1, 2, 2, 0, 3, 3, 0, 0, 3, 1});
        job.steps.push_back({7, 2, 31, 8, 2, 5, 5, 0, 6, 6, 0, 0, 3, 2, 2});
        job.steps.push_back({9, 0, 0, 0, 9, 9, 0, 0});
        job.steps.push_back({12, 31, 6, 0, 6, 1, 13});
        job.laps = {{.setting = {{"fault", "layer"}}, .plays = {{.step = 0}, {.step = 1}, {.step = 2}}}};
        for (const std::size_t step : {3, 4, 3})
            job.laps.front().plays.push_back({.step = step, .wantsAnswers = true});
        const auto laps = m_everyCall.at(extension)->harness().run(job, {}, {});
        QCOMPARE(errorOf(laps), "no error");
        QCOMPARE(laps->front().answers,
                 (std::vector<FoundIds>{{0, endOfSearch},
                                        {0, endOfSearch, 1, endOfSearch, 0, 1, endOfSearch},
                                        {1, 2, endOfSearch}}));
    }

    void parametersKeepTheirOrderAndKinds_data() { addExtensions(); }

    void parametersKeepTheirOrderAndKinds()
    {
        QFETCH(const QString, extension);
        std::string text;
        for (const DeclaredParameter& parameter :
             m_everyCall.at(extension)->harness().declaration().parameters) {
            text += parameter.name + (parameter.isFlag ? "?" : "=") + parameter.value.text();
            for (const ParameterValue& value : parameter.sweep)
                text += ',' + (value.isNumber() ? fmt::format("#{}", value.number()) : value.text());
            text += ' ';
        }
        QCOMPARE(text, "fault=none,none,déjà vu slack=0.001,#0.1,#2 answer=42 is_sound?true,false,true ");
    }

    void aSettingFailsAlone_data() { addExtensions(); }

    void aSettingFailsAlone()
    {
        QFETCH(const QString, extension);
        const std::array faults{"none", "insert", "déjà vu", "create", "none"};
        ReplayJob job = oneObjectJob();
        for (const char* fault : faults)
            job.laps.push_back({.setting = {{"fault", fault}}, .plays = {{.wantsAnswers = true}}});
        const auto laps = m_everyCall.at(extension)->harness().run(job, {}, {});
        QCOMPARE(errorOf(laps), "no error");
        for (const std::size_t lap : {0, 2, 4}) {
            QVERIFY(!laps->at(lap).failure);
            QCOMPARE(laps->at(lap).answers, (std::vector<FoundIds>{{0, endOfSearch}}));
        }
        for (const std::size_t lap : {1, 3}) {
            QVERIFY(laps->at(lap).failure);
            VERIFY_CONTAINS(laps->at(lap).failure->cause, std::string("fault in ") + faults[lap]);
            VERIFY_CONTAINS(reportOf(laps->at(lap).failure->output),
                            placeOfFailure("every_call." + extension.toStdString()));
        }
    }

    void aLapRepeatsOrGivesUp_data() { addExtensions(); }

    void aLapRepeatsOrGivesUp()
    {
        QFETCH(const QString, extension);
        ReplayJob job = oneObjectJob();
        job.steps.push_back({6, 0});
        job.steps.emplace_back(20'000, static_cast<double>(Operation::Finish));
        job.laps = {
            {.plays = {{.step = 0}, {.step = 2, .limit = 0}, {.step = 1}}},
            {.plays = {{.step = 0}, {.step = 1}, {.step = 1}}, .repeatFrom = 1, .leastMilliseconds = 100}};
        const auto laps = m_everyCall.at(extension)->harness().run(job, {}, {});
        QCOMPARE(errorOf(laps), "no error");
        QVERIFY(laps->front().isOverLimit && !laps->back().isOverLimit && !laps->back().failure);
        QCOMPARE(laps->front().milliseconds.size(), 1U);
        QCOMPARE(laps->back().milliseconds.size() % 2, 1U);
        QVERIFY(laps->back().milliseconds.size() > 3);
    }

    void aMistakeIsShownWithItsPlace()
    {
        VERIFY_CONTAINS(differenceOf("mine.cs", "\n\nclass {"), "mine.cs(3,");
        VERIFY_CONTAINS(differenceOf("mine.cpp", "\n\nint x = ;"), "mine.cpp:3:");
        VERIFY_CONTAINS(differenceOf("mine.gd", "\n\nfunc ("), "mine.gd:3");
        VERIFY_CONTAINS(differenceOf("mine.cs", "class Mine { }"), "must derive from Gridtune.Adapter<T>");
        VERIFY_CONTAINS(differenceOf("mine.cs", "\n// gridtune include: Gone.cs"), "mine.cs:2: include: ");
    }

    void aCrashInCppIsShownWithItsPlace()
    {
        const std::string difference = differenceOf("crash.CPP", R"(#include <gridtune_harness.hpp>
            struct Mine {
                Mine(const harness::Setting&, const harness::Shape&) {}
                void insert(harness::Shape& object) { *place = object.id; }
                std::vector<harness::Shape*> query(const harness::Shape&) { return {}; }
                int* volatile place = nullptr;
            };
            int main() { harness::replay<Mine>(); })");
        VERIFY_CONTAINS(difference, "it crashed");
        VERIFY_CONTAINS(difference, "crash.CPP:4");
    }

    void csharpIncludesFoldersAndLibraries()
    {
        for (const char* folder : {"game/tools", "game/src/inner", "game/src/obj"})
            fs::create_directories(m_folder.path(folder));
        m_folder.write("game/src/inner/Pile.CS", "class Pile : Bag<Gridtune.Shape> { }");
        m_folder.write("game/src/obj/Generated.cs", "not C#");
        m_folder.write("Bag.cs", "public class Bag<T> : System.Collections.Generic.List<T> { }");
        QCOMPARE(runTool("mcs", {"-target:library", "-out:game/Bag.dll", "Bag.cs"}, m_folder.path()).status,
                 0);
        QCOMPARE(differenceOf("game/tools/Mine.cs", "\xEF\xBB\xBF//Gridtune Include : \"..\\src\" \r\n"
                                                    "// gridtune include ../Bag.dll\r\n"
                                                    "// gridtune include: .\r\n"
                                                    R"(using Gridtune;
            class Mine : Adapter<Shape> {
                Pile all = new Pile();
                public Mine(Setting setting, Shape world) { }
                public override void Insert(Shape shape) => all.Add(shape);
                public override System.Collections.Generic.IEnumerable<Shape> Query(Shape area) => all;
            })"),
                 "");
    }

    void csharpCompilesWithoutWarnings()
    {
        for (const char* adapter : {"resources/adapters/example.cs", "tests/replay/adapters/*.cs"}) {
            std::vector<std::string> words{"-langversion:6", "-warn:4", "-warnaserror",
                                           "-main:Gridtune.Harness", "-out:a.exe"};
            for (const char* files : {"resources/adapters/harnesses/*.cs", adapter})
                words.push_back(sourcePath(files));
            const Outcome outcome = runTool("mcs", words, m_folder.path());
            QCOMPARE(outcome.out + outcome.err, "");
            QCOMPARE(outcome.status, 0);
        }
    }

    void aSearchMustReturnCandidates()
    {
        VERIFY_CONTAINS(differenceOf("mine.cs", R"(class Mine : Gridtune.Adapter<int> {
            public Mine(Gridtune.Setting setting, Gridtune.Shape world) { }
            public override void Insert(Gridtune.Shape shape) { }
            public override System.Collections.Generic.IEnumerable<int> Query(Gridtune.Shape area) => new[] { 7 };
        })"),
                        "a candidate has the id 7, which no object has");
        VERIFY_CONTAINS(
            differenceOf("mine.gd",
                         "func _init(_s, _w): pass\nfunc insert(_o): pass\nfunc query(_a): pass\n"),
            "a search must return an array");
    }

    void nothingIsLeftBesideTheAdapter() { QCOMPARE(countBelow(m_awkwardFolder), m_filesAtFirst); }

    void gdscriptRunsInItsGodotProject()
    {
        fs::create_directory(m_folder.path("godot"));
        m_folder.write(
            "godot/project.godot",
            "config_version=4\n[application]\nconfig/name=\"Game\"\n"
            "[autoload]\nRules=\"*res://rules.gd\"\n"
            "[debug]\ngdscript/warnings/treat_warnings_as_errors=true\n"
            "gdscript/warnings/unsafe_call_argument=true\ngdscript/warnings/unsafe_method_access=true\n"
            "[logging]\nfile_logging/enable_file_logging=true\n");
        m_folder.write("godot/rules.gd", "extends Node\nvar is_on = true\n");
        m_folder.write("godot/pile.gd", "var ids = []\n");
        const QByteArray home = qgetenv("XDG_DATA_HOME");
        qputenv("XDG_DATA_HOME", m_folder.path("godot").c_str());
        const std::string difference = differenceOf(
            "godot/tools/mine.gd", "# warnings-disable\nvar pile = preload(\"res://pile.gd\").new()\n"
                                   "func _init(_setting, _world): assert(Rules.is_on)\n"
                                   "func insert(object): pile.ids.append(object.id)\n"
                                   "func query(_area): return pile.ids\n");
        qputenv("XDG_DATA_HOME", home);
        QCOMPARE(difference, "");
        QCOMPARE(countBelow(m_folder.path("godot")), 5);
    }
};

GRIDTUNE_TEST(CompiledAdaptersTest)

} // namespace gridtune::test::replay_compiled_adapters

#include "compiled_adapters_test.moc"
