#include "core/formats/export/drop_in_export.hpp"
#include "tests/dropins/episodes.hpp"
#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

#include <fmt/format.h>

#include <sstream>

namespace gridtune::test::dropins {
namespace {

struct Runtime {
    const char* name;
    const char* language;
    const char* command;
    int dimensions = 2;
    bool isUntyped = false;
    /// Its boxes are floats, and it reports a refusal on standard error.
    bool isGodot = false;
};

constexpr std::array runtimes{
    Runtime{"Node.js", "javascript", "node play.mjs", 2, true},
    Runtime{"LuaJIT", "lua", "luajit play.lua", 2, true},
    Runtime{"Lua5.1", "lua", "lua5.1 play.lua", 2, true},
    Runtime{"Lua5.4", "lua", "lua5.4 play.lua", 2, true},
    Runtime{"Mono", "csharp", "mcs -langversion:6 -warnaserror play.cs broadphase.cs && mono play.exe"},
    Runtime{"Mono3D", "csharp",
            "mcs -langversion:6 -warnaserror -define:BROADPHASE_3D play.cs broadphase.cs && mono play.exe",
            3},
    Runtime{"Godot", "gdscript", "godot3-server --no-window --path . --script play.gd", 2, false, true},
};

/// What is built into the exported file.
struct Export {
    const char* name;
    Bounds world; ///< A 2D scene drops z.
    double cellSize;
    int maxDepth;
    int cellLimit;
    int layers;
};

constexpr std::array exports{
    Export{"usual", {{0, 0, 0}, {1024, 1024, 1024}}, 64, 8, 4, 1},
    // Multiplying by the reciprocal of its side would put a point on a line into the lower cell.
    Export{"uneven", {{-300.5, 100, -77}, {119.5, 884, 200}}, 37.5, 6, 3, 32},
    Export{"deepest", {{-8, -8, -8}, {8, 8, 8}}, 0.5, 16, 1, 3},
    Export{"unsplit", {{-40, -30, -20}, {-16, -21, -2}}, 0.7, 0, 1, 2},
    Export{"vast", {{-0x1p40, -0x1p39, 0}, {0x1p41, 0x1p39, 0x1p40}}, 1e-6, 10, 2, 1},
};

/// With more than one, the last is passive and collides with itself, and the others are of every kind.
Layers randomLayers(int count, Random random)
{
    Layers layers;
    for (int index = 0; index < count; ++index)
        layers.findOrAdd(fmt::format("layer {}", index)).value();
    for (Layer a = 1; a < layers.count(); ++a) {
        layers.setPassive(a, a % 4 == 1 || a + 1 == layers.count());
        layers.setQuery(a, a % 8 == 2 && !layers.isPassive(a));
        for (Layer b = 1; b <= a; ++b)
            layers.setCollide(a, b, b + 1 == layers.count() || random.below(2) == 0);
    }
    return layers;
}

/// It comes last, because it may make a drop-in's arrays long.
void addGreatestId(Script& script)
{
    constexpr int id = 4'194'303;
    const Bounds& world = script.scene().world;
    script.insert(id, {world.max, world.max}, 0);
    script.insert(0, world, 0);
    script.move(id, {world.min, world.min});
    script.pairs();
    script.ray(world.max, world.min, {});
    script.remove(id);
    script.has(id);
}

Script writeScript(const Export& exported, int dimensions)
{
    const Random random =
        Random(qEnvironmentVariableIntValue("GRIDTUNE_DROP_IN_SEED")).branch(&exported - exports.data());
    Scene scene{.world = exported.world,
                .grid = {"gridtune", treeSetting(exported.maxDepth, exported.cellLimit)},
                .layers = randomLayers(exported.layers, random.branch(0))};
    if (dimensions == 2)
        scene.world.min.z = scene.world.max.z = 0;
    Script script(std::move(scene));
    addRefusals(script);
    addEpisodes(script, exported.cellSize, random);
    if (&exported == exports.data())
        addGreatestId(script);
    return script;
}

std::vector<Step> stepsFor(const Script& script, const Runtime& runtime, bool isTree)
{
    std::vector<Step> steps = script.steps();
    const std::map<Feature, bool> isLacking{{Feature::None, false},
                                            {Feature::Doubles, runtime.isGodot},
                                            {Feature::UntypedNumbers, !runtime.isUntyped}};
    std::erase_if(steps, [&](const Step& step) {
        return isLacking.at(step.needs) || (step.call == "cells" && !isTree);
    });
    return steps;
}

/// Empty if there is none.
std::string firstMistake(const Script& script, std::span<const Step> steps, const std::string& answers,
                         const Runtime& runtime)
{
    std::istringstream lines(answers);
    std::size_t number = 0;
    for (const auto& [call, answer, needs] : steps) {
        std::string line = "nothing";
        std::getline(lines, line);
        ++number;
        const bool isSearch =
            call.starts_with("query") || call.starts_with("ray") || call.starts_with("nearest");
        const std::string right = runtime.isGodot && isSearch && answer == "refused" ? "0" : answer;
        const std::string given = script.comparable(call, line);
        if (given == right)
            continue;
        const std::size_t at = std::ranges::mismatch(given, right).in1 - given.begin();
        const std::size_t from = at - std::min<std::size_t>(at, 100);
        return fmt::format("line {}, `{}`, from character {}:\n  gave {}\n  not  {}", number, call, from,
                           given.substr(from, 200), right.substr(from, 200));
    }
    return {};
}

} // namespace

class ScenariosTest : public QObject {
    Q_OBJECT

    const Script& scriptOf(const Export& exported, int dimensions)
    {
        const std::pair key(&exported, dimensions);
        if (!m_scripts.contains(key))
            m_scripts.emplace(key, writeScript(exported, dimensions));
        return m_scripts.at(key);
    }

    void play(std::string_view target, const Setting& setting, const Export& exported)
    {
        QFETCH_GLOBAL(std::size_t, runtimeIndex);
        const Runtime& runtime = runtimes.at(runtimeIndex);
        const Script& script = scriptOf(exported, runtime.dimensions);
        const std::vector<Step> steps = stepsFor(script, runtime, target == "gridtune");
        const DropIn dropIn = findDropIn(runtime.language, target, runtime.dimensions).value();

        const Folder folder;
        const std::string extension = fmt::format(".{}", dropIn.language->extension);
        folder.write("broadphase" + extension, dropInSource(dropIn, script.scene(), setting));
        folder.write("play" + extension, readFile(sourcePath("tests/dropins/play" + extension)));
        folder.write("project.godot", "config_version=4\n");
        std::string calls;
        for (const Step& step : steps)
            calls += step.call + '\n';
        folder.write("scenario.txt", calls);
        // A drop-in that loops for ever must not outlive the test.
        const Outcome outcome =
            runTool("timeout", {std::to_string(patience / 1000), "sh", "-c", runtime.command}, folder.path());

        const std::string printed = outcome.out + outcome.err;
        QVERIFY2(outcome.status == 0, fmt::format("status {}: {}", outcome.status, printed).c_str());
        const std::string mistake = firstMistake(script, steps, folder.read("answers.txt"), runtime);
        QVERIFY2(mistake.empty(), mistake.c_str());
        if (runtime.isGodot) {
            const QByteArray errors = QByteArray::fromStdString(outcome.err);
            QVERIFY2(!errors.contains("SCRIPT ERROR"),
                     errors.mid(errors.indexOf("SCRIPT ERROR"), 500).constData());
            QCOMPARE(errors.count("ERROR"), std::ranges::count(steps, "refused", &Step::answer));
        }
    }

    static void addExportRows()
    {
        QTest::addColumn<std::size_t>("exportIndex");
        for (std::size_t index = 0; index < exports.size(); ++index)
            QTest::newRow(exports.at(index).name) << index;
    }

    std::map<std::pair<const Export*, int>, Script> m_scripts;

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<std::size_t>("runtimeIndex");
        for (std::size_t index = 0; index < runtimes.size(); ++index)
            QTest::newRow(runtimes.at(index).name) << index;
    }

    void theHashAnswersRightly_data() { addExportRows(); }
    void theHashAnswersRightly()
    {
        QFETCH(std::size_t, exportIndex);
        const Export& exported = exports.at(exportIndex);
        play("hash", {{"cell_size", exported.cellSize}}, exported);
    }

    void theTreeAnswersRightly_data() { addExportRows(); }
    void theTreeAnswersRightly()
    {
        QFETCH(std::size_t, exportIndex);
        const Export& exported = exports.at(exportIndex);
        play("gridtune", treeSetting(exported.maxDepth, exported.cellLimit), exported);
    }
};

GRIDTUNE_TEST(ScenariosTest)

} // namespace gridtune::test::dropins

#include "scenarios_test.moc"
