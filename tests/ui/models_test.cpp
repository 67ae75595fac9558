#include "core/targets/trees/tree_setting.hpp"
#include "tests/support/support.hpp"
#include "ui/canvas/view_transform.hpp"
#include "ui/panels/timeline/cost_plot.hpp"
#include "ui/panels/tune/setting_scale.hpp"

#include <QSemaphore>

namespace gridtune::test::ui_models {

using namespace ui;

namespace {

Draft withSeed(const Document& document, int seed)
{
    Draft draft = document.draft();
    draft.scene.seed = seed;
    return draft;
}

/// What is delivered when pieces 2 and 3 are asked for while piece 1 runs.
std::vector<int> deliveriesWith(void (Job::*request)(Job::Task))
{
    std::vector<int> delivered;
    QSemaphore gate;
    Job job([](const Error& error) { QFAIL(error.cause.c_str()); });
    for (int piece = 1; piece <= 3; ++piece) {
        (job.*request)([&, piece](const Job::Link& link) {
            gate.acquire();
            link.post([&, piece] { delivered.push_back(piece); });
        });
    }
    gate.release(3);
    return QTest::qWaitFor([&] { return !delivered.empty() && delivered.back() == 3; }, test::patience)
               ? delivered
               : std::vector<int>();
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private slots:
    void anEditDuringAGestureFinishesItFirst()
    {
        Document document;
        Gesture gesture(document, "drag");
        gesture.show(withSeed(document, 1));
        QVERIFY(document.apply("edit", withSeed(document, 2)));
        gesture.show(withSeed(document, 3));
        QCOMPARE(document.scene().seed, 2);
        document.undo();
        QCOMPARE(document.scene().seed, 1);
        document.undo();
        QVERIFY(!document.isModified());
    }

    void aGestureThatEndsWhereItBeganLeavesNoStep()
    {
        Document document;
        Gesture gesture(document, "drag");
        gesture.show(withSeed(document, 1));
        gesture.show(withSeed(document, 0));
        gesture.finish();
        QVERIFY(!document.isModified());
    }

    void aGestureThatBreaksARuleIsDroppedAndReported()
    {
        Document document;
        QString message;
        connect(&document, &Document::refused, this, [&](const QString& text) { message = text; });
        Gesture gesture(document, "drag");
        Draft draft = gesture.start();
        draft.scene.add({.id = {"a"}, .at = {1e13, 0}});
        gesture.show(draft);
        gesture.finish();
        QVERIFY(document.scene().objects.empty());
        QVERIFY(message.contains("limit of 1e12"));
    }

    void aJobSkipsToTheNewestWork()
    {
        QCOMPARE(deliveriesWith(&Job::follow), (std::vector{1, 3}));
        QCOMPARE(deliveriesWith(&Job::replace), std::vector{3});
    }

    void aJobReportsWhatIsThrownAndGoesOn()
    {
        Warnings heard;
        Job job([&](const Error& error) { heard.push_back(error.message()); });
        const auto runOutOfMemory = [] { throw std::bad_alloc(); };
        const std::vector<Job::Task> pieces{
            [&](const Job::Link& /*link*/) { runOutOfMemory(); },
            [&](const Job::Link& link) { link.post(runOutOfMemory); },
            [](const Job::Link& /*link*/) { throw std::length_error("too long"); },
            [&](const Job::Link& link) { link.post([&] { heard.emplace_back("done"); }); }};
        // Nobody waits for work that has been replaced, so its failure is dropped.
        job.follow([](const Job::Link& /*link*/) { throw std::length_error("stale"); });
        for (std::size_t piece = 0; piece < pieces.size(); ++piece) {
            job.replace(pieces[piece]);
            QTRY_COMPARE_WITH_TIMEOUT(heard.size(), piece + 1, test::patience);
        }
        QCOMPARE(heard, (Warnings{"there is not enough memory", "there is not enough memory",
                                  "the work failed: too long", "done"}));
    }

    void theViewFitsTheWorldEitherWayUp()
    {
        const Bounds world{{-5, 1e6}, {15, 1e6 + 4}};
        for (const bool up : {false, true}) {
            ViewTransform view;
            view.resize({800, 600});
            view.setYUp(up);
            view.fit(world);
            QVERIFY(QRectF(0, 0, 800, 600).contains(view.toScreen(world)));
            QVERIFY(view.toScreen(world).width() > 750);
            QCOMPARE(view.toScreen(world.min).y() > view.toScreen(world.max).y(), up);
            QVERIFY(lengthOf(view.toWorld(view.toScreen(world.min)) - world.min) < 1e-6);
            QCOMPARE(view.tidy(1.23456), 1.23);
        }
    }

    void thePlotMapsFramesToPlacesAndBack()
    {
        const FrameAxis axis{40, 500, 256};
        for (int frame = 0; frame < axis.frames; ++frame)
            QCOMPARE(axis.frameAt(axis.xOf(frame)), frame);
        QCOMPARE(axis.frameAt(-100), 0);
        QCOMPARE(axis.frameAt(9000), 255);
        QCOMPARE(worstFrame({{9}, {1}, {3}, {2}}), 2);
    }

    void stepsGoToTheNextStop()
    {
        const SettingScale limits(cellLimitParameter(1), {});
        QCOMPARE(limits.stepped(100, true), 128);
        QCOMPARE(limits.stepped(100, false), 96);
        QCOMPARE(limits.stepped(1, false), 1);
        QCOMPARE(SettingScale(maxDepthParameter(1), {}).stepped(16, true), 16);
    }
};

GRIDTUNE_TEST(ModelsTest)

} // namespace gridtune::test::ui_models

#include "models_test.moc"
