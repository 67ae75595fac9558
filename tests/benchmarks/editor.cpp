// Works the real window on large scenes, and fails if it is too slow or takes too much memory.

#include "tests/support/editor.hpp"
#include "core/targets/hash/hash_cells.hpp"
#include "core/targets/new_scene.hpp"
#include "core/targets/trees/tree_setting.hpp"

#include <QApplication>
#include <QSlider>
#include <fmt/format.h>

#include <sys/resource.h>

#include <cmath>

using namespace gridtune;

namespace {

constexpr QSize canvasSize(1600, 900);

/// Circles with the sizes, speeds and density of the uniform workload, in a world of the canvas's shape.
Scene crowdOf(int count)
{
    const double height = std::sqrt(count / 0.75 * canvasSize.height() / canvasSize.width());
    Scene scene = newScene();
    scene.world.max = {height * canvasSize.width() / canvasSize.height(), height};
    scene.grid = {.target = std::string(defaultTargetName)};
    Random random(1);
    for (int id = 1; id <= count; ++id)
        scene.add({.id = {std::to_string(id), true},
                   .shape = stockShape(ShapeKind::Circle, random.between(0.5, 1.5)),
                   .at = {random.between(0, scene.world.max.x), random.between(0, scene.world.max.y)},
                   .velocity = {random.between(-6, 6), random.between(-6, 6)}});
    return scene;
}

/// They chase a player on a path among walls. Its shots vanish where they hit, and so make every frame look
/// for collisions.
Scene chasersOf(int count)
{
    Scene scene = *test::sceneOf(R"("world": {"min": [0, 0], "max": [1600, 900]}, "frames": 3600,
        "grid": {"target": "gridtune"},
        "layers": [{"name": "horde"}, {"name": "shots", "swept": true, "vanishes": ["horde", "walls"]}],
        "emitters": [{"pattern": "ring", "count": 6, "speed": 900, "edge": "remove", "attach_to": "player", "layer": "shots"}],
        "objects": [{"id": "player", "shape": "point", "at": [400, 250], "waypoints": [[800, 0], [800, 400], [0, 400]]},
            {"shape": "box", "at": [800, 450], "size": [400, 20], "layer": "walls"},
            {"shape": "polyline", "points": [[200, 300], [300, 450], [200, 600]], "layer": "walls"}])");
    Random random(1);
    FreshIds ids(scene);
    for (int i = 0; i < count; ++i)
        scene.add({.id = ids.next(),
                   .shape = stockShape(ShapeKind::Circle, random.between(5, 8)),
                   .at = {random.between(0, 1600), random.between(0, 900)},
                   .guidance = Chase{{"player"}, random.between(40, 80)}});
    return scene;
}

Setting coarsestSetting(const TargetKind& kind, const Bounds& world)
{
    for (const Parameter& parameter : kind.parameters) {
        if (parameter.name == maxDepthName)
            return {{parameter.name, parameter.readsZeroAsInitial ? 1 : 0}};
        if (parameter.name == cellSizeName)
            return {{parameter.name, longestSideOf(world)}};
    }
    return {};
}

double millisecondsOf(const std::function<void()>& work)
{
    QElapsedTimer timer;
    timer.start();
    work();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// Without the sleeps of `QTest::qWaitFor`.
void runUntil(const std::function<bool()>& done)
{
    const QDeadlineTimer deadline(test::patience);
    while (!done()) {
        if (deadline.hasExpired())
            throw std::runtime_error("the editor did not answer\n");
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void runFor(int milliseconds)
{
    runUntil([end = QDeadlineTimer(milliseconds)] { return end.hasExpired(); });
}

/// The editor with a crowd. Each figure is in milliseconds, from the input to the end of the painting.
class Bench : public QObject {
public:
    explicit Bench(Scene scene)
    {
        m_workspace.document.reset(std::move(scene));
        m_editor.window.resize(m_editor.window.size() + canvasSize - m_editor.canvas.size());
        m_editor.canvas.installEventFilter(this);
        awaitPicture();
        if (m_editor.canvas.size() != canvasSize)
            throw std::runtime_error("the canvas has the wrong size\n");
    }

    /// The different frames that are painted in a second, while a sweep runs.
    double frameRate(double speed)
    {
        m_workspace.tuner.restart();
        m_workspace.transport.setSpeed(speed);
        m_editor.key(Qt::Key_F5);
        runFor(1000);
        const int before = m_pictures;
        const double milliseconds = millisecondsOf([] { runFor(4000); });
        const int pictures = m_pictures - before;
        m_editor.key(Qt::Key_F5);
        awaitPicture();
        return 1000 * pictures / milliseconds;
    }

    /// The slowest step from the default depth down to `least`, and back.
    double sliderMove(int least)
    {
        const int steps = TreeSetting::of(settingOf(m_editor.scene().grid)).maxDepth - least;
        return slowestOf(2 * steps, [&](int step) {
            QTest::keyClick(&depthSlider(), step < steps ? Qt::Key_Left : Qt::Key_Right);
        });
    }

    double brushStroke(int strokes)
    {
        return slowestOf(strokes, [&](int stroke) {
            const Point from = m_editor.scene().world.max * (0.1 + 0.8 * stroke / strokes);
            m_editor.press(from);
            m_editor.moveTo(from + Point{5, 0});
            m_editor.release();
        });
    }

    double seek()
    {
        const int last = m_workspace.transport.frameCount() - 1;
        return slowestOf(6,
                         [&](int jump) { m_workspace.transport.seek(jump % 2 == 0 ? last - jump : jump); });
    }

    /// Once every frame has been played.
    double seekAnywhere()
    {
        const int frames = m_workspace.transport.frameCount();
        slowestOf(1, [&](int /*jump*/) { m_workspace.transport.seek(frames - 1); });
        Random random(1);
        return slowestOf(
            40, [&](int /*jump*/) { m_workspace.transport.seek(static_cast<int>(random.below(frames))); });
    }

    double pan()
    {
        return slowestOf(6, [&](int step) {
            QTest::keyClick(&m_editor.canvas, step % 2 == 0 ? Qt::Key_Left : Qt::Key_Right);
            m_editor.canvas.repaint();
        });
    }

    /// The longest that an event waits while a sweep and a check of all frames run.
    double longestWait(int milliseconds)
    {
        m_workspace.tuner.restart();
        m_workspace.validator.checkAll();
        QElapsedTimer sinceTick;
        qint64 longest = 0;
        QTimer ticks;
        connect(&ticks, &QTimer::timeout, [&] { longest = std::max(longest, sinceTick.restart()); });
        sinceTick.start();
        ticks.start(1);
        runFor(milliseconds);
        m_workspace.validator.cancelCheckAll();
        return static_cast<double>(longest);
    }

    void awaitSweep() const
    {
        while (m_workspace.tuner.state() == ui::Tuner::State::Working)
            runFor(100);
    }

    /// Lets everything start on the target with as few cells as it can have.
    void enterSlowSetting(const TargetKind& kind)
    {
        ui::Draft draft = m_workspace.document.draft();
        draft.scene.grid = {std::string(kind.name), coarsestSetting(kind, draft.scene.world)};
        if (const auto applied = m_workspace.document.apply("Slow", std::move(draft)); !applied)
            throw std::runtime_error(applied.error().message() + '\n');
        runFor(700);
    }

    /// The slowest of the targets, back to the grid and its setting by Undo.
    double leaveSlowSetting()
    {
        double slowest = 0;
        for (const TargetKind& kind : targetKinds()) {
            enterSlowSetting(kind);
            slowest = std::max(slowest, slowestOf(1, [&](int) { m_workspace.document.undo(); }));
        }
        return slowest;
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::Paint && m_painted.lock() != m_workspace.live.shown()) {
            m_painted = m_workspace.live.shown();
            ++m_pictures;
        }
        return false;
    }

private:
    QSlider& depthSlider() { return m_editor.find<QSlider>("Max depth"); }

    void awaitPicture()
    {
        runUntil(
            [&] { return m_workspace.live.isCurrent() && m_painted.lock() == m_workspace.live.shown(); });
    }

    double slowestOf(int count, const std::function<void(int)>& act)
    {
        double slowest = 0;
        for (int index = 0; index < count; ++index)
            slowest = std::max(slowest, millisecondsOf([&] {
                                   act(index);
                                   awaitPicture();
                               }));
        return slowest;
    }

    test::Editor m_editor;
    ui::Workspace& m_workspace = m_editor.workspace;
    std::weak_ptr<const ui::ShownFrame> m_painted;
    int m_pictures = 0;
};

class Scoreboard {
public:
    Scoreboard() { fmt::print("| Circles | What | Measured | Bound |\n|---|---|---|---|\n"); }

    void setObjects(int objects) { m_objects = withCommas(objects); }
    void atLeast(std::string_view what, double value, double bound)
    {
        add(what, value, bound, value >= bound);
    }
    void atMost(std::string_view what, double value, double bound)
    {
        add(what, value, bound, value <= bound);
    }
    void note(std::string_view what, double value) { add(what, value, {}, true); }
    bool isWithinBounds() const { return m_isWithinBounds; }

private:
    void add(std::string_view what, double value, std::optional<double> bound, bool holds)
    {
        fmt::print("| {} | {} | {:.0f} | {}{} |\n", m_objects, what, value,
                   bound ? fmt::format("{}", *bound) : "", holds ? "" : ", missed");
        std::fflush(stdout);
        m_isWithinBounds = m_isWithinBounds && holds;
    }

    std::string m_objects;
    bool m_isWithinBounds = true;
};

/// Of the process so far, so the scenes go from small to large.
double peakMegabytes()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

void measureChasers(Scoreboard& report, int objects)
{
    Bench bench(chasersOf(objects));
    report.atLeast("Frames a second, with chasers", bench.frameRate(1), 59);
    report.note("Frames a second at 4× speed, with chasers", bench.frameRate(4));
    report.atMost("A seek within a minute of chasing that has been played, ms", bench.seekAnywhere(), 100);
}

void measureSmall(Scoreboard& report, int objects)
{
    Bench bench(crowdOf(objects));
    // The clock asks for 60, and the count may miss one at either end.
    report.atLeast("Frames a second", bench.frameRate(1), 59);
    report.atLeast("Frames a second at 4× speed", bench.frameRate(4), 60);
}

void measureLarge(Scoreboard& report, int objects)
{
    auto bench = std::make_unique<Bench>(crowdOf(objects));
    report.atLeast("Frames a second", bench->frameRate(1), 30);
    report.atLeast("Frames a second at 4× speed", bench->frameRate(4), 30);
    report.atMost("A step of the depth slider, from 10 to 0 and back, ms", bench->sliderMove(0), 100);
    report.atMost("A seek to the other end, ms", bench->seek(), 100);
    report.atMost("A brush stroke, of 300, ms", bench->brushStroke(300), 100);
    report.atMost("An event's wait during a sweep and a validation, ms", bench->longestWait(8000), 100);
    bench->awaitSweep();
    report.atMost("Leaving the coarsest setting, in any target, ms", bench->leaveSlowSetting(), 200);
    report.atMost("Peak memory after all this and a whole sweep, MB", peakMegabytes(), 500);
    bench->enterSlowSetting(kindOf({}));
    report.atMost("Closing at depth 0, ms", millisecondsOf([&] { bench.reset(); }), 500);
}

void measureHuge(Scoreboard& report, int objects)
{
    Bench bench(crowdOf(objects));
    report.note("Frames a second", bench.frameRate(1));
    report.atMost("Panning, ms", bench.pan(), 100);
    report.atMost("A step of the depth slider, from 10 to 6 and back, ms", bench.sliderMove(6), 1000);
    report.atMost("A brush stroke, of 10, ms", bench.brushStroke(10), 1000);
    report.atMost("An event's wait during a sweep and a validation, ms", bench.longestWait(8000), 200);
    report.note("Peak memory, MB", peakMegabytes());
}

} // namespace

/// With a number of circles as its argument, it measures only that scene.
int main(int argc, char** argv)
try {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const int only = argc > 1 ? std::stoi(argv[1]) : 0;
    const QApplication application(argc, argv);
    Scoreboard report;
    for (const auto& [objects, measure] : {std::pair(5'000, &measureChasers),
                                           {20'000, &measureSmall},
                                           {100'000, &measureLarge},
                                           {1'000'000, &measureHuge}}) {
        report.setObjects(objects);
        if (only == 0 || only == objects)
            measure(report, objects);
    }
    return report.isWithinBounds() ? 0 : 1;
} catch (const std::exception& problem) {
    std::fputs(problem.what(), stderr);
    return 2;
}
